"""A scene's log in the formats that people paste and keep."""
