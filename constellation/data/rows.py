"""Every table's rows as plain JSON values, and back. It goes by the file's schema alone.

So a new table needs no code here, and rows of an old format can be loaded into that format.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, time
from typing import Any

from memory.archive.indexed import stored
from memory.driver import sqlite

# The search by meaning is rebuilt from the words, and the format is given apart.
LEFT_OUT = ("entries_vectors", "messages_vectors", "vector_spaces", "alembic_version")

Json = dict[str, Any]


class BadRows(Exception):
    """Its text completes "The export can't be used: …"."""


def tables(connection: Any) -> list[str]:
    """All but the search indexes, which triggers fill, and their own tables."""
    found = connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    made = dict(found.fetchall())
    indexes = [name for name, sql in made.items() if sql.startswith("CREATE VIRTUAL")]
    inner = ("sqlite_", *(f"{name}_" for name in indexes))
    return sorted(n for n in made if n not in (*LEFT_OUT, *indexes) and not n.startswith(inner))


def read(connection: Any, table: str) -> Iterator[Json]:
    kinds = _column_kinds(connection, table)
    for row in connection.execute(f'SELECT * FROM "{table}" ORDER BY rowid'):
        yield {
            name: _OUT[kind](value) if kind in _OUT and value is not None else value
            for (name, kind), value in zip(kinds.items(), row, strict=True)
        }


def last_ids(connection: Any) -> dict[str, int]:
    """A deleted row's id is never given out again, since old messages may still name it."""
    known = tables(connection)
    return {t: id_ for t, id_ in connection.execute("SELECT * FROM sqlite_sequence") if t in known}


def load(connection: Any, given: dict[str, Iterable[Json]], ids: dict[str, int]) -> None:
    """Fill a newly made database, whose foreign keys are off. Raises `BadRows`."""
    known = tables(connection)
    if unknown := sorted(given.keys() - set(known)):
        raise BadRows(f"its format has no table named {unknown[0]!r}")
    for table in known:
        if table not in given:
            raise BadRows(f"the table {table} is missing")
        # A migration makes the one row of such tables as `person`.
        needs_a_row = connection.execute(f'DELETE FROM "{table}"').rowcount > 0
        kinds, number = _column_kinds(connection, table), 0
        for number, row in enumerate(given[table], 1):
            _insert(connection, table, kinds, row, f"row {number} of {table}")
        if needs_a_row and not number:
            raise BadRows(f"the table {table} is empty")
        if table in ids:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, ids[table]))
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        table, id_, parent, _ = orphan
        raise BadRows(f"id {id_} of {table} belongs to a row of {parent} that isn't there")


def _insert(connection: Any, table: str, kinds: dict[str, str], row: Json, place: str) -> None:
    values = []
    for name, value in row.items():
        if name not in kinds:
            raise BadRows(f"{place} has an unknown column {name[:50]!r}")
        try:
            convert = _IN.get(kinds[name])
            values.append(convert(value) if convert and value is not None else value)
        except (ValueError, TypeError, OverflowError):
            raise BadRows(f"the {name} in {place} isn't a valid {kinds[name].lower()}") from None
    names, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    try:
        connection.execute(f'INSERT INTO "{table}" ({names}) VALUES ({marks})', values)
    except (sqlite.IntegrityError, sqlite.InterfaceError, OverflowError, UnicodeError) as error:
        raise BadRows(f"{place} doesn't fit ({error})") from None


def _column_kinds(connection: Any, table: str) -> dict[str, str]:
    columns = connection.execute("SELECT name, type FROM pragma_table_info(?)", (table,))
    return {name: kind.partition("(")[0].upper() for name, kind in columns.fetchall()}


def _instant(text: str) -> str:
    instant = datetime.fromisoformat(text)
    return stored(instant if instant.tzinfo else instant.replace(tzinfo=UTC))


def _time_of_day(text: str) -> str:
    """As it was written, since undo compares it with the journal's copy."""
    time.fromisoformat(text)
    return text


def _only(*types: type) -> Callable[[Any], Any]:
    def checked(value: Any) -> Any:
        if not isinstance(value, types):
            raise TypeError
        return value

    return checked


_OUT: dict[str, Callable[[Any], Any]] = {
    "BLOB": lambda value: b64encode(value).decode(),
    "BOOLEAN": bool,
    "DATETIME": lambda value: f"{datetime.fromisoformat(value).isoformat()}Z",
    # SQLite keeps a JSON number as a number.
    "JSON": lambda value: json.loads(value) if isinstance(value, str) else value,
}
_IN: dict[str, Callable[[Any], Any]] = {
    "BLOB": lambda value: b64decode(value, validate=True),
    "BOOLEAN": _only(int),
    "DATE": lambda value: date.fromisoformat(value).isoformat(),
    "DATETIME": _instant,
    "FLOAT": _only(int, float),
    "INTEGER": _only(int),
    "JSON": lambda value: json.dumps(value, ensure_ascii=False),
    "TEXT": _only(str),
    "TIME": _time_of_day,
}
