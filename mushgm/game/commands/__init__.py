"""One module for each family of commands. `mushgm.game.table` lists them."""
