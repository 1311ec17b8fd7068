"""Questions about focus: how long it has been, and whether it is too much."""

from dataclasses import dataclass
from datetime import timedelta

from tools.context import Context
from tools.energy import level
from tools.focus import periods, state, strain
from tools.focus.results import Focus
from tools.focus.wording import minutes, moment, on, which_focus
from tools.operation import operation


@dataclass(frozen=True)
class Today:
    running: Focus | None
    minutes: int


@operation("focus.status", intent="", tool="tasks")
def status(ctx: Context) -> Today:
    """How long the running period has lasted, and how much focus the day has had."""
    now, today = state.current(ctx), strain.measure(ctx).today
    worked = state.so_far(ctx, now) if now else timedelta()
    if now:
        ends = f" It ends at {moment(ctx, now.ends_at)}." if now.ends_at else ""
        ctx.say(f"{minutes(worked).capitalize()}{on(now)} so far.{ends}")
        ctx.show(now.ref)
    elif (rest := periods.resting(ctx)) and rest.ended_at:
        ends = f" The break ends at {moment(ctx, rest.speaks_at)}." if rest.speaks_at else ""
        ctx.say(f"Your focus{on(rest)} has been paused since {moment(ctx, rest.ended_at)}.{ends}")
    elif (left := state.unsure(ctx)) and left is state.latest(ctx):
        ctx.say(f"{which_focus(ctx, left)} To count it, tell me when it stopped: “about 6”.")
        ctx.show(left.ref)
    else:
        ctx.say("No focus is running.")
    if today > worked:
        ctx.say(f"Today has had {minutes(today)} of focus in all.")
    return Today(Focus.of(ctx, now) if now else None, round(today.total_seconds() / 60))


@dataclass(frozen=True)
class Assessment:
    verdict: strain.Verdict
    unbroken_minutes: int
    energy: int | None


@operation("focus.strain", intent="")
def assess(ctx: Context) -> Assessment:
    """Whether the record looks like a good run or like running down."""
    found = strain.measure(ctx)
    facts = [f"{minutes(found.unbroken)} without a break"] if found.unbroken else []
    facts.append(f"{minutes(found.today)} of focus today" if found.today else "no focus today")
    facts.append(f"energy {level.NAMES[found.energy]}" if found.energy else "no word on energy")
    ctx.say(
        {
            "steady": "The record shows no long overrun, though how you feel counts for more.",
            "hyperfocus": "This looks like hyperfocus: a long run, with no sign of running down.",
            "running_down": "This looks more like running down than flow. A real rest would help.",
            "burnout": "Long hours and low energy have come together on several days this week, "
            "which is how burnout tends to start. A light day would be well spent.",
        }[found.verdict]
    )
    ctx.say(f"What I can see: {', '.join(facts)}.")
    return Assessment(found.verdict, round(found.unbroken.total_seconds() / 60), found.energy)
