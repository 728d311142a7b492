"""Shadowrun: Fade's house rules, and the 3rd edition's combat. Distances are metres."""
