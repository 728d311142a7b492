"""The ways in: MU clients, browsers and programs, and host games."""
