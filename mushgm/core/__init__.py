"""The engine: it reads a line, runs its handler, commits and replies. It knows no rule system."""
