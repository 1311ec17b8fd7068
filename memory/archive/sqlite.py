"""The archive in the home's own database, inside the caller's transaction."""

import json
from dataclasses import replace

from memory.archive.indexed import IndexedTable, checksum, stored
from memory.archive.store import Entry, Filter
from memory.archive.tables import StoredEntry


class SqliteArchive(IndexedTable):
    table = StoredEntry.__tablename__
    rows = f"SELECT *, '[]' AS about FROM {table}"

    def put(self, entry: Entry) -> Entry:
        self.remove(entry.id)
        [(entry_id,)] = self._run(
            "INSERT INTO entries"
            " (id, kind, text, at, author, tags, title, origin, turn_id, checksum, unembedded)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1) RETURNING id",
            *(entry.id or None, entry.kind, entry.text, stored(entry.at), entry.author),
            *(json.dumps(entry.tags, ensure_ascii=False), entry.title, entry.origin),
            *(entry.turn_id, checksum(entry.text)),
        )
        return replace(entry, id=entry_id)

    def remove(self, entry_id: int) -> None:
        self._run("DELETE FROM entries WHERE id = ?", entry_id)

    def _conditions(self, where: Filter) -> list[str]:
        return []

    def _await_vectors(self) -> None:
        self._run("UPDATE entries SET unembedded = 1 WHERE NOT unembedded")
