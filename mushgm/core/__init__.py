"""The game: it reads a typed line, checks rights, calls the rules, commits and replies."""
