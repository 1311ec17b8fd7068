"""Beginning and ending a period, and what follows from each."""

from datetime import datetime, timedelta

from tools.breadcrumbs import trail
from tools.context import Context
from tools.focus import state
from tools.focus.tables import Period, Pulse, State

# The short break of the pomodoro method. Anything shorter doesn't get a person out of the chair.
REAL_BREAK = timedelta(minutes=5)
# A break that has lasted this long was the end of the work, and "back" is only a greeting.
LONGEST_BREAK = timedelta(hours=4)


def begin(
    ctx: Context,
    work: trail.Work,
    *,
    ends_at: datetime | None,
    check_minutes: int | None,
    round_minutes: int | None,
) -> Period:
    unbroken_since = ctx.now
    if (last := state.latest(ctx)) and last.ended_at:
        if ctx.now - last.ended_at < REAL_BREAK:
            unbroken_since = min(last.unbroken_since, ctx.now)
        last.speaks_at = None
    period = Period(
        title=work.title,
        task_id=work.task_id,
        state="running",
        started_at=ctx.now,
        unbroken_since=unbroken_since,
        ends_at=ends_at,
        round_minutes=round_minutes,
    )
    check_every(ctx, period, check_minutes)
    beat(ctx)
    return ctx.save(period)


def reopen(ctx: Context, period: Period) -> None:
    """It turns out that they never stopped."""
    period.state, period.ended_at = "running", None
    check_every(ctx, period, period.check_minutes)
    beat(ctx)
    state.reopened.send(ctx, period)


def check_every(ctx: Context, period: Period, minutes: int | None) -> None:
    period.check_minutes = minutes or None
    period.speaks_at = ctx.now + timedelta(minutes=minutes) if minutes else None


def end(ctx: Context, period: Period, how: State, at: datetime | None = None) -> None:
    """Count the period, and leave a breadcrumb."""
    period.ended_at = max(at or min(ctx.now, period.ends_at or ctx.now), period.started_at)
    period.state, period.speaks_at = how, None
    # A corrected end moves the breadcrumb with it.
    later = [each.started_at for each in state.since(ctx, period.started_at) if each.id > period.id]
    trail.sweep(ctx, work_of(period), period.started_at, min([ctx.now, *later]))
    trail.leave(ctx, work_of(period), period.started_at, period.ended_at)
    state.worked.send(ctx, period)


def doubt(ctx: Context, period: Period, ask_at: datetime | None) -> None:
    """Stop the clock without counting anything."""
    period.state, period.speaks_at = "unsure", ask_at
    trail.leave(ctx, work_of(period), period.started_at, state.last_word_at(ctx, period))


def resting(ctx: Context) -> Period | None:
    """The period that a break or its own bell ended, while "back" would still mean it."""
    last = state.latest(ctx)
    if last and last.ended_at and last.state in ("paused", "rang"):
        return last if ctx.now - last.ended_at < LONGEST_BREAK else None
    return None


def work_of(period: Period) -> trail.Work:
    return trail.Work(period.title, period.task_id)


def beat(ctx: Context) -> None:
    ctx.session.merge(Pulse(id=1, at=ctx.now))
