-- A new password, a ban or a boot adds one, which ends every sign-in that a browser has kept.
ALTER TABLE accounts ADD COLUMN generation INTEGER NOT NULL DEFAULT 0;
