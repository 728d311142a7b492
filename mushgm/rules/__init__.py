"""The rules as values and functions: no I/O, no clock and no English."""
