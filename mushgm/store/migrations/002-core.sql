-- What a line says, as JSON: its event, and any colours. Lines stored by format 1 have none.
ALTER TABLE journal ADD COLUMN event TEXT;

-- The version of a rule system's own data.
ALTER TABLE belongings ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE jottings ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE snapshots ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

-- What a scene holds under any rules, as JSON: its roster, its clocks and the like.
ALTER TABLE snapshots ADD COLUMN common TEXT NOT NULL DEFAULT '{}';
-- How many of the changes so far were secret. The room's count of changes leaves them out.
ALTER TABLE snapshots ADD COLUMN secrets INTEGER NOT NULL DEFAULT 0;

-- When the scene's deadline next needs attention.
ALTER TABLE scenes ADD COLUMN wake_at REAL;
CREATE INDEX scenes_by_waking ON scenes (wake_at) WHERE wake_at IS NOT NULL;

-- Who may read a scene's log. The cast is public, and is who appears in it.
CREATE TABLE readers (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    person TEXT NOT NULL,
    PRIMARY KEY (scene, person)
) WITHOUT ROWID;
CREATE INDEX readers_by_person ON readers (person, scene);
INSERT INTO readers SELECT scene, person FROM cast_members;

-- A system's data is filed under its name.
UPDATE belongings SET name = 'onfoot encounters' WHERE name = 'encounters';
UPDATE jottings SET name = 'onfoot intent' WHERE name = 'intent';

-- Format 1's two systems each kept the roster themselves. The scene that +round/restore would
-- bring back is a snapshot too, so it joins the others for a moment, as number -1.
INSERT INTO snapshots (scene, number, at, author, label, title, system, state, anonymous)
SELECT scene, -1, 0, '', '', '', json_extract(value, '$.before.system'),
    json_extract(value, '$.before.state'), 0
FROM jottings
WHERE name = 'undone' AND CASE WHEN json_valid(value) THEN
    json_type(value, '$.before.system') = 'text' AND json_type(value, '$.before.state') = 'text'
END;

UPDATE snapshots SET common = json_object(
    'roster', json((
        SELECT json_group_array(json_extract(value, '$.id')) FROM json_each(state, '$.players')
        WHERE type = 'object' AND json_extract(value, '$.seated') IS NOT 0
    )),
    'away', json((
        SELECT json_group_array(json_extract(value, '$.id')) FROM json_each(state, '$.players')
        WHERE type = 'object' AND json_extract(value, '$.seated') IS NOT 0
        AND json_extract(value, '$.away')
    ))
) WHERE system = 'onfoot' AND json_valid(state);

UPDATE snapshots SET state = json_remove(state, '$.roster'), common = json_object(
    'roster', json((SELECT json_group_array(value) FROM json_each(state, '$.roster'))),
    'characters', json((
        SELECT json_group_array(json_object('id', key, 'name', json_extract(value, '$.name')))
        FROM json_each(state, '$.sheets') WHERE key LIKE 'npc:%' AND type = 'object'
    ))
) WHERE system = 'shadowrun' AND json_valid(state);

-- Joining with '' stores each as a string, where json_set would otherwise nest it.
UPDATE jottings SET value = (
    SELECT json_set(jottings.value, '$.before.state', state || '', '$.before.common', common || '')
    FROM snapshots WHERE scene = jottings.scene AND number = -1
) WHERE name = 'undone' AND scene IN (SELECT scene FROM snapshots WHERE number = -1);
DELETE FROM snapshots WHERE number = -1;
