"""Messages from the person, stored before they are handled so that none is lost or doubled."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Index, UniqueConstraint, delete, null, select, text
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row, Unswept

# A message that has brought the daemon down this often is set aside, so the rest can go on.
MAX_ATTEMPTS = 3


class Received(Row, Unswept):
    __tablename__ = "inbox"
    __table_args__ = (
        UniqueConstraint("channel", "external_id"),
        Index("ix_inbox_unhandled", "id", sqlite_where=text("reply_id IS NULL")),
        Row.__table_args__,
    )

    channel: Mapped[str]
    external_id: Mapped[str]
    sent_at: Mapped[datetime] = mapped_column(index=True)
    # Emptied once handled: the history is where words are kept.
    text: Mapped[str]
    # What the channel knows besides the words, such as which button was pressed. Emptied too.
    gesture: Mapped[dict[str, Any] | None]
    # What a model has changed for it so far. With this set, it is never interpreted again.
    progress: Mapped[dict[str, Any] | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # The reply's row in the outbox. It is set in the transaction that handles the message.
    reply_id: Mapped[int | None]

    def handled(self, reply_id: int) -> None:
        self.text, self.gesture, self.reply_id = "", None, reply_id
        self.progress = None


def admit(
    session: Session, channel: str, external_id: str, words: str, sent_at: datetime
) -> Received:
    """Store a message unless it is stored already, and count one attempt at it."""
    known = select(Received).filter_by(channel=channel, external_id=external_id)
    received = session.scalar(known) or Received(
        channel=channel, external_id=external_id, text=words, sent_at=sent_at, attempts=0
    )
    if received.reply_id is None:
        received.attempts += 1
    session.add(received)
    session.flush()
    return received


def is_handled(session: Session, channel: str, external_id: str) -> bool:
    query = select(Received.reply_id).filter_by(channel=channel, external_id=external_id)
    return session.scalar(query) is not None


def last_channel(
    session: Session, among: Sequence[str], since: datetime | None = None
) -> str | None:
    """Which of these channels the person last wrote on."""
    # The concatenation keeps SQLite on the index of times, which it can stop reading at once.
    query = select(Received.channel).where(Received.channel.concat("").in_(among))
    if since:
        query = query.where(Received.sent_at > since)
    return session.scalar(query.order_by(Received.sent_at.desc(), Received.id.desc()).limit(1))


def unhandled(session: Session) -> list[Received]:
    query = select(Received).where(Received.reply_id.is_(None)).order_by(Received.id)
    return list(session.scalars(query))


def withdraw(session: Session, channel: str, external_id: str) -> None:
    """Drop an unhandled message whose sender was told that it failed, if it changed nothing."""
    known = delete(Received).filter_by(channel=channel, external_id=external_id)
    session.execute(known.filter_by(reply_id=None, progress=null()))


def prune(session: Session, before: datetime) -> None:
    session.execute(
        delete(Received).where(Received.sent_at < before, Received.reply_id.is_not(None))
    )
