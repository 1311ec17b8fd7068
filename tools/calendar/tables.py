"""The last good copy of each calendar, with its repeats worked out."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import OWN_WORDS, Row
from tools.calls import Ref


class Feed(Row):
    __tablename__ = "calendars"

    name: Mapped[str] = mapped_column(unique=True, info=OWN_WORDS)
    # A digest of the address and the zone that were last tried. The address itself isn't kept.
    tried: Mapped[str] = mapped_column(info=OWN_WORDS)
    tried_at: Mapped[datetime]
    # Why the last try failed, if it did.
    fault: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    read_at: Mapped[datetime | None]
    # A digest of what was read, so that an unchanged calendar isn't parsed again.
    content: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    # How many of its entries had to be left out.
    unread: Mapped[int] = mapped_column(default=0)


class FeedEvent(Row):
    __tablename__ = "calendar_events"

    calendar_id: Mapped[int] = mapped_column(ForeignKey("calendars.id"), index=True)
    title: Mapped[str]
    # For an all-day event these are dates, as midnight UTC, since it has no zone of its own.
    starts_at: Mapped[datetime] = mapped_column(index=True)
    ends_at: Mapped[datetime]
    all_day: Mapped[bool]
    is_busy: Mapped[bool]
    place: Mapped[str]
    guests: Mapped[list[str]]

    @property
    def ref(self) -> Ref:
        return Ref("event", self.id)
