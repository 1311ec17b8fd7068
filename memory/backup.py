"""Whole copies of the database, and putting one back."""

import os
import shutil
from contextlib import closing
from pathlib import Path

from memory.db import explained
from memory.driver import sqlite


def take(database: Path, copy: Path) -> None:
    """Write a consistent copy, which appears whole or not at all."""
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = copy.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with (
            explained(database),
            closing(sqlite.connect(str(database))) as source,
            closing(sqlite.connect(str(partial))) as target,
        ):
            source.backup(target)
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def put_back(copy: Path, database: Path) -> None:
    """Replace a closed database with a copy, and keep the copy."""
    partial = database.with_suffix(".partial")
    try:
        shutil.copy(copy, partial)
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        _remove_side_files(database)
        partial.replace(database)
    finally:
        partial.unlink(missing_ok=True)


def remove(database: Path) -> None:
    """Delete a closed database."""
    _remove_side_files(database)
    database.unlink(missing_ok=True)


def _remove_side_files(database: Path) -> None:
    # A log left beside another file would be replayed into it.
    for suffix in ("-wal", "-shm"):
        database.with_name(database.name + suffix).unlink(missing_ok=True)
