"""Searches one SQLite table through the three beside it.

`NAME_words` is an FTS5 index that triggers keep up to date. `NAME_signs` holds one bit for each
dimension, which sqlite-vec scans six times as fast as floats. `NAME_vectors` holds a byte for
each, to measure the few entries that the scan picks out.
"""

import json
import zlib
from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy.orm import Session

from memory.archive.spacing import spaced
from memory.archive.store import Embedding, Entry, Filter, Space

# Signs rank only roughly, so this many times the wanted number are measured properly.
OVERSCAN = 3
# sqlite-vec's own limit.
MAX_NEAREST = 4096

_COSINE = "1 - vec_distance_cosine(vec_int8(v.vector), vec_int8(?))"


class IndexedTable(ABC):
    """A `Searchable`, in plain SQL since a search reads a few hundred rows."""

    table: str
    # Selects the fields of an `Entry` under their own names, and `checksum` and `unembedded`.
    rows: str

    def __init__(self, session: Session) -> None:
        self._session = session

    @abstractmethod
    def _conditions(self, where: Filter) -> list[str]:
        """What else a row must satisfy to be found."""

    @abstractmethod
    def _await_vectors(self) -> None:
        """Mark every row that should have a vector as having none."""

    def listed(self, where: Filter, limit: int | None = None) -> list[Entry]:
        condition, values = self._where(where)
        return self._entries(
            f"WHERE {condition} ORDER BY at DESC, id DESC LIMIT ?",
            *values,
            -1 if limit is None else limit,
        )

    def count(self, where: Filter) -> int:
        condition, values = self._where(where)
        clause = "" if condition == "1" else f"WHERE {condition}"
        return int(self._run(f"SELECT count(*) FROM ({self.rows}) e {clause}", *values)[0][0])

    def frequency(self, words: Sequence[str]) -> int:
        sql = f"SELECT count(*) FROM {self.table}_words(?)"
        return int(self._run(sql, _any_of(words))[0][0])

    def with_words(self, words: Sequence[str], where: Filter, limit: int) -> list[Entry]:
        condition, values = self._where(where)
        join = f"CROSS JOIN ({self.rows}) e ON e.id = w.rowid WHERE {condition}"
        found = self._run(
            f"SELECT w.rowid FROM {self.table}_words(?) w {'' if condition == '1' else join}"
            f" ORDER BY bm25({self.table}_words), w.rowid DESC LIMIT ?",
            *(_any_of(words), *values, limit),
        )
        return self._in_order([entry_id for (entry_id,) in found])

    def nearest(self, query: Embedding, where: Filter, limit: int) -> list[Entry]:
        if query.space != self.space():
            return []
        condition, values = self._where(where)
        # Inside the scan, since a filter on its result could leave nothing.
        among = f"AND rowid IN (SELECT id FROM ({self.rows}) e WHERE {condition})"
        found = self._run(
            f"SELECT rowid FROM {self.table}_signs WHERE signs MATCH vec_bit(?) AND k = ?"
            f" {among if values else ''}",
            *(_signs(query.values), min(limit * OVERSCAN, MAX_NEAREST), *values),
        )
        if not values and condition != "1":
            # Hardly a row with a vector fails a table's own condition, and listing all is slow.
            found = self._run(
                f"SELECT e.id FROM json_each(?) j CROSS JOIN ({self.rows}) e ON e.id = j.value"
                f" WHERE {condition}",
                json.dumps([entry_id for (entry_id,) in found]),
            )
        cosines = self.similarities(query, [entry_id for (entry_id,) in found])
        return self._in_order(sorted(cosines, key=lambda i: (cosines[i], i), reverse=True)[:limit])

    def similarities(self, query: Embedding, ids: Sequence[int]) -> dict[int, float]:
        if query.space != self.space():
            return {}
        sql = f"SELECT v.id, {_COSINE} FROM json_each(?) j CROSS JOIN {self.table}_vectors v"
        found = self._run(f"{sql} ON v.id = j.value", packed(query.values), json.dumps(list(ids)))
        return {entry_id: cosine or 0.0 for entry_id, cosine in found}

    def space(self) -> Space | None:
        sql = "SELECT model, dimensions FROM vector_spaces WHERE table_name = ?"
        return next((Space(*row) for row in self._run(sql, self.table)), None)

    def unembedded(self, limit: int) -> list[Entry]:
        return self._entries("WHERE unembedded ORDER BY id DESC LIMIT ?", limit)

    def put_vector(self, entry: Entry, embedding: Embedding) -> None:
        if self._entries("WHERE id = ?", entry.id) != [entry]:
            return
        if embedding.space != self.space():
            self._move_to(embedding.space)
        table, values = self.table, embedding.values
        self._run(f"DELETE FROM {table}_vectors WHERE id = ?", entry.id)
        self._run(f"INSERT INTO {table}_vectors VALUES (?, ?)", entry.id, packed(values))
        self._run(
            f"INSERT INTO {table}_signs (rowid, signs) VALUES (?, vec_bit(?))",
            *(entry.id, _signs(values)),
        )
        self._run(f"UPDATE {table} SET unembedded = 0 WHERE id = ?", entry.id)

    def drop_vectors(self) -> None:
        self._run(f"DELETE FROM {self.table}_vectors")
        self._run("DELETE FROM vector_spaces WHERE table_name = ?", self.table)
        self._await_vectors()

    def rewrite_words(self) -> None:
        """FTS5 labels each page with the start of its first word, and keeps that after a delete."""
        words = f"{self.table}_words"
        # An index that is in one piece is left as it is, so a stand-in row gives it a second.
        self._run(f"INSERT INTO {words} (rowid, text) VALUES (0, '0')")
        self._run(f"INSERT INTO {words} ({words}) VALUES ('optimize')")
        self._run(f"INSERT INTO {words} ({words}, rowid, text) VALUES ('delete', 0, '0')")

    def _move_to(self, space: Space) -> None:
        self.drop_vectors()
        bits = len(_signs([0.0] * space.dimensions)) * 8
        self._run(f"DROP TABLE {self.table}_signs")
        self._run(f"CREATE VIRTUAL TABLE {self.table}_signs USING vec0(signs bit[{bits}])")
        self._run(
            "INSERT INTO vector_spaces (table_name, model, dimensions) VALUES (?, ?, ?)",
            *(self.table, space.model, space.dimensions),
        )

    def _where(self, where: Filter) -> tuple[str, list[object]]:
        tests = {
            "e.kind = ?": where.kind,
            "e.author = ?": where.author,
            "e.at >= ?": where.since and stored(where.since),
            "e.at < ?": where.until and stored(where.until),
            "? IN (SELECT value FROM json_each(e.tags))": where.tag,
            "e.origin = ?": where.origin,
            "e.checksum = ?": None if where.text is None else checksum(where.text),
            "e.text = ?": where.text,
            "e.id IN (SELECT value FROM json_each(?))": (
                None if where.ids is None else json.dumps(where.ids)
            ),
        }
        given = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join([*given, *self._conditions(where)]) or "1", list(given.values())

    def _in_order(self, ids: list[int]) -> list[Entry]:
        found = self._entries("WHERE id IN (SELECT value FROM json_each(?))", json.dumps(ids))
        by_id = {entry.id: entry for entry in found}
        return [by_id[entry_id] for entry_id in ids]

    def _entries(self, clauses: str, *values: object) -> list[Entry]:
        fields = "kind, text, at, author, id, tags, title, origin, turn_id, about"
        return [
            _entry(*row)
            for row in self._run(f"SELECT {fields} FROM ({self.rows}) e {clauses}", *values)
        ]

    def _run(self, sql: str, *values: object) -> list[Any]:
        self._session.flush()
        cursor = self._session.connection().connection.cursor()
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def stored(instant: datetime) -> str:
    """As the `Instant` column type writes it."""
    return instant.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _entry(kind: str, text: str, at: str, author: str, entry_id: int, *rest: Any) -> Entry:
    tags, title, origin, turn_id, about = rest
    instant = datetime.fromisoformat(f"{at}+00:00")
    return Entry(
        kind,
        text,
        instant,
        author,
        entry_id,
        _strings(tags),
        title,
        origin,
        turn_id,
        _strings(about),
    )


def _strings(array_json: str) -> tuple[str, ...]:
    return () if array_json == "[]" else tuple(json.loads(array_json))


def _any_of(words: Sequence[str]) -> str:
    quoted = (spaced(word).replace('"', " ").replace("\0", " ") for word in words)
    return " OR ".join(f'"{word}"' for word in quoted) or '""'


def packed(values: Sequence[float]) -> bytes:
    # A cosine ignores length, so each vector can use the whole range of a byte.
    scale = 127 / (max(map(abs, values)) or 1)
    return array("b", [round(value * scale) for value in values]).tobytes()


def _signs(values: Sequence[float]) -> bytes:
    bits = "".join(["1" if value > 0 else "0" for value in values])
    return int(bits, 2).to_bytes((len(values) + 7) // 8)
