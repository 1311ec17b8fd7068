"""A look inside a database of any format, which may be damaged or in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy.orm import Session

from agents.groups.council import AgentCouncil
from constellation.config import Settings
from memory import backup, db
from memory.driver import sqlite
from memory.errors import StorageError
from tools.context import Context, Preferences
from tools.reply import count, series

_COUNTED = {"tasks": "task", "reminders": "reminder", "entries": "note", "messages": "message"}
# Any one of these shows that a home has been used.
_SIGNS_OF_USE = (
    "tasks",
    "reminders",
    "entries",
    "block_edits",
    "messages WHERE speaker = 'person'",
    "receipts WHERE writes",
)


def rows(database: Path, query: str) -> list[Any]:
    """None of them if the file, or that part of it, can't be read."""
    try:
        with backup.reading(database) as connection:
            return list(connection.execute(query))
    except (StorageError, sqlite.Error):
        return []


def value(database: Path, query: str) -> Any:
    return next((row[0] for row in rows(database, query)), None)


def format_of(database: Path) -> str | None:
    found = value(database, "SELECT * FROM alembic_version")
    return None if found is None else str(found)


def is_empty(database: Path) -> bool:
    if not database.exists() or not database.stat().st_size:
        return True
    return all(value(database, f"SELECT count(*) FROM {rows}") == 0 for rows in _SIGNS_OF_USE)


def describe(database: Path) -> str:
    """As in "3 tasks, 1 note and 40 messages"."""
    if is_empty(database):
        return "nothing yet"
    sizes = {noun: value(database, f"SELECT count(*) FROM {t}") for t, noun in _COUNTED.items()}
    if format_of(database) is None or sizes["task"] is None:
        return "damaged, so it can't be counted"
    return series([count(size, noun) for noun, size in sizes.items() if size]) or "a few records"


@contextmanager
def opened(database: Path, now: datetime) -> Iterator[Context]:
    """One transaction with no runtime, and so with nothing rung, sent or recovered."""
    usual = Settings()
    preferences = Preferences(usual.quiet_from, usual.quiet_until, None, False, 0)
    engine = db.connect(database)
    try:
        with db.explained(database), Session(engine) as session, session.begin():
            yield Context(session, now, preferences, AgentCouncil())
    finally:
        engine.dispose()
