"""Ending a period: for a break, for good, or after the fact."""

from datetime import timedelta

from tools import signals
from tools.breadcrumbs import trail
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.focus import periods, request, state
from tools.focus.operations.parking import hand_back
from tools.focus.results import Focus
from tools.focus.tables import Period
from tools.focus.wording import minutes, moment, on, which_focus
from tools.operation import Refusal, ask, operation
from tools.reply import quote
from tools.tasks.tables import Task

# A run this long may well have been forgotten for a while, so the read-back says how to fix it.
SURPRISINGLY_LONG = timedelta(hours=4)


@operation("focus.stop", writes=True, tool="tasks")
def stop(ctx: Context, when: str = "") -> Focus:
    """End the period now, or say when it really ended."""
    period = _meant(ctx, corrects=bool(when))
    if when:
        _end_earlier(ctx, period, when)
    elif period is state.current(ctx):
        periods.end(ctx, period, "stopped")
        ctx.say(f"Stopped: {minutes(period.length)}{on(period)}. {_send_off(ctx, period)}")
    elif period.ended_at:
        period.state, period.speaks_at = "stopped", None
        ctx.say(f"We'll leave it there: {minutes(period.length)}{on(period)}.")
    else:
        again = "It's stopped. To count it, when did it end? “About 6” or “no idea” will do."
        is_asked = ctx.floor.focus == [period.ref] and period.state == "unsure"
        ask(
            again if is_asked else f"{which_focus(ctx, period)} When did you really stop?",
            slot="when",
            expects="real_end",
            unanswered="That focus stays uncounted until you tell me when it stopped.",
        )
    ctx.did(f"stopping the focus{on(period)}")
    ctx.show(period.ref)
    choices = hand_back(ctx)
    if trail.still_open(ctx, periods.work_of(period)).task_id and not when:
        choices.append(
            Choice("Tick off the task", Call("task.done", {"which": f"task:{period.task_id}"}))
        )
    ctx.offer(*choices)
    return Focus.of(ctx, period)


@operation(
    "focus.pause",
    writes=True,
    intent="focus.stop",
    tool="tasks",
    mcp=False,
    withheld=("interrupted",),
)
def pause(ctx: Context, duration: str = "", interrupted: bool = False) -> Focus:
    """Take a break, or break off. With a length, say when it is over."""
    period = state.current(ctx) or periods.resting(ctx)
    if period is None:
        raise Refusal("No focus is running, so the break is all yours.")
    span = request.span(duration) if duration else None
    if duration and not (span and span <= periods.LONGEST_BREAK):
        raise Refusal(f"I can time a break of up to {minutes(periods.LONGEST_BREAK)}.")
    if period.state == "running":
        periods.end(ctx, period, "paused")
    period.state, period.speaks_at = "paused", ctx.now + span if span else None
    opening = "It happens. Paused" if interrupted else ctx.vary("Paused", "Break time", "Resting")
    back = "Say “back” when you are."
    if period.speaks_at:
        back = f"I'll call you back at {moment(ctx, period.speaks_at)}."
    ctx.say(f"{opening} after {minutes(period.length)}{on(period)}, with your place saved. {back}")
    ctx.did(f"the break{on(period)}")
    ctx.show(period.ref)
    return Focus.of(ctx, period)


@operation("focus.discard", writes=True, intent="focus.stop")
def discard(ctx: Context) -> Focus:
    """Leave a period that was left running out of the count."""
    period = _left_running(ctx)
    period.state, period.speaks_at = "uncounted", None
    ctx.say(f"No problem. That focus{on(period)} is closed, and I haven't counted it.")
    ctx.did(f"leaving out the focus{on(period)}")
    ctx.offer(*hand_back(ctx))
    return Focus.of(ctx, period)


@operation("focus.confirm", writes=True, intent="")
def confirm(ctx: Context) -> Focus:
    """A period that looked left running never stopped: count it all."""
    period = _left_running(ctx)
    if period.ends_at and period.ends_at <= ctx.now:
        periods.end(ctx, period, "stopped", period.ends_at)
        ctx.say(f"Counted in full: {minutes(period.length)}{on(period)}.")
    elif period is state.latest(ctx):
        periods.reopen(ctx, period)
        ctx.say(f"Still going, then: {minutes(ctx.now - period.started_at)}{on(period)} so far.")
    else:
        raise Refusal("Another focus has begun since. Tell me when that one stopped: “about 6”.")
    ctx.did(f"counting the focus{on(period)}")
    ctx.show(period.ref)
    return Focus.of(ctx, period)


def _meant(ctx: Context, *, corrects: bool) -> Period:
    """A time answers the open question first; a plain "stop" is for what runs now."""
    now, unsure, last = state.current(ctx), state.unsure(ctx), state.latest(ctx)
    if corrects:
        is_asked = unsure and (now is None or unsure.ref in ctx.floor.focus or unsure.speaks_at)
        recent = last if last and ctx.now - last.started_at < timedelta(days=1) else None
        period = (unsure if is_asked else None) or now or recent
    else:
        period = now or periods.resting(ctx) or (unsure if unsure is last else None)
    if period is None:
        raise Refusal("No focus is running, so nothing has changed.")
    return period


def _left_running(ctx: Context) -> Period:
    period = state.unsure(ctx)
    if period is None:
        raise Refusal("No focus is waiting for an answer, so nothing has changed.")
    return period


def _end_earlier(ctx: Context, period: Period, when: str) -> None:
    at = request.stop_time(when, period.started_at, ctx.frame)
    later = [each.started_at for each in state.since(ctx, period.started_at) if each.id > period.id]
    if at is None or not period.started_at - timedelta(minutes=1) <= at <= min([ctx.now, *later]):
        ask(
            f"I can't fit {quote(when)} to a focus that began at "
            f"{moment(ctx, period.started_at)}. When did it stop?",
            slot="when",
            expects="real_end",
            unanswered="I've left that focus as it was.",
        )
    periods.end(ctx, period, "stopped", at)
    ctx.say(f"Counted: {minutes(period.length)}{on(period)}, ending {moment(ctx, at)}.")


def _send_off(ctx: Context, period: Period) -> str:
    if period.length >= SURPRISINGLY_LONG:
        return "If it ended sooner, tell me: “stopped at 4”."
    return ctx.vary("That counts.", "Your place is saved.", "Good run, whatever its size.")


@signals.closed.listen
def _end_with_its_task(ctx: Context, thing: Ref) -> None:
    period = state.current(ctx) or periods.resting(ctx)
    if thing.kind != "task" or period is None:
        return
    task = ctx.session.get_one(Task, thing.id)
    if not periods.work_of(period).is_same(trail.Work(task.title, task.id)):
        return
    # The task may have joined the list after the period began.
    period.task_id = task.id
    if period.state == "running":
        periods.end(ctx, period, "stopped")
        ctx.footnote(f"Your focus ends with it, after {minutes(period.length)}.")
    period.state, period.speaks_at = "stopped", None
    if choices := hand_back(ctx):
        ctx.offer(*choices)
