"""What a running period says by itself: its bell, check-ins, and the one nudge at the ceiling."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func, select

from tools.attention.nudge import Nudge, Topic, flow, rule, topic
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.focus import periods, state, strain
from tools.focus.operations import parking
from tools.focus.tables import Period
from tools.focus.wording import minutes, on, which_focus
from tools.watch import WATCHES, Notice, Watch
from tools.when import on_day

# Body doubling needs no replies, but after this many check-ins the room is probably empty.
UNANSWERED_CHECKS = 4

_BREAK = Choice("Take a break", Call("focus.pause"))
_STOP = Choice("Stop here", Call("focus.stop"))
_CHECK_INS = (
    "Still here with you. {time}{on} so far.",
    "{time}{on}. If you've drifted, this is an easy place to drift back.",
    "Checking in: {time}{on}. No need to answer.",
    "That's {time}{on}. I'm keeping you company.",
)

LONG_RUN = topic(
    Topic("hyperfocus", "long runs of focus", "momentum", ("focus.pause", "focus.stop"), priority=2)
)
BURNOUT = topic(Topic("burnout", "burnout", "momentum", ("energy.log", "focus.stop"), priority=3))


def due(ctx: Context) -> list[Notice]:
    notices = _look_at(ctx, period) if (period := state.running(ctx)) else []
    for each in ctx.session.scalars(select(Period).where(Period.speaks_at <= ctx.now)).all():
        if each.state == "running":
            notices += _check_in(ctx, each)
        else:
            notices.append(_question(ctx, each) if each.state == "unsure" else _break_over(each))
            each.speaks_at = None
    return notices


def _look_at(ctx: Context, period: Period) -> list[Notice]:
    if state.slept_through(ctx, period):
        periods.doubt(ctx, period, ask_at=None)
        return [] if _was_asked(ctx) else [_question_on_waking(ctx, period)]
    if period.ends_at and period.ends_at <= ctx.now:
        return [_bell(ctx, period, period.ends_at)]
    if state.current(ctx) is None:
        periods.doubt(ctx, period, ask_at=_after_quiet_hours(ctx))
    elif abs(ctx.now - state.last_beat(ctx)) >= state.PULSE:
        periods.beat(ctx)
    return []


def _was_asked(ctx: Context) -> bool:
    """They said "stop" before a tick had seen the sleep, and the reply put the question."""
    asked = (q.asked_at for q in ctx.floor.questions if q.call.op == "focus.stop")
    return any(at >= state.last_beat(ctx) for at in asked)


def _after_quiet_hours(ctx: Context) -> datetime:
    frame, until = ctx.frame, ctx.quiet_hours.end
    if not ctx.quiet_hours.hold(frame.now.time()):
        return ctx.now
    day = frame.now.date() + timedelta(days=frame.now.time() >= until)
    return max(on_day(day, until, frame).astimezone(UTC), ctx.now)


def _question(ctx: Context, period: Period) -> Notice:
    summary = f"the question of when your focus{on(period)} really stopped (“about 6” will do)"
    return _asking(ctx, period, ctx.now, summary)


def _question_on_waking(ctx: Context, period: Period) -> Notice:
    """Dated from the start, so that it joins the digest of all else that came due in the sleep."""
    summary = f"your focus{on(period)} (when did you really stop? “About 6” will do)"
    return _asking(ctx, period, period.started_at, summary)


def _asking(ctx: Context, period: Period, due_at: datetime, summary: str) -> Notice:
    ran_out = period.ends_at is not None and period.ends_at <= ctx.now
    return Notice(
        subject=period.ref,
        due_at=due_at,
        text=f"{which_focus(ctx, period)} I haven't counted it yet. When did you really stop?",
        summary=summary,
        glance="When did your focus stop?",
        choices=[
            Choice("It ran to the end" if ran_out else "Still going", Call("focus.confirm")),
            Choice("Don't count it", Call("focus.discard")),
        ],
    )


def _bell(ctx: Context, period: Period, at: datetime) -> Notice:
    periods.end(ctx, period, "rang", at)
    opening = ("Time's up:", "That's the bell:", "You've done your")[period.id % 3]
    parked = parking.collect(ctx)
    choices = [_BREAK, Choice("Keep going", Call("focus.extend")), _STOP]
    return Notice(
        subject=period.ref,
        due_at=at,
        text=f"{opening} {minutes(period.length)}{on(period)}.\n{parked}".strip(),
        summary=f"the end of your focus{on(period)}"
        + (" (say “parked” for the thoughts you put aside)" if parked else ""),
        glance="Your focus time is up",
        choices=[*choices, parking.TO_THE_LIST] if parked else choices,
    )


def _break_over(period: Period) -> Notice:
    assert period.speaks_at is not None
    opening = ("That's the break.", "Break's over, if you're ready.", "Time to drift back.")
    return Notice(
        subject=period.ref,
        due_at=period.speaks_at,
        text=f"{opening[period.id % 3]} Say “back” to pick up your focus{on(period)}.",
        summary="the end of your break",
        glance="Your break is over",
        choices=[Choice("Back", Call("focus.resume")), _STOP],
    )


def _check_in(ctx: Context, period: Period) -> list[Notice]:
    assert period.speaks_at is not None and period.check_minutes
    every, worked = timedelta(minutes=period.check_minutes), ctx.now - period.started_at
    is_stale = ctx.now - period.speaks_at > every / 2
    periods.check_every(ctx, period, period.check_minutes)
    silent = (ctx.now - state.last_word_at(ctx, period)) // every
    bell_is_near = period.ends_at is not None and period.ends_at - ctx.now < every / 3
    if is_stale or bell_is_near or silent > UNANSWERED_CHECKS or ctx.person.is_resting(ctx.now):
        return []
    wording = _CHECK_INS[(period.id + worked // every) % len(_CHECK_INS)]
    if silent == UNANSWERED_CHECKS:
        wording = "{time}{on}. I'll sit quietly now, and check in again once you say something."
    text = wording.format(time=minutes(worked), on=on(period))
    choices = [Choice("Still on it", Call("focus.resume")), _BREAK, _STOP]
    return [Notice(period.ref, ctx.now, text, f"a check-in{on(period)}", "Checking in", choices)]


def next_due(ctx: Context) -> datetime | None:
    times = [ctx.session.scalar(select(func.min(Period.speaks_at)))]
    if period := state.running(ctx):
        times += [period.ends_at, state.last_beat(ctx) + state.PULSE]
    return min(filter(None, times), default=None)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    period = ctx.session.get(Period, subject.id)
    if period is None or period.state in ("stopped", "uncounted"):
        return False
    return period.state == "unsure" or period is state.latest(ctx)


def asks_when_it_stopped(ctx: Context, subject: Ref) -> bool:
    return ctx.session.get_one(Period, subject.id).state == "unsure"


def why_over(ctx: Context, subject: Ref, _occasion: int | None) -> str | None:
    return None if still_wanted(ctx, subject) else "That stretch of focus is over"


WATCHES["focus"] = Watch(
    due, next_due, still_wanted, is_timeless=asks_when_it_stopped, why_over=why_over
)


@flow
def protected_until(ctx: Context) -> datetime | None:
    period = state.current(ctx)
    if period is None:
        return None
    ceiling = period.unbroken_since + strain.CEILING
    until = min(ceiling, period.ends_at or ceiling)
    return until if until > ctx.now else None


@rule
def at_the_ceiling(ctx: Context) -> list[Nudge]:
    period = state.current(ctx)
    if period is None or ctx.now - period.unbroken_since < strain.CEILING:
        return []
    found = strain.measure(ctx)
    run = minutes(found.unbroken) + (
        on(period) if period.started_at == period.unbroken_since else ""
    )
    wordings = (
        f"That's {run} without a break. It's a good run, and your place is safe with me.",
        f"{run}, unbroken. Five minutes on your feet won't lose it.",
        f"You've been deep in it for {run}. I'll hold the thread while you stretch.",
    )
    if found.verdict != "hyperfocus":
        wordings = (
            f"That's {run} without a break, on low energy. This is a good place for a real rest.",
            f"{run}, unbroken, and your energy has been low. Stopping here would count as a win.",
            f"You've run for {run} on not much fuel. It will keep while you rest properly.",
        )
    occasion = period.unbroken_since.isoformat()
    return [Nudge(LONG_RUN, occasion, wordings, choices=[_BREAK, _STOP], about=period.ref)]


@rule
def after_hard_days(ctx: Context) -> list[Nudge]:
    if state.current(ctx) or not state.since(ctx, ctx.now - timedelta(days=1)):
        return []
    if strain.measure(ctx).verdict != "burnout":
        return []
    wordings = (
        "Long runs and low energy have come together several times this week. "
        "A light day would be well spent.",
        "You've put in long hours on a low battery lately. That is how burnout tends to start, "
        "so rest counts as work now.",
        "This week has had a lot of focus and not much fuel. Doing less for a day is allowed.",
    )
    # By the fortnight, so that one hard spell is seldom remarked on twice.
    return [Nudge(BURNOUT, str(ctx.frame.today.toordinal() // 14), wordings)]
