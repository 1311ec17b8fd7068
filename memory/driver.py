"""The SQLite driver, behind one import, and what its failures mean to a person."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from memory.archive.spacing import spaced
from memory.errors import StorageError

try:
    from pysqlite3 import dbapi2 as sqlite
except ImportError:
    from sqlean import dbapi2 as sqlite

__all__ = ["add_search", "damaged", "explain", "require_recent", "sqlite"]

# FTS5's secure-delete is the newest thing that Pattern uses.
OLDEST_SQLITE = (3, 42)
# "malformed JSON" is no damage, and FTS5 has words of its own.
_DAMAGE = re.compile(r"image is malformed|malformed database|not a database|fts5: corrupt")


def require_recent() -> None:
    """Each driver's wheel has its own SQLite, but one built from source takes the system's."""
    if sqlite.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, v)) for v in (OLDEST_SQLITE, sqlite.sqlite_version_info))
        raise StorageError(
            f"Pattern needs SQLite {needed} or later, and its driver was built with {found}: "
            "upgrade SQLite, then install Pattern again."
        )


def add_search(connection: Any) -> None:
    """Give a connection what the search indexes' tables and triggers need."""
    # Found without importing the package, which would import numpy.
    package = find_spec("sqlite_vec")
    assert package is not None and package.origin is not None
    connection.enable_load_extension(True)
    connection.load_extension(str(Path(package.origin).with_name("vec0")))
    connection.enable_load_extension(False)
    connection.create_function("spaced", 1, spaced, deterministic=True)


def damaged(path: Path) -> StorageError:
    return StorageError(
        f"The database {path} is damaged, so I've left it untouched: "
        "`pattern restore` puts a backup in its place, or move it aside to start afresh."
    )


def explain(error: BaseException, path: Path) -> StorageError | None:
    """Name a fault of the disk or the file. None means that the fault is in the program."""
    # Both drivers pass on SQLite's fixed messages; only one of them has the error codes.
    message = str(error)
    if "disk is full" in message:
        return StorageError(f"The disk that holds {path} is full, so nothing new could be saved.")
    if "disk I/O error" in message:
        return StorageError(
            f"The disk that holds {path} is full or failing, so nothing new could be saved."
        )
    if "readonly database" in message:
        return StorageError(f"The database {path} is read-only, so nothing new could be saved.")
    if "unable to open database" in message:
        return StorageError(f"I can't open {path}: check that it and its folder are writable.")
    if "database is locked" in message:
        return StorageError(f"Another program has {path} locked, so nothing new could be saved.")
    if _DAMAGE.search(message):
        return damaged(path)
    return None
