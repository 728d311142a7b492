-- The secret part of a scene's web address. It is kept as it is, so that +scene/link can show it
-- again: whoever can read this table can already read all that a link shows.
CREATE TABLE links (
    key TEXT PRIMARY KEY,
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    gm TEXT NOT NULL,  -- Whose own link this is. Empty for the one that players share.
    UNIQUE (scene, gm)
) WITHOUT ROWID;

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,
    sha256 BLOB NOT NULL UNIQUE,
    created REAL NOT NULL
);

-- What the API answered lately. Each row is written with its command, so a retry never rolls again.
CREATE TABLE api_answers (
    realm TEXT NOT NULL,
    request TEXT NOT NULL,  -- the caller's id for it
    fingerprint BLOB NOT NULL,  -- a hash of its actor, room and line
    answer TEXT NOT NULL,
    at REAL NOT NULL,
    UNIQUE (realm, request)
);
CREATE INDEX api_answers_by_age ON api_answers (at);
