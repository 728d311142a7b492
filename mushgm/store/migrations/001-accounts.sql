-- Who may log in on mushgm's own port.
CREATE TABLE accounts (
    -- AUTOINCREMENT never reuses an id, so a newcomer never inherits a deleted player's scenes.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,  -- the name with case and accents folded
    password_hash TEXT NOT NULL,
    staff INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    created INTEGER NOT NULL  -- seconds since 1970, UTC
);

CREATE TABLE message_of_the_day (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    text TEXT NOT NULL
);
