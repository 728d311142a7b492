-- The stretches of a scene's lines that are not for all of its readers, as JSON.
ALTER TABLE scenes ADD COLUMN stretches TEXT NOT NULL DEFAULT '[]';
-- Whose share a scene counts against. The address is cleared when the scene ends.
ALTER TABLE scenes ADD COLUMN starter TEXT NOT NULL DEFAULT '';
ALTER TABLE scenes ADD COLUMN address TEXT NOT NULL DEFAULT '';
-- A staff task adds one, so that a running server knows that its copy is out of date.
ALTER TABLE scenes ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- Cleared when an ended scene's snapshots are dropped, all but the last.
ALTER TABLE scenes ADD COLUMN has_history INTEGER NOT NULL DEFAULT 1;
CREATE INDEX scenes_with_history ON scenes (ended) WHERE has_history AND ended IS NOT NULL;

-- The size of this snapshot and of all before it, so that none need be read to bound them.
ALTER TABLE snapshots ADD COLUMN bytes_so_far INTEGER NOT NULL DEFAULT 0;

-- The room's talk from outside scenes has expired as far as this line.
ALTER TABLE rooms ADD COLUMN expired_seq INTEGER NOT NULL DEFAULT 0;

-- Who has been in the room during a scene. Its GMs may open only their sheets.
CREATE TABLE attendance (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    person TEXT NOT NULL,
    sheet_opened INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (scene, person)
) WITHOUT ROWID;

-- Where `mushgm backup` has written, so that an erasure can name the copies that it cannot reach.
CREATE TABLE backups (path BLOB PRIMARY KEY) WITHOUT ROWID;
-- One row, from when this data is put back from a backup until staff run `mushgm revoke`.
CREATE TABLE restored (id INTEGER PRIMARY KEY CHECK (id = 1));

UPDATE scenes SET starter = coalesce(
    (SELECT person FROM cast_members WHERE scene = scenes.id ORDER BY number LIMIT 1), ''
) WHERE ended IS NULL;

INSERT OR IGNORE INTO attendance (scene, person)
SELECT DISTINCT id, author FROM scenes CROSS JOIN journal
ON journal.room = scenes.room AND seq > after_seq WHERE ended IS NULL;
INSERT OR IGNORE INTO attendance (scene, person)
SELECT id, person FROM visits CROSS JOIN scenes ON scenes.room = visits.room AND ended IS NULL
WHERE coalesce(seen_seq > scenes.after_seq, 1);

-- Format 1 did not note when a lock began, so it is taken to cover the whole scene.
UPDATE scenes SET stretches = json_array(json_object('after_seq', after_seq, 'insiders', json((
    SELECT json_group_object(person, NULL) FROM (
        SELECT person FROM readers WHERE scene = scenes.id
        UNION SELECT value FROM json_each(admitted)
    )
)))) WHERE ended IS NULL AND json_valid(admitted);

-- Format 1 left a deleted account's name in place when a new account took it.
UPDATE people SET name = name || ' (former)' WHERE realm = 'local' AND EXISTS (
    SELECT 1 FROM people AS later WHERE later.realm = 'local'
    AND later.name_key = people.name_key AND later.named_at > people.named_at
);
