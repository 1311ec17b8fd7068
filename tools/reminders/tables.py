"""A reminder, and one row for each of its turns."""

from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import ForeignKey, Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from memory.columns import OWN_WORDS, Row, Undoable
from tools.calls import Ref
from tools.operation import Refusal
from tools.when import Recurrence

# "passed" is a turn that had no answer before the next one came.
State = Literal["waiting", "rung", "done", "skipped", "passed", "cancelled"]
Hold = Literal["down", "presenting", "quiet", "bad week", "silence"]
OPEN: tuple[State, ...] = ("waiting", "rung")
LONGEST_LEAD = timedelta(days=366)
# The length of an event that was given a day and no hour.
ALL_DAY = 24 * 60


class Reminder(Row, Undoable):
    __tablename__ = "reminders"

    text: Mapped[str]
    created_at: Mapped[datetime]
    rule: Mapped[dict[str, Any] | None] = mapped_column(info=OWN_WORDS)
    # The zone whose wall clock a repeat follows.
    zone: Mapped[str] = mapped_column(info=OWN_WORDS)
    # It rings this many seconds before each turn's own time.
    leads: Mapped[list[int]] = mapped_column(default=lambda: [0])
    nags: Mapped[bool] = mapped_column(default=False)
    # Set where the person chose the gap between nags.
    nag_seconds: Mapped[int | None]
    is_timer: Mapped[bool] = mapped_column(default=False)
    # Its time was given as a distance, "in 20 minutes", and not by the clock.
    counts_down: Mapped[bool] = mapped_column(default=False)
    # The thing that it is for, such as "task:12".
    about: Mapped[str | None] = mapped_column(index=True)
    # Set if it was told as an event: its length, 0 if that wasn't said, or ALL_DAY.
    event_minutes: Mapped[int | None]

    @property
    def ref(self) -> Ref:
        return Ref("reminder", self.id)

    @property
    def repeat(self) -> Recurrence | None:
        return None if self.rule is None else Recurrence.model_validate(self.rule)

    @repeat.setter
    def repeat(self, repeat: Recurrence | None) -> None:
        self.rule = None if repeat is None else repeat.model_dump(mode="json")

    @validates("leads")
    def _within_a_year(self, _key: str, leads: list[int]) -> list[int]:
        if max(leads) > LONGEST_LEAD.total_seconds():
            raise Refusal("I can warn you a year ahead at most, so nothing has changed.")
        return leads

    def ring_times(self, at: datetime) -> list[datetime]:
        return sorted(at - timedelta(seconds=lead) for lead in self.leads)


class Occurrence(Row, Undoable):
    __tablename__ = "occurrences"
    __table_args__ = (
        UniqueConstraint("reminder_id", "slot"),
        Index("ix_occurrences_state", "state", "rang_at"),
        Index("ix_occurrences_reminder_state", "reminder_id", "state"),
        Row.__table_args__,
    )

    reminder_id: Mapped[int] = mapped_column(ForeignKey("reminders.id"))
    reminder: Mapped[Reminder] = relationship(lazy="joined")
    # Where the schedule put it. It never changes, so no turn can be planned twice.
    slot: Mapped[datetime]
    # The thing's own time, which differs from the slot once the turn has been moved.
    at: Mapped[datetime] = mapped_column(index=True)
    # When it next rings: early for a lead, later for a snooze or a nag. None if it won't.
    ring_at: Mapped[datetime | None] = mapped_column(index=True)
    rang_at: Mapped[datetime | None]
    # How often it has rung at or after its own time.
    rings: Mapped[int] = mapped_column(default=0)
    state: Mapped[State] = mapped_column(Text, default="waiting")
    # Why it didn't ring at its time, for "why didn't I get that?".
    held_because: Mapped[Hold | None] = mapped_column(Text)

    @property
    def has_rung(self) -> bool:
        return self.rang_at is not None

    def close(self, state: State) -> None:
        self.state, self.ring_at = state, None


class PausedTimer(Row, Undoable):
    """While it is paused, a timer has no open turn."""

    __tablename__ = "paused_timers"

    reminder_id: Mapped[int] = mapped_column(ForeignKey("reminders.id"))
    reminder: Mapped[Reminder] = relationship()
    seconds_left: Mapped[int]
