"""The rule systems that ship with mushgm. They use only `mushgm.plugin` and their rules."""
