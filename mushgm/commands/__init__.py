"""One module for each family of commands. `mushgm.installed` lists them."""
