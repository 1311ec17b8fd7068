"""Notes, and finding them and unfiled messages again by their words."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import text
from sqlalchemy.orm import Mapped, Session

from memory.columns import Instant, Row, Undoable

# FTS5 scores every word, and a real question has a dozen.
MAX_QUERY_WORDS = 64


class Note(Row, Undoable):
    __tablename__ = "notes"

    at: Mapped[datetime]
    text: Mapped[str]


@dataclass(frozen=True)
class Hit:
    kind: str
    id: int
    at: datetime
    text: str


_SEARCH = text(
    """
    SELECT 'note' AS kind, n.id, n.at AS at, n.text, bm25(notes_index) AS score
    FROM notes_index JOIN notes n ON n.id = notes_index.rowid WHERE notes_index MATCH :words
    UNION ALL
    SELECT 'message', m.id, m.at, m.text, bm25(unfiled_index)
    FROM unfiled_index JOIN messages m ON m.id = unfiled_index.rowid
    WHERE unfiled_index MATCH :words
    ORDER BY score, at DESC LIMIT :limit
    """
).columns(at=Instant)


def search(session: Session, query: str, limit: int) -> list[Hit]:
    """Entries that share a word with the query, best first. Any text is a safe query."""
    words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query)[:MAX_QUERY_WORDS])
    if not words:
        return []
    session.flush()
    rows = session.execute(_SEARCH, {"words": words, "limit": limit})
    return [Hit(row.kind, row.id, row.at, row.text) for row in rows]
