"""What other features may know about focus: what is running, and what has been worked."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from memory.messages import PERSON, Message
from tools.context import Context
from tools.focus.tables import Period, Pulse
from tools.signals import Signal

# Twice the ceiling on flow. With no word for this long, they have more likely left than not.
LONGEST_SILENCE = timedelta(hours=6)
# Across the turn of their day, this much silence is a night's sleep.
NIGHT_SILENCE = timedelta(hours=4)
# How often a tick notes that the machine is awake while a period runs.
PULSE = timedelta(minutes=10)
# A lid may be shut through a pomodoro of washing up. For longer than this, it was a sleep.
SLEEP = timedelta(hours=1)
# The question of when a period stopped can be answered after a weekend, and no later.
ANSWERABLE_FOR = timedelta(days=4)

# A period has ended, at a time that is known. It is sent again if that time is corrected.
worked: Signal[Period] = Signal()
# A period that had ended is running again.
reopened: Signal[Period] = Signal()

# A sentence for the read-back of a period that starts or goes on, or "".
Remark = Callable[[Context, Period], str]
REMARKS: list[Remark] = []

# Built once, since a tick asks several times.
_RUNNING = select(Period).filter_by(state="running").limit(1)


def remark(make: Remark) -> Remark:
    REMARKS.append(make)
    return make


def current(ctx: Context) -> Period | None:
    """The period that they are in now. One that was left running over a sleep or a night is not."""
    period = running(ctx)
    if period is None or slept_through(ctx, period) or ctx.now >= abandoned_at(ctx, period):
        return None
    return period


def time_spent(ctx: Context, task_id: int) -> timedelta:
    """All the focus that a task has had, up to now."""
    periods = ctx.session.scalars(select(Period).filter_by(task_id=task_id))
    return sum((so_far(ctx, period) for period in periods), timedelta())


def so_far(ctx: Context, period: Period) -> timedelta:
    if period.state == "running" and period is current(ctx):
        return max(min(ctx.now, period.ends_at or ctx.now) - period.started_at, timedelta())
    return period.length


def since(ctx: Context, start: datetime) -> list[Period]:
    query = select(Period).where(Period.started_at >= start).order_by(Period.started_at, Period.id)
    return list(ctx.session.scalars(query))


def running(ctx: Context) -> Period | None:
    """The period that nothing has ended, whether or not they are still at it."""
    return ctx.session.scalar(_RUNNING)


def latest(ctx: Context) -> Period | None:
    return ctx.session.scalar(select(Period).order_by(Period.id.desc()).limit(1))


def unsure(ctx: Context) -> Period | None:
    """The last period that was left running, while its real end may still be given."""
    if (period := running(ctx)) and period is not current(ctx):
        return period
    query = select(Period).filter_by(state="unsure").order_by(Period.id.desc()).limit(1)
    period = ctx.session.scalar(query)
    if period and (period is latest(ctx) or ctx.now - period.started_at < ANSWERABLE_FOR):
        return period
    return None


def last_word_at(ctx: Context, period: Period) -> datetime:
    """When they last spoke, or else when the period began."""
    query = select(Message.at).where(Message.at > period.started_at, Message.speaker == PERSON)
    return ctx.session.scalar(query.order_by(Message.at.desc()).limit(1)) or period.started_at


def last_beat(ctx: Context) -> datetime:
    pulse = ctx.session.get(Pulse, 1)
    return pulse.at if pulse else ctx.now


def slept_through(ctx: Context, period: Period) -> bool:
    """Whether the machine has slept, with more than the last minutes of the period to go."""
    beat = last_beat(ctx)
    return ctx.now - beat > SLEEP and not (period.ends_at and period.ends_at <= beat + PULSE)


def abandoned_at(ctx: Context, period: Period) -> datetime:
    """When, with no further word, a running period stops being believed."""
    frame, heard = ctx.frame, last_word_at(ctx, period)
    morning = ctx.start_of(frame.day_of(heard) + timedelta(days=1))
    silent = min(heard + LONGEST_SILENCE, max(morning.astimezone(UTC), heard + NIGHT_SILENCE))
    # A timed period is believed for as long as they said that it would run.
    return max(silent, period.ends_at + SLEEP) if period.ends_at else silent
