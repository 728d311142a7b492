"""Dice, HP and rounds for MUSH game masters."""
