"""What SQLite's errors mean, and the words for them that staff are shown."""

import sqlite3
from pathlib import Path


class DataProblem(Exception):
    """The data cannot be used. The text is one line for staff."""


def explain(error: OSError | sqlite3.Error, path: Path) -> DataProblem:
    """Say what went wrong with a data file, and what staff can do about it."""
    if isinstance(error, FileExistsError | NotADirectoryError):
        return DataProblem(f"{path.parent} is not a folder. Choose a folder for the data.")
    if isinstance(error, OSError):
        return DataProblem(f"Cannot write to {error.filename or path}: {error.strerror}.")
    match primary_code(error):
        case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT:
            return DataProblem(f"{path} is damaged or is not a database. Restore a backup.")
        case sqlite3.SQLITE_BUSY:
            return DataProblem(f"Another program has locked {path}. Close it and try again.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return DataProblem(f"Cannot write to {path.parent}. Check its owner and permissions.")
        case _:
            return DataProblem(f"Cannot use {path}: {error}.")


def is_storage_trouble(error: Exception) -> bool:
    """A full disk or a lock, as against a mistake in our SQL."""
    mistakes = (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return isinstance(error, sqlite3.Error) and primary_code(error) not in mistakes


def primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
