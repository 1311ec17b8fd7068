"""Messages to the person, kept until a channel has taken them."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row, Unswept

# The one retry policy: 2 s, 4 s, 8 s and so on up to a minute, and never give up.
FIRST_RETRY = timedelta(seconds=2)
LONGEST_RETRY = timedelta(minutes=1)


class Letter(Row, Unswept):
    __tablename__ = "outbox"

    kind: Mapped[str]
    agent: Mapped[str]
    text: Mapped[str]
    choices: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    # On a reply: the turn that it answers.
    turn_id: Mapped[int | None] = mapped_column(
        ForeignKey("turns.id", ondelete="SET NULL"), index=True
    )
    private: Mapped[bool] = mapped_column(default=False)
    # On the rest: what it is about (such as "reminder:7"), that thing's name for a digest,
    # and its name where others may look.
    subject: Mapped[str | None]
    summary: Mapped[str] = mapped_column(default="")
    glance: Mapped[str] = mapped_column(default="")
    # When it should have reached the person. Lateness is counted from here.
    due_at: Mapped[datetime] = mapped_column(index=True)
    # When to try next. None once it has been sent, or was no longer wanted.
    send_at: Mapped[datetime | None] = mapped_column(index=True)
    sent_at: Mapped[datetime | None]
    attempts: Mapped[int] = mapped_column(default=0)
    belled: Mapped[bool] = mapped_column(default=False)

    def sent(self, now: datetime) -> None:
        self.send_at, self.sent_at = None, now

    def drop(self) -> None:
        self.send_at = None

    def failed(self, now: datetime) -> None:
        self.send_at = now + min(FIRST_RETRY * 2 ** min(self.attempts, 10), LONGEST_RETRY)
        self.attempts += 1

    def is_ready(self, now: datetime) -> bool:
        if self.send_at is None:
            return False
        # No retry is ever set this far ahead, so the clock must have been put back.
        return self.send_at <= now or self.send_at > now + LONGEST_RETRY


def waiting(session: Session) -> list[Letter]:
    """Everything not yet sent, the earliest due first."""
    # Sorted here: with ORDER BY, SQLite would walk every sent row too.
    letters = session.scalars(select(Letter).where(Letter.send_at.is_not(None)))
    return sorted(letters, key=lambda letter: (letter.due_at.timestamp(), letter.id))


def prune(session: Session, before: datetime) -> None:
    session.execute(delete(Letter).where(Letter.due_at < before, Letter.send_at.is_(None)))
