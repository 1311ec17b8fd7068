"""A focus period, the thoughts parked during one, and the pulse that shows a sleep."""

from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from memory.columns import Row, Undoable
from tools.calls import Ref

# "rang": its time was up. "unsure": it was left running, so its end is not known.
# "uncounted": the person couldn't say when it ended.
State = Literal["running", "paused", "rang", "stopped", "unsure", "uncounted"]


class Period(Row, Undoable):
    """One stretch of work on one thing. Coming back from a break begins another."""

    __tablename__ = "focus_periods"

    # Empty if they didn't say what it is for.
    title: Mapped[str]
    task_id: Mapped[int | None] = mapped_column(index=True)
    state: Mapped[State] = mapped_column(Text, default="running", index=True)
    started_at: Mapped[datetime] = mapped_column(index=True)
    # Earlier than its start, if it followed another period with no real break.
    unbroken_since: Mapped[datetime]
    # When it is meant to end, if it is timed.
    ends_at: Mapped[datetime | None]
    # When it really ended. Only a period that has this is counted.
    ended_at: Mapped[datetime | None]
    # The length first asked for, which "another round" repeats.
    round_minutes: Mapped[int | None]
    check_minutes: Mapped[int | None]
    # When it next speaks: a check-in, the end of a break, or the question of when it stopped.
    speaks_at: Mapped[datetime | None] = mapped_column(index=True)

    @property
    def ref(self) -> Ref:
        return Ref("focus", self.id)

    @property
    def length(self) -> timedelta:
        return self.ended_at - self.started_at if self.ended_at else timedelta()


class Thought(Row, Undoable):
    __tablename__ = "parked_thoughts"

    at: Mapped[datetime] = mapped_column(index=True)
    text: Mapped[str]
    state: Mapped[Literal["parked", "returned", "filed"]] = mapped_column(
        Text, default="parked", index=True
    )


class Pulse(Row):
    """When a tick last saw a period running. It is apart so that it never blocks an undo."""

    __tablename__ = "focus_pulse"

    at: Mapped[datetime]
