"""Starting a period, switching it to something else, coming back to it, and making it longer."""

from datetime import datetime, timedelta

from tools.breadcrumbs import related, trail
from tools.calls import Call, Choice
from tools.context import Context
from tools.focus import periods, request, state
from tools.focus.results import Focus
from tools.focus.tables import Period
from tools.focus.wording import minutes, moment, on
from tools.operation import Refusal, operation
from tools.reply import quote
from tools.steps import walk
from tools.steps.state import current_step
from tools.tasks.tables import Task

# Past a working day, a length is a slip of the thumb, or a time that was read as tomorrow's.
LONGEST_PERIOD = timedelta(hours=12)
# "Keep going" this soon after the bell means that they never stopped.
STILL_AT_IT = timedelta(minutes=15)


@operation("focus.start", writes=True, tool="tasks")
def start(ctx: Context, what: str = "", duration: str = "", company: bool = False) -> Focus:
    """Begin a focus period, and end any other. `what` may hold its length and its check-ins."""
    asked = request.parse(what, ctx.frame)
    ends_at = asked.ends_at or (ctx.now + _length(duration) if duration else None)
    _check_end(ctx, ends_at)
    every = request.USUAL_CHECK if company and asked.check_every is None else asked.check_every
    checks = None if every is None else _whole_minutes(every)
    work, now = trail.named(ctx, asked.title), state.current(ctx)
    if now and (not work.title or not now.title or work.is_same(periods.work_of(now))):
        return _amend(ctx, now, work, ends_at, checks)
    if now:
        periods.end(ctx, now, "stopped")
        ctx.say(f"{minutes(now.length).capitalize()}{on(now)}, and your place there is saved.")
        checks = now.check_minutes if checks is None else checks
    elif left := state.running(ctx):
        periods.doubt(ctx, left, ask_at=ctx.now)
    way_back = trail.way_back(ctx, work)
    rounds = _whole_minutes(ends_at - ctx.now) if ends_at else None
    period = periods.begin(ctx, work, ends_at=ends_at, check_minutes=checks, round_minutes=rounds)
    opening = "Switched to" if now else ctx.vary("Focusing on", "Heads down on", "Rolling on")
    subject = f"{opening} {quote(work.title)}" if work.title else "Focus is on"
    ctx.say(f"{subject}{_terms(ctx, period)}")
    if way_back:
        ctx.say(way_back)
    # A switch back to old work has filled its three lines already.
    has_note = not (now and way_back) and related.volunteer(ctx, work.title)
    if not (way_back or has_note) and ctx.floor.first_time("focus"):
        ctx.footnote("Say “park: …” for a stray thought, “break” for a rest, or “stop focus”.")
    _show_step(ctx, period)
    return _started(ctx, period, "starting the focus")


@operation("focus.resume", writes=True, intent="focus.start")
def resume(ctx: Context) -> Focus:
    """Go back to the last period's work, after a break or its bell."""
    if now := state.current(ctx):
        ctx.say(f"Still with you{on(now)}: {minutes(state.so_far(ctx, now))} so far.")
        place = trail.follow(ctx, periods.work_of(now)).place
        if place and place.at >= now.started_at:
            ctx.say(f"Your marker: {quote(place.text)}.")
        ctx.show(now.ref)
        return Focus.of(ctx, now)
    last = state.latest(ctx)
    if last is None:
        raise Refusal("There's no focus to go back to yet. “Focus on …” starts one.")
    if last.state == "running":
        periods.doubt(ctx, last, ask_at=ctx.now)
    was_away = last.ended_at is None or ctx.now - last.ended_at >= periods.REAL_BREAK
    way_back = trail.way_back(ctx, periods.work_of(last)) if was_away else ""
    left = _time_to_give(last) if periods.resting(ctx) else None
    period = _again(ctx, last, ctx.now + left if left else None)
    ctx.say(
        f"{ctx.vary('Back', 'Rolling again', 'Underway again')}{on(period)}{_terms(ctx, period)}"
    )
    if way_back:
        ctx.say(way_back)
        _show_step(ctx, period)
    return _started(ctx, period, "going back to the focus")


