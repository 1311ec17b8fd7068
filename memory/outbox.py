"""Messages to the person, kept until a channel has taken them."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row, Unswept, is_set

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
    # Which turn of the subject it is about, where a subject has several.
    occasion: Mapped[int | None]
    # The one place that it may go: see `tools.targets`. None is wherever the person is.
    target: Mapped[str | None]
    # Each is a `tools.pictures.Picture`, or a `tools.told.Told`.
    pictures: Mapped[list[dict[str, Any]]] = mapped_column(default=list, server_default="[]")
    times: Mapped[list[dict[str, Any]]] = mapped_column(default=list, server_default="[]")
    # When it should have reached the person. Lateness is counted from here.
    due_at: Mapped[datetime] = mapped_column(index=True)
    # When to try next. None once it has been sent, or was no longer wanted.
    send_at: Mapped[datetime | None] = mapped_column(index=True)
    sent_at: Mapped[datetime | None]
    # When to send it on another channel as well, if it has had no answer by then.
    chase_at: Mapped[datetime | None] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    belled: Mapped[bool] = mapped_column(default=False)

    @property
    def key(self) -> str:
        """Names it outside this home. After a restore, its id alone may be another letter's.

        A reply is dated by the message that it answers, and two of those can share a second.
        """
        return f"{self.id}.{round(self.due_at.timestamp() * 1_000_000)}"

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


def by_key(session: Session, key: str) -> Letter | None:
    number = key.partition(".")[0]
    letter = session.get(Letter, int(number)) if number.isdecimal() and len(number) < 19 else None
    return letter if letter and letter.key == key else None


def waiting(session: Session) -> list[Letter]:
    """Everything not yet sent, the earliest due first."""
    # Sorted here: with ORDER BY, SQLite would walk every sent row too.
    letters = session.scalars(select(Letter).where(is_set(Letter.send_at)))
    return sorted(letters, key=lambda letter: (letter.due_at.timestamp(), letter.id))


def prune(session: Session, before: datetime) -> None:
    session.execute(delete(Letter).where(Letter.due_at < before, Letter.send_at.is_(None)))
