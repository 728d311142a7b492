"""The JSON API: another program posts what a player typed, and gets what to show to whom."""
