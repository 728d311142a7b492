"""What mushgm remembers, in SQLite."""
