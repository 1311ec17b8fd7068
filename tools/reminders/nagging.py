"""When a reminder that keeps on at the person rings again, and when it rests."""

from datetime import datetime, timedelta

from tools.context import Context
from tools.reminders.tables import Occurrence

# "Keep on at me", with no time: long enough to get up and do it unprompted.
FIRST_NAG = timedelta(minutes=10)
# Each gap is about half as long again, up to four hours: hard to sit out, yet only a
# handful of messages on the second day.
GAPS = tuple(timedelta(minutes=m) for m in (15, 25, 40, 60, 90, 135, 180, 240))


def next_nag(ctx: Context, turn: Occurrence) -> datetime:
    chosen = turn.reminder.nag_seconds
    gap = timedelta(seconds=chosen) if chosen else GAPS[min(turn.rings, len(GAPS)) - 1]
    return after_rest(ctx, ctx.now + gap)


def after_rest(ctx: Context, instant: datetime, *, nights: bool = True) -> datetime:
    """The first moment, from `instant` on, that is neither night nor the day after a crisis."""
    instant = max(instant, ctx.person.resting_until or instant)
    return ctx.after_quiet_hours(instant) if nights else instant
