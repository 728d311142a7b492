"""The door for MU clients."""
