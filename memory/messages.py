"""The conversation's history: who said what and when, and which of it a search may find."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, Text, select, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.archive.indexed import IndexedTable
from memory.archive.store import PERSON, Filter
from memory.columns import Row, Unswept

__all__ = ["MESSAGE", "PERSON", "History", "Message", "Standing", "Summary", "record", "typed"]

MESSAGE = "message"

# "told": something that the person said, which any search may find.
# "aside": a question, a command or an agent's words. Only a search of messages finds it.
# "echo": it makes, asks for or quotes what the archive holds. It is in no index, so that the
# entry is found once, and not at all after it has been corrected or deleted.
Standing = Literal["told", "aside", "echo"]


class Message(Row, Unswept):
    __tablename__ = "messages"
    __table_args__ = (
        Index("ix_messages_unembedded", "id", sqlite_where=text("unembedded")),
        Index("ix_messages_standing", "standing", "at"),
        Row.__table_args__,
    )

    at: Mapped[datetime] = mapped_column(index=True)
    # PERSON, or an agent's name.
    speaker: Mapped[str]
    text: Mapped[str]
    standing: Mapped[Standing] = mapped_column(Text)
    # Shared by a message and its reply. It outlives the turn's own row.
    turn_id: Mapped[int | None]
    # What its turn made, changed or quoted, such as "note:12".
    about: Mapped[list[str]]
    unembedded: Mapped[bool]


class MessageVector(Row, Unswept):
    __tablename__ = "messages_vectors"

    id: Mapped[int] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"), primary_key=True)
    vector: Mapped[bytes]


class Summary(Row, Unswept):
    """One past day of the history."""

    __tablename__ = "summaries"

    day: Mapped[date] = mapped_column(unique=True)
    # The messages that stand for the day, in order.
    message_ids: Mapped[list[int]]
    # A model's wording, and the messages that it was shown. It holds only while they all do.
    text: Mapped[str | None]
    source_ids: Mapped[list[int] | None]


def record(
    session: Session,
    speaker: str,
    text: str,
    at: datetime,
    *,
    standing: Standing = "aside",
    turn_id: int | None = None,
    about: Sequence[str] = (),
) -> None:
    session.add(
        Message(
            at=at,
            speaker=speaker,
            text=text,
            standing=standing,
            turn_id=turn_id,
            about=list(about),
            unembedded=standing == "told",
        )
    )


def typed(session: Session, limit: int) -> list[str]:
    """The person's latest messages, oldest first."""
    query = select(Message.text).filter_by(speaker=PERSON).order_by(Message.id.desc()).limit(limit)
    return list(session.scalars(query))[::-1]


class History(IndexedTable):
    """The messages as a `Searchable`. Only what the person told is given a vector."""

    table = Message.__tablename__
    rows = (
        f"SELECT *, '{MESSAGE}' AS kind, speaker AS author, '[]' AS tags, '' AS title,"
        f" '' AS origin, NULL AS checksum FROM {table}"
    )

    def _conditions(self, where: Filter) -> list[str]:
        wants_asides = where.kind == MESSAGE or where.author not in (None, PERSON)
        return ["e.standing != 'echo'" if wants_asides else "e.standing = 'told'"]

    def _await_vectors(self) -> None:
        self._run("UPDATE messages SET unembedded = 1 WHERE standing = 'told'")
