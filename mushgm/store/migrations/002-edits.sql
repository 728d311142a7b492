-- A small change to a scene's state, kept in place of a snapshot. Each builds on the change before.
CREATE TABLE edits (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    label TEXT NOT NULL,
    steps TEXT NOT NULL,  -- JSON: a list of [field, value], and of [field, index, item] for lists.
    PRIMARY KEY (scene, number)
) WITHOUT ROWID;
