"""The archive's ordinary tables. Its migration adds the FTS5 and sqlite-vec ones beside them."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Unswept


class StoredEntry(Row, Unswept):
    __tablename__ = "entries"
    __table_args__ = (
        Index("ix_entries_unembedded", "id", sqlite_where=text("unembedded")),
        Row.__table_args__,
    )

    kind: Mapped[str]
    text: Mapped[str]
    at: Mapped[datetime] = mapped_column(index=True)
    author: Mapped[str]
    tags: Mapped[list[str]]
    title: Mapped[str]
    origin: Mapped[str] = mapped_column(index=True)
    # No foreign key: it still names the turn's messages after the turn has been pruned.
    turn_id: Mapped[int | None]
    # Finds the same text again, without an index that would hold a copy of it.
    checksum: Mapped[int] = mapped_column(index=True)
    unembedded: Mapped[bool]


class EntryVector(Row, Unswept):
    __tablename__ = "entries_vectors"

    id: Mapped[int] = mapped_column(ForeignKey("entries.id", ondelete="CASCADE"), primary_key=True)
    vector: Mapped[bytes]


class VectorSpace(Row, Unswept):
    """The model that made all of one table's vectors."""

    __tablename__ = "vector_spaces"

    table_name: Mapped[str] = mapped_column(unique=True)
    model: Mapped[str]
    dimensions: Mapped[int]
