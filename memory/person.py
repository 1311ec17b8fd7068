"""The one person whose home this is, and where the conversation with them stands."""

from datetime import datetime, time
from typing import Any

from sqlalchemy.orm import Mapped, Session, mapped_column

from memory.columns import BY_LINE, OWN_WORDS, Row, Undoable, Unswept


class Person(Row, Undoable):
    __tablename__ = "person"

    zone: Mapped[str] = mapped_column(default="UTC", info=OWN_WORDS)
    locale: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    day_starts: Mapped[time] = mapped_column(default=time(4))
    # What the config or the machine last gave for each of the three above. A new value there
    # is adopted; until then, what the person said in chat stands.
    adopted: Mapped[dict[str, Any]] = mapped_column(default=dict, info=OWN_WORDS)
    safety_plan: Mapped[str | None] = mapped_column(info=BY_LINE)
    # After a crisis message, nagging rests until then.
    resting_until: Mapped[datetime | None]

    def is_resting(self, now: datetime) -> bool:
        return self.resting_until is not None and now < self.resting_until


class Floor(Row, Unswept):
    """What the next message may refer to or answer. The tools layer gives it its shape."""

    __tablename__ = "floor"

    state: Mapped[dict[str, Any]] = mapped_column(default=dict)


def person(session: Session) -> Person:
    return session.get_one(Person, 1)


def floor(session: Session) -> Floor:
    return session.get_one(Floor, 1)