@operation("focus.extend", writes=True, intent="focus.start")
def extend(ctx: Context, duration: str = "") -> Focus:
    """Keep going: for this much longer, or with no set end."""
    period = state.current(ctx) or periods.resting(ctx)
    if period is None:
        raise Refusal("No focus is running.", Choice("Start one", Call("focus.start")))
    since = period.ends_at if period.state == "running" and period.ends_at else ctx.now
    ends_at = since + _length(duration) if duration else None
    _check_end(ctx, ends_at)
    if period.state == "rang" and period.ended_at and ctx.now - period.ended_at <= STILL_AT_IT:
        periods.reopen(ctx, period)
    elif period.state != "running":
        period = _again(ctx, period, ends_at)
    period.ends_at = ends_at
    ctx.say(f"Keeping going{on(period)}{_terms(ctx, period)}")
    return _started(ctx, period, "the extra time")


@operation("focus.check_ins", writes=True, intent="")
def check_ins(ctx: Context, every: str = "") -> Focus:
    """Check in this often during the running period. With no length, stop checking in."""
    now = state.current(ctx)
    if now is None:
        raise Refusal("No focus is running, so there are no check-ins.")
    periods.check_every(ctx, now, _whole_minutes(_length(every)) if every else None)
    off = "No more check-ins in this focus. “Check in on me” brings them back."
    ctx.say(_checking(now).strip() or off)
    return _started(ctx, now, "the change to the check-ins")


def _again(ctx: Context, last: Period, ends_at: datetime | None) -> Period:
    work = trail.still_open(ctx, periods.work_of(last))
    return periods.begin(
        ctx,
        work,
        ends_at=ends_at,
        check_minutes=last.check_minutes,
        round_minutes=last.round_minutes,
    )


def _amend(
    ctx: Context, now: Period, work: trail.Work, ends_at: datetime | None, checks: int | None
) -> Focus:
    """Asked for again, a period keeps its time and takes on whatever is new."""
    if work.title and not now.title:
        now.title, now.task_id = work.title, work.task_id
    now.ends_at = ends_at or now.ends_at
    if checks is not None:
        periods.check_every(ctx, now, checks)
    worked = state.so_far(ctx, now)
    so_far = f" ({minutes(worked)} so far)" if worked >= timedelta(minutes=1) else ""
    ctx.say(f"Still focusing{on(now)}{so_far}{_terms(ctx, now)}")
    return _started(ctx, now, "the change to the focus")


def _show_step(ctx: Context, period: Period) -> None:
    """The reply has named the next step, so "done" is about that and leaves the period running."""
    if period.task_id and current_step(ctx, period.task_id):
        ctx.show(walk.ref_of(ctx.session.get_one(Task, period.task_id)))


def _started(ctx: Context, period: Period, deed: str) -> Focus:
    ctx.did(f"{deed}{on(period)}")
    ctx.show(period.ref)
    return Focus.of(ctx, period)


def _terms(ctx: Context, period: Period) -> str:
    until = f" until {moment(ctx, period.ends_at)}" if period.ends_at else ", with no set end"
    remarks = (remark(ctx, period) for remark in state.REMARKS)
    return " ".join(filter(None, [f"{until}.{_checking(period)}", *remarks]))


def _checking(period: Period) -> str:
    if not period.check_minutes:
        return ""
    return f" I'm here, and will check in every {minutes(timedelta(minutes=period.check_minutes))}."


def _time_to_give(last: Period) -> timedelta | None:
    """What a break cut short, or after the bell another round of the same length."""
    if last.ends_at is None or last.ended_at is None:
        return None
    left = last.ends_at - last.ended_at
    return left if left >= timedelta(minutes=1) else timedelta(minutes=last.round_minutes or 0)


def _length(text: str) -> timedelta:
    if span := request.span(text):
        return min(span, LONGEST_PERIOD * 2)
    raise Refusal(f"I can't read {quote(text)} as a length of time, so nothing has changed.")


def _whole_minutes(every: timedelta) -> int:
    return max(1, round(min(every, LONGEST_PERIOD) / timedelta(minutes=1))) if every else 0


def _check_end(ctx: Context, ends_at: datetime | None) -> None:
    if ends_at and not ctx.now < ends_at <= ctx.now + LONGEST_PERIOD:
        raise Refusal(
            f"A timed focus ends within {minutes(LONGEST_PERIOD)} from now, so nothing has "
            "changed. Give me a shorter time, or none."
        )
