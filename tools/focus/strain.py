"""Tells a long, good run from a person running down: by duration, breaks and reported energy."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from tools.context import Context
from tools.energy import level
from tools.focus import state

# By then a meal or a drink has usually been missed, however well the work is going.
CEILING = timedelta(hours=3)
# Low energy this far into an unbroken run is more likely the run than the hour.
LONG_RUN = timedelta(minutes=90)
# Focused time, which is far less than time at a desk. Few people keep this up for days.
LONG_DAY = timedelta(hours=5)
# One hard day is a deadline. This many in a week is a way of working.
HARD_DAYS = 3

Verdict = Literal["steady", "hyperfocus", "running_down", "burnout"]


@dataclass(frozen=True)
class Strain:
    unbroken: timedelta
    today: timedelta
    energy: int | None
    # Days in the last week with both long focus and low energy.
    hard_days: int

    @property
    def verdict(self) -> Verdict:
        is_low = self.energy is not None and self.energy <= level.LOW
        if self.hard_days >= HARD_DAYS and (is_low or self.energy is None):
            return "burnout"
        if is_low and (self.unbroken >= LONG_RUN or self.today >= LONG_DAY):
            return "running_down"
        return "hyperfocus" if self.unbroken >= CEILING else "steady"


def measure(ctx: Context) -> Strain:
    frame, week_ago = ctx.frame, ctx.now - timedelta(days=7)
    seconds: Counter[date] = Counter()
    unrelieved = set()
    for period in state.since(ctx, week_ago):
        day, worked = frame.day_of(period.started_at), state.so_far(ctx, period)
        seconds[day] += int(worked.total_seconds())
        if period.started_at + worked - period.unbroken_since >= CEILING:
            unrelieved.add(day)
    long = unrelieved | {day for day, total in seconds.items() if total >= LONG_DAY.total_seconds()}
    reports = level.since(ctx, week_ago)
    low = {frame.day_of(each.at) for each in reports if each.level and each.level <= level.LOW}
    now = state.current(ctx)
    return Strain(
        unbroken=ctx.now - now.unbroken_since if now else timedelta(),
        today=timedelta(seconds=seconds[frame.today]),
        energy=level.current(ctx),
        hard_days=len(long & low),
    )
