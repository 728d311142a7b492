-- Who on the roster is known to be in another room, as a JSON list.
ALTER TABLE scenes ADD COLUMN elsewhere TEXT NOT NULL DEFAULT '[]';
-- The scenes with which this one shares a character's health, as a JSON list.
ALTER TABLE scenes ADD COLUMN linked TEXT NOT NULL DEFAULT '[]';
-- The scene whose party was split to make this one.
ALTER TABLE scenes ADD COLUMN split_from INTEGER;
