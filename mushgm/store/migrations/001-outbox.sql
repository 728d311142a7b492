-- Lines for a host MUSH. Each is written with the command that caused it, and stays until the
-- host has shown it.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,
    -- The host remembers the last of these that it was sent. Unlike an id, it cannot come to mean
    -- another line when either side is restored from a backup.
    receipt TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
    audience TEXT NOT NULL,  -- as the bridge's protocol writes it
    text TEXT NOT NULL
);
