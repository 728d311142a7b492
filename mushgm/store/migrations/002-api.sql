-- What happened lately in an API realm and was not sent in the answer to a request.
CREATE TABLE api_news (
    realm TEXT NOT NULL,
    cursor INTEGER NOT NULL,  -- rises within a realm
    previous INTEGER NOT NULL,  -- the cursor before it, or 0. It shows a reader what they missed.
    at REAL NOT NULL,
    item TEXT NOT NULL,  -- JSON
    UNIQUE (realm, cursor)
);
CREATE INDEX api_news_by_age ON api_news (at);

-- One row, which the health check rewrites to learn whether anything can be saved.
CREATE TABLE health_check (id INTEGER PRIMARY KEY, at REAL NOT NULL);

-- What an API realm calls our commands, if it has said.
CREATE TABLE api_names (realm TEXT PRIMARY KEY, names TEXT NOT NULL) WITHOUT ROWID;
