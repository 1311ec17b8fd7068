"""Doses, what is known of each medicine, and reminders that move with the person's day."""

from datetime import date, datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from memory.columns import OWN_WORDS, Row, Undoable
from tools.calls import Ref
from tools.reminders.tables import Reminder

# "extra" is a further dose that the person's own schedule doesn't hold.
DoseState = Literal["taken", "extra", "skipped"]


class Dose(Row, Undoable):
    __tablename__ = "doses"
    __table_args__ = (Index("ix_doses_turn", "reminder_id", "slot"), Row.__table_args__)

    # Empty where they only said "meds".
    name: Mapped[str]
    # As they said it: "20mg", "half".
    amount: Mapped[str] = mapped_column(default="")
    at: Mapped[datetime] = mapped_column(index=True)
    # The part of the day, where that is all they said. `at` is then only a stand-in.
    roughly: Mapped[str | None] = mapped_column(info=OWN_WORDS)
    logged_at: Mapped[datetime]
    state: Mapped[DoseState] = mapped_column(Text)
    # The reminder that it answers, and the slot of that turn.
    reminder_id: Mapped[int | None] = mapped_column(ForeignKey("reminders.id"))
    slot: Mapped[datetime | None]

    @property
    def ref(self) -> Ref:
        return Ref("dose", self.id)


class Medicine(Row, Undoable):
    __tablename__ = "medicines"

    name: Mapped[str] = mapped_column(unique=True)
    as_needed: Mapped[bool] = mapped_column(default=False)
    # The last count, in pills or else in days, and the day on which it was made.
    stock: Mapped[int | None]
    stock_in_days: Mapped[bool] = mapped_column(default=False)
    counted_on: Mapped[date | None]
    # Pills a day, where the person has said. Otherwise their reminders tell.
    per_day: Mapped[int | None]
    # How long a refill takes them, where they have said.
    lead_days: Mapped[int | None]
    requested_on: Mapped[date | None]

    @property
    def ref(self) -> Ref:
        return Ref("medicine", self.id)


class Timing(Row, Undoable):
    """Ties a reminder to waking, or to a dose that was really taken."""

    __tablename__ = "dose_timings"

    reminder_id: Mapped[int] = mapped_column(ForeignKey("reminders.id"), unique=True)
    reminder: Mapped[Reminder] = relationship(lazy="joined")
    follows: Mapped[Literal["waking", "first dose", "each dose"]] = mapped_column(Text)
    seconds: Mapped[int]
    # The medicine whose doses it follows.
    name: Mapped[str] = mapped_column(default="")
