-- Browsers that are signed in, and the one-time links of +web, which become sign-ins when used.
CREATE TABLE sign_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 BLOB NOT NULL UNIQUE,  -- of the cookie, or of the link's key
    is_link INTEGER NOT NULL,
    expires REAL NOT NULL,
    realm TEXT NOT NULL,
    person TEXT NOT NULL,
    generation INTEGER NOT NULL,  -- The account's. A new password or a ban moves it on.
    room TEXT NOT NULL,  -- The id of the host's room where +web was typed.
    commands TEXT NOT NULL DEFAULT ''  -- The ids of its latest commands, so that none runs twice.
);
CREATE INDEX sign_ins_by_person ON sign_ins (realm, person);
CREATE INDEX sign_ins_by_expiry ON sign_ins (expires);
