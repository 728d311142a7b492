"""The players of mushgm's own realm, at whichever door: logging in, throttles and who listens."""
