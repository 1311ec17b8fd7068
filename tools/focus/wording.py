"""How periods, and times in the past, are put into words."""

from datetime import datetime, timedelta

from tools.context import Context
from tools.focus.tables import Period
from tools.reply import quote
from tools.when import clock, distance, length, stamp


def on(period: Period) -> str:
    """Follows "focus" or a length: " on “the essay”", or nothing if it has no title."""
    return f" on {quote(period.title)}" if period.title else ""


def minutes(span: timedelta) -> str:
    whole = round(span / timedelta(minutes=1))
    return length(timedelta(minutes=whole)) if whole > 0 else "under a minute"


def moment(ctx: Context, at: datetime) -> str:
    """ "9:40 am, 20 minutes ago", with its day if that isn't today."""
    frame = ctx.frame
    if abs(ctx.now - at) < timedelta(minutes=1):
        return f"{clock(at, frame)}, {'a moment ago' if at <= ctx.now else 'in a moment'}"
    if ctx.local(at).date() == frame.now.date():
        return f"{clock(at, frame)}, {distance(at, frame)}"
    return stamp(at, frame)


def which_focus(ctx: Context, period: Period) -> str:
    return f"Your focus{on(period)} was left running from {moment(ctx, period.started_at)}."
