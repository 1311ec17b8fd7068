"""Keeping routines, and going through one a step at a time."""

import re
from dataclasses import dataclass
from datetime import datetime

from tools import executor
from tools.attention.state import is_bad_week
from tools.calls import Call, Choice
from tools.care.needs import need_in
from tools.care.tables import CareEntry
from tools.context import Context
from tools.energy import level
from tools.meds import record
from tools.meds.mention import Mention
from tools.operation import Refusal, ask, operation
from tools.reminders.medication import is_dose, names_in
from tools.reply import brief, count, quote, series
from tools.routines import lookup
from tools.routines.tables import Routine, RoutineRun
from tools.words import gist

# More than this is a day, not a routine.
MAX_STEPS = 30
# With no low-energy version of their own: this many steps, and any dose.
LOW_STEPS = 2

_BETWEEN_STEPS = re.compile(r"\s*(?:[,;\n>→]|\bthen\b)\s*(?:and\s+)?(?:then\s+)?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s*")


@dataclass(frozen=True)
class Steps:
    name: str
    steps: list[str]


@dataclass(frozen=True)
class Place:
    name: str
    # None once the routine is over.
    step: str | None


def _routine(ctx: Context, name: str, call: Call) -> Routine:
    known = lookup.everything(ctx)
    if routine := known.get(lookup.name_in(name)):
        return routine
    choices = [Choice(each.capitalize(), call.having(name=each)) for each in known]
    missing = f"I have no {quote(name)} routine. " if name else ""
    raise Refusal(f"{missing}Which routine do you mean?", *choices[:5])


def _split(text: str) -> list[str]:
    parts = _BETWEEN_STEPS.split(text)
    parts = re.split(r"\s+and\s+", text) if len(parts) == 1 else parts
    return [step for part in parts if (step := brief(_BULLET.sub("", part).strip(" .-")))]


@operation("routine.set", writes=True)
def set_steps(ctx: Context, name: str, steps: str = "", low: bool = False) -> Steps:
    """Keep a routine, or with `low` its low-energy version. Commas or lines part the steps."""
    name = lookup.name_in(name)
    listed = _split(steps) or ask(
        "What are its steps, in order? Commas between them are enough.",
        slot="steps",
        unanswered=f"Your {name} routine hasn't changed.",
    )
    if not name or len(listed) > MAX_STEPS:
        raise Refusal(f"A routine needs a name and at most {MAX_STEPS} steps, so nothing is kept.")
    routine = lookup.everything(ctx).get(name) or Routine(name=name, steps=listed, low_steps=[])
    if low:
        routine.low_steps = listed
    else:
        # The starter's short version is of steps that are no longer theirs.
        routine.steps, routine.low_steps = listed, routine.low_steps if routine.id else []
    ctx.save(routine)
    title = f"{'low-energy ' * low}{name} routine"
    ctx.say(f"Your {title}: {', '.join(listed)}.\nSay “{title}” and I'll give you one at a time.")
    ctx.did(f"the change to your {title}")
    return Steps(name, listed)


@operation("routine.add_step", writes=True)
def add_step(ctx: Context, step: str, name: str = "") -> Steps:
    """Add a step at the end of a routine."""
    routine = _routine(ctx, name, Call("routine.add_step", {"step": step}))
    routine.steps = [*routine.steps, *_split(step)][:MAX_STEPS]
    return _changed(ctx, routine)


@operation("routine.drop_step", writes=True)
def drop_step(ctx: Context, step: str, name: str = "") -> Steps:
    """Take a step out of a routine."""
    routine = _routine(ctx, name, Call("routine.drop_step", {"step": step}))
    meant = [each for each in routine.steps if gist(step) and gist(step) <= gist(each)]
    if len(meant) != 1 or len(routine.steps) == 1:
        steps = ", ".join(routine.steps)
        raise Refusal(f"I can't take {quote(step)} out, so nothing has changed. It has: {steps}.")
    routine.steps = [each for each in routine.steps if each not in meant]
    routine.low_steps = [each for each in routine.low_steps if each not in meant]
    return _changed(ctx, routine)


def _changed(ctx: Context, routine: Routine) -> Steps:
    ctx.save(routine)
    ctx.say(f"Your {routine.name} routine is now: {', '.join(routine.steps)}.")
    ctx.did(f"the change to your {routine.name} routine")
    return Steps(routine.name, routine.steps)


@operation("routine.remove", writes=True)
def remove(ctx: Context, name: str) -> Steps:
    """Remove a routine of the person's own."""
    routine = _routine(ctx, name, Call("routine.remove"))
    if routine.id is None:
        raise Refusal("That one is only a starter, and it never speaks unless you ask for it.")
    ctx.session.delete(routine)
    ctx.say(f"Your {routine.name} routine is removed. “Undo” brings it back.")
    ctx.did(f"removing your {routine.name} routine")
    return Steps(routine.name, [])


@dataclass(frozen=True)
class Routines:
    routines: list[Steps]


@operation("routine.list")
def list_all(ctx: Context, name: str = "") -> Routines:
    """The steps of one routine, or of each."""
    every = list(lookup.everything(ctx).values())
    shown = [_routine(ctx, name, Call("routine.list"))] if name else every
    for routine in shown:
        ctx.say(f"{routine.name.capitalize()}: {', '.join(routine.steps)}.")
    if name:
        ctx.say(f"On low energy: {', '.join(_low_version(shown[0]))}.")
    return Routines([Steps(routine.name, routine.steps) for routine in shown])


