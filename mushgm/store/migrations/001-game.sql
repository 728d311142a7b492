-- Times are Unix seconds. A person is known by realm and id, never by name.

CREATE TABLE rooms (
    number INTEGER PRIMARY KEY,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    recorded INTEGER NOT NULL DEFAULT 0,  -- Poses from a host's room reach mushgm.
    UNIQUE (realm, id)
);

CREATE TABLE people (
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    named_at REAL NOT NULL,  -- Of two people who have held a name, the later is meant.
    PRIMARY KEY (realm, id)
) WITHOUT ROWID;
CREATE INDEX people_by_name ON people (realm, name_key, named_at);

-- What a person keeps between scenes, as JSON: sheets, preferences, a draft, saved encounters.
CREATE TABLE belongings (
    realm TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (realm, person, name)
);

-- A stay in a room of mushgm's own port. It outlasts a dropped link.
CREATE TABLE visits (
    person TEXT NOT NULL,
    number INTEGER NOT NULL,
    room INTEGER NOT NULL REFERENCES rooms,
    after_seq INTEGER NOT NULL,
    last_seq INTEGER,  -- NULL until they go elsewhere, or a scene shuts them out.
    seen_seq INTEGER,  -- NULL while they are connected.
    PRIMARY KEY (person, number)
) WITHOUT ROWID;
CREATE INDEX visits_under_way ON visits (person) WHERE seen_seq IS NULL;
CREATE INDEX visits_by_room ON visits (room) WHERE last_seq IS NULL;

-- Every line of a room, in order. It has no other index, so that a roll writes one page.
CREATE TABLE journal (
    room INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    detail TEXT NOT NULL,
    audience TEXT,  -- A JSON list of people. NULL is the whole room.
    PRIMARY KEY (room, seq)
) WITHOUT ROWID;

-- A scene's log is its room's journal from after_seq to last_seq.
CREATE TABLE scenes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms,
    started REAL NOT NULL,
    after_seq INTEGER NOT NULL,
    ended REAL,
    last_seq INTEGER,
    gms TEXT NOT NULL DEFAULT '[]',
    published INTEGER NOT NULL DEFAULT 0,
    admitted TEXT  -- A JSON list of who may enter the locked room. NULL is unlocked.
);
CREATE INDEX scenes_by_room ON scenes (room, id);
CREATE UNIQUE INDEX scenes_under_way ON scenes (room) WHERE ended IS NULL;

-- The highest number is the scene as it stands. The others are for undo.
CREATE TABLE snapshots (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    label TEXT NOT NULL,
    title TEXT NOT NULL,
    system TEXT NOT NULL,
    state TEXT NOT NULL,
    anonymous INTEGER NOT NULL,  -- The room is never told who made this change.
    PRIMARY KEY (scene, number)
);

-- Everyone who took part, in order of appearance.
CREATE TABLE cast_members (
    number INTEGER PRIMARY KEY,
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    person TEXT NOT NULL,
    UNIQUE (scene, person)
);
CREATE INDEX cast_by_person ON cast_members (person, scene);

-- Facts that undo leaves alone, as JSON: a last pose, a declaration. An empty person is the scene.
CREATE TABLE jottings (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    name TEXT NOT NULL,
    person TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (scene, name, person)
) WITHOUT ROWID;
