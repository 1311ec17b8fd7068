"""How reachable the person is. Other features read this, so it imports none of them."""

from datetime import datetime, timedelta

from tools.attention.tables import Presence, Wishes
from tools.context import Context

# A long weekend without a word is ordinary. Past it, more messages only build a wall.
SILENCE = timedelta(days=3)


def wishes(ctx: Context) -> Wishes:
    return ctx.only(Wishes)


def presence(ctx: Context) -> Presence:
    return ctx.only(Presence)


def silent_for(ctx: Context) -> timedelta:
    """The time since the person's last message. During a turn, since the one before it."""
    return ctx.now - (presence(ctx).heard_at or ctx.now)


def has_gone_silent(ctx: Context) -> bool:
    return silent_for(ctx) >= SILENCE


def is_bad_week(ctx: Context) -> bool:
    return _holds(ctx, wishes(ctx).bad_week_until)


def wants_quiet(ctx: Context) -> bool:
    return _holds(ctx, wishes(ctx).quiet_until) or presenting_until(ctx) is not None


def presenting_until(ctx: Context) -> datetime | None:
    until = wishes(ctx).presenting_until
    return until if _holds(ctx, until) else None


def was_down_since(ctx: Context, instant: datetime) -> bool:
    """Whether Pattern has been stopped or asleep at some point since then."""
    back_up_at = presence(ctx).back_up_at
    return back_up_at is not None and back_up_at > instant


def note_back_up(ctx: Context) -> None:
    here = presence(ctx)
    if here.heard_at:
        here.back_up_at = ctx.now


def note_pause(ctx: Context) -> None:
    """Something that they asked for has paused in the silence, which sleeptime tells them once."""
    here = presence(ctx)
    if here.paused_at is None:
        here.paused_at = here.sleeptime_at = ctx.now


def _holds(ctx: Context, until: datetime | None) -> bool:
    return until is not None and ctx.now < until
