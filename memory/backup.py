"""Whole copies of the database, and putting one back."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from memory.db import explained
from memory.driver import add_search, damaged, sqlite


@contextmanager
def reading(database: Path) -> Iterator[Any]:
    """A driver connection that sees one moment of the file, and holds up no writer."""
    address = f"{database.absolute().as_uri()}?mode=rw"
    with explained(database), closing(sqlite.connect(address, uri=True)) as connection:
        add_search(connection)
        connection.execute("BEGIN")
        yield connection


def is_sound(database: Path) -> bool:
    """Read every page, and compare every index with its table."""
    with closing(sqlite.connect(str(database))) as connection:
        add_search(connection)
        try:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite.DatabaseError:
            return False


def take(database: Path, copy: Path, *, verify: bool = False) -> None:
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
            # Otherwise opening the copy leaves two more files beside it.
            target.execute("PRAGMA journal_mode = DELETE")
        if verify and not is_sound(partial):
            raise damaged(database)
        _rename(partial, copy)
    finally:
        remove(partial)


def put_back(copy: Path, database: Path) -> None:
    """Replace a closed database with a copy, and keep the copy."""
    partial = database.with_suffix(".partial")
    try:
        shutil.copy(copy, partial)
        with partial.open("rb") as written:
            os.fsync(written.fileno())
        _remove_side_files(database)
        _rename(partial, database)
    finally:
        partial.unlink(missing_ok=True)


def remove(database: Path) -> None:
    """Delete a closed database."""
    _remove_side_files(database)
    database.unlink(missing_ok=True)


def side_files(database: Path) -> list[Path]:
    return [database.with_name(database.name + end) for end in ("-wal", "-shm", "-journal")]


def _rename(partial: Path, whole: Path) -> None:
    """The new name survives a power cut only once its folder is synced."""
    partial.replace(whole)
    # Some file systems can't sync a folder.
    with suppress(OSError):
        folder = os.open(whole.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove_side_files(database: Path) -> None:
    # A log left beside another file would be replayed into it.
    for path in side_files(database):
        path.unlink(missing_ok=True)