def _low_version(routine: Routine) -> list[str]:
    """A dose is never among what is left out."""
    short = routine.low_steps or routine.steps[:LOW_STEPS]
    has_dose = bool(routine.low_steps) and any(map(is_dose, short))
    return short + [s for s in routine.steps if is_dose(s) and s not in short and not has_dose]


@operation("routine.start", writes=True, tool="health", mcp=False)
def start(ctx: Context, name: str = "", low: bool | None = None) -> Place:
    """Begin a routine. Unless `low` is given, the person's energy chooses the version."""
    routine = _routine(ctx, name, Call("routine.start", {"low": low}))
    is_drained = (level.current(ctx) or level.HIGH) <= level.LOW or is_bad_week(ctx)
    steps = _low_version(routine) if low or (low is None and is_drained) else routine.steps
    run = ctx.save(RoutineRun(name=routine.name, ahead=steps, behind=[], moved_at=ctx.now))
    version = "" if steps == routine.steps else ", the low-energy version"
    ctx.say(
        f"{routine.name.capitalize()} routine{version}: {count(len(steps), 'step')}, one at a time."
    )
    ctx.did(f"starting your {routine.name} routine")
    return _show(ctx, run, "First")


def _run(ctx: Context) -> RoutineRun:
    if run := lookup.under_way(ctx):
        return run
    raise Refusal("No routine is under way. Say “morning routine” to start one.")


@operation("routine.next", writes=True)
def advance(ctx: Context, outcome: str = "done", in_view: bool = True) -> Place:
    """Move on from the current step: it was "done", "skipped", or only "passed" with "next"."""
    run = _run(ctx)
    if not in_view:
        yes = Choice("Yes", Call("routine.next", {"outcome": outcome}), affirms=True)
        raise Refusal(f"Do you mean the step {quote(run.ahead[0])}?", yes, Choice("No"))
    step, *run.ahead = run.ahead
    shown_at, run.moved_at = run.moved_at, ctx.now
    if outcome != "skipped":
        run.behind = [*run.behind, step]
        _log(ctx, step, shown_at, said_done=outcome == "done")
    ctx.did(f"moving on from {quote(step)}")
    opening = "Skipped." if outcome == "skipped" else ctx.vary("Good.", "That's one.", "Lovely.")
    if run.ahead:
        return _show(ctx, run, f"{opening} {'Next' if run.ahead[1:] else 'Last one'}")
    cheer = ctx.vary(" Small care counts.", " That's you looked after.") if run.behind else ""
    ctx.say(f"That's the end of your {run.name} routine.{cheer}")
    return Place(run.name, None)


def _log(ctx: Context, step: str, shown_at: datetime, *, said_done: bool) -> None:
    if is_dose(step) and record.taken(ctx, Mention(tuple(names_in(step))), shown_at, ctx.now):
        return
    if is_dose(step) and said_done:
        which = series(names_in(step)) or "meds"
        executor.attempt(ctx, Call("care.log", {"need": "dose", "which": which}))
    elif is_dose(step):
        ctx.footnote("I haven't logged a dose; “took my meds” does that.")
    elif need := need_in(step):
        ctx.save(CareEntry(need=need, at=ctx.now, detail=""))


@operation("routine.lighten", writes=True)
def lighten(ctx: Context) -> Place:
    """Go on with the low-energy version of the routine that is under way."""
    run = _run(ctx)
    routine = _routine(ctx, run.name, Call("routine.start", {"low": True}))
    run.ahead = [step for step in _low_version(routine) if step not in run.behind]
    run.moved_at = ctx.now
    ctx.did("the switch to the low-energy version")
    if run.ahead:
        return _show(ctx, run, f"Scaled down to {count(len(run.ahead), 'step')}. Now")
    ctx.say("You've already done all of the low-energy version. That's enough for today.")
    return Place(run.name, None)


@operation("routine.resume")
def resume(ctx: Context) -> Place:
    """The step that the person had reached."""
    return _show(ctx, _run(ctx), "You were at")


@operation("routine.stop", writes=True)
def stop(ctx: Context) -> Place:
    """End the routine where it is."""
    run = _run(ctx)
    run.ahead = []
    ctx.say(f"Stopped your {run.name} routine.{' What you did counts.' * bool(run.behind)}")
    ctx.did(f"stopping your {run.name} routine")
    return Place(run.name, None)


def _show(ctx: Context, run: RoutineRun, opening: str) -> Place:
    step, frame = run.ahead[0], ctx.frame
    ctx.say(f"{opening}: {step}.")
    if is_dose(step):
        today = ctx.start_of(frame.today)
        if doses := record.taken(ctx, Mention(tuple(names_in(step))), today, ctx.now):
            ctx.say(f"Before you do, I already have: {record.described(ctx, doses[-1])}.")
    ctx.show(run.ref)
    routine = lookup.everything(ctx).get(run.name)
    can_shrink = routine is not None and not set(run.ahead) <= set(_low_version(routine))
    ctx.offer(
        Choice("Done", Call("routine.next")),
        Choice("Skip", Call("routine.next", {"outcome": "skipped"})),
        *([Choice("Low energy", Call("routine.lighten"))] if can_shrink else []),
        Choice("Stop", Call("routine.stop")),
    )
    return Place(run.name, step)
