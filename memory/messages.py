"""The conversation's history: who said what, and when."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import Row

PERSON = "person"


class Message(Row):
    __tablename__ = "messages"

    at: Mapped[datetime] = mapped_column(index=True)
    # PERSON, or an agent's name.
    speaker: Mapped[str]
    text: Mapped[str]
    # Nothing else holds these words, such as a task or a note, so a question may find them.
    unfiled: Mapped[bool] = mapped_column(default=False)


def record(
    session: Session, speaker: str, text: str, at: datetime, *, unfiled: bool = False
) -> None:
    session.add(Message(at=at, speaker=speaker, text=text, unfiled=unfiled))


def typed(session: Session, limit: int) -> list[str]:
    """The person's latest messages, oldest first."""
    query = select(Message.text).filter_by(speaker=PERSON).order_by(Message.id.desc()).limit(limit)
    return list(session.scalars(query))[::-1]
