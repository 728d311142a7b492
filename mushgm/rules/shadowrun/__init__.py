"""Fade's house rules for Shadowrun 2nd and 3rd edition. Distances are metres."""
