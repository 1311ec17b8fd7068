"""What the operations on a period give back."""

from dataclasses import dataclass
from datetime import datetime

from tools.context import Context
from tools.focus import state
from tools.focus.tables import Period


@dataclass(frozen=True)
class Focus:
    title: str
    task_id: int | None
    state: str
    started_at: datetime
    ends_at: datetime | None
    ended_at: datetime | None
    # Those that are counted.
    minutes: int

    @classmethod
    def of(cls, ctx: Context, period: Period) -> "Focus":
        ends_at, ended_at = (at and ctx.local(at) for at in (period.ends_at, period.ended_at))
        minutes = round(state.so_far(ctx, period).total_seconds() / 60)
        started_at = ctx.local(period.started_at)
        return cls(
            period.title, period.task_id, period.state, started_at, ends_at, ended_at, minutes
        )
