"""Logging energy and mood, showing their map, and finding something that fits them."""

from dataclasses import dataclass
from typing import Literal

from tools.calls import Call, Choice
from tools.context import Context
from tools.energy import chart, feelings, level, rhythm
from tools.energy.tables import Report
from tools.focus import state as focus
from tools.focus import strain
from tools.focus.wording import minutes
from tools.operation import ask, operation
from tools.reply import count, quote
from tools.steps.choosing import Action, next_action

_BREAK = Choice("Take a break", Call("focus.pause"))
_STOP = Choice("Stop here", Call("focus.stop"))
_FOR_LOW = ("If you want something that fits:", "This would suit a low gear:", "Rest, or this:")
_FOR_HIGH = ("If you want somewhere to point it:", "A good moment for this:", "It could go here:")
_MOST_MOODS = 3
_HARD_MOODS = frozenset({"low", "flat", "anxious", "stressed", "irritable", "restless"})


@dataclass(frozen=True)
class Logged:
    level: int | None
    mood: str | None


@operation("energy.log", writes=True, tool="health", withheld=("in_passing",))
def log(
    ctx: Context, feeling: str = "", energy: str = "", mood: str = "", in_passing: bool = False
) -> Logged:
    """Record how they feel now, as a `feeling` ("so tired"), an `energy` ("3/10") or a `mood`."""
    # `in_passing` leaves out all advice.
    found = feelings.gauge(energy) or feelings.mood(mood) or feelings.read(f"i feel {feeling}")
    if found is None:
        ask(
            "How's your energy, from 1 to 10?",
            slot="energy",
            expects="energy_gauge",
            unanswered="No energy was logged.",
        )
    is_news = found.mood is not None or found.level != level.current(ctx)
    ctx.save(Report(at=ctx.now, level=found.level, mood=found.mood))
    rating = f" ({found.rating})" if found.rating else ""
    parts = [f"energy {level.NAMES[found.level]}{rating}"] if found.level else []
    logged = ", ".join([*parts, f"mood {found.mood}"] if found.mood else parts)
    ctx.did(f"logging {logged}")
    ctx.say(f"{ctx.vary('Noted', 'Logged', 'Got it')}: {logged}.")
    if is_news and not in_passing:
        _respond(ctx, found)
    return Logged(found.level, found.mood)


@operation("energy.remark", intent="")
def remark(ctx: Context, kind: Literal["other", "denied", "fed_up"]) -> Logged:
    """Answer words about a feeling that are no report of the person's energy."""
    ctx.say(
        {
            "other": "That's about them, so I haven't logged it as yours.",
            "denied": "Good to hear. I've logged nothing; “energy 7/10” puts a number on it.",
            "fed_up": "That sounds wearing, and it's fair to be fed up. I've logged nothing.",
        }[kind]
    )
    if kind == "fed_up" and not ctx.person.is_resting(ctx.now):
        lighter = Choice("Something lighter", Call("energy.pivot"))
        ctx.offer(*([_BREAK] if focus.current(ctx) else []), lighter)
    return Logged(None, None)


def _respond(ctx: Context, found: feelings.Feeling) -> None:
    is_low = found.level is not None and found.level <= level.LOW
    if ctx.person.is_resting(ctx.now):
        # So soon after a crisis, there is no task talk.
        return
    if is_low and (measured := strain.measure(ctx)).verdict in ("running_down", "burnout"):
        ctx.say(_why_rest(measured))
        ctx.offer(*([_BREAK, _STOP] if focus.current(ctx) else []))
    elif focus.current(ctx):
        if is_low:
            ctx.say("A break or something lighter would both be fair.")
            ctx.offer(_BREAK, Choice("Something lighter", Call("energy.pivot")), _STOP)
    elif is_low and (found.level == 1 or ctx.quiet_hours.hold(ctx.frame.now.time())):
        ctx.say(ctx.vary("Rest counts as a plan.", "Nothing has to happen on an empty tank."))
        if not ctx.quiet_hours.hold(ctx.frame.now.time()):
            _suggest(ctx, found.level, "If you want one small thing:")
    elif found.mood in _HARD_MOODS:
        ctx.say(ctx.vary("That's a lot to carry around. Go gently.", "It's fine to go slowly."))
    elif is_low:
        if not _suggest(ctx, found.level, ctx.vary(*_FOR_LOW)):
            ctx.say("Low gear is still a gear.")
    elif found.level and found.level >= level.HIGH:
        _suggest(ctx, found.level, ctx.vary(*_FOR_HIGH))


def _why_rest(found: strain.Strain) -> str:
    if found.verdict == "burnout":
        return "It has been a week of long hours on little fuel. Rest is the useful thing now."
    if found.unbroken >= strain.LONG_RUN:
        return (
            f"After {minutes(found.unbroken)} without a break, that's a cue to rest, not to push."
        )
    return f"After {minutes(found.today)} of focus today, that's earned. Stopping would be fair."


def _suggest(ctx: Context, energy: int | None, opening: str) -> Action | None:
    now = focus.current(ctx)
    passed = [now.task_id] if now and now.task_id else []
    action = next_action(ctx, energy=energy, passed=passed)
    if action:
        title = quote(action.task.title)
        ctx.say(
            f"{opening} {action.text.rstrip('.')} (for {title})."
            if action.is_step
            else f"{opening} {title}."
        )
        ctx.offer(Choice("Start on that", Call("focus.start", {"what": str(action.task.ref)})))
        ctx.show(action.task.ref)
    return action


@dataclass(frozen=True)
class Pivot:
    energy: int | None
    action: str | None


@operation("energy.pivot", intent="task.next")
def pivot(ctx: Context, lighter: bool = True) -> Pivot:
    """Something other than the work in hand, that fits the energy of the moment."""
    energy = level.current(ctx)
    if lighter:
        energy = min(energy or level.LOW, level.LOW)
    action = _suggest(ctx, energy, "This asks less:" if lighter else "This fits:")
    if action is None:
        ctx.say("Nothing else is on your list, so a rest is the pivot.")
    return Pivot(energy, action.text if action else None)


@operation("energy.map", intent="", tool="health", mcp=False)
def show_map(ctx: Context) -> rhythm.Rhythm:
    """When their energy tends to be high and low, once there are enough reports to say."""
    found = rhythm.measure(ctx)
    evidence = f"{count(found.reports, 'report')} on {count(found.days, 'day')}"
    if not found.enough:
        have = f"I have {evidence}" if found.reports else "I have no reports yet"
        ctx.say(
            f"Too early to say: {have}, and a map needs about {rhythm.ENOUGH_REPORTS} over a week."
            " A passing “so tired” or “energy 7/10” is all it takes."
        )
        _say_moods(ctx, found.moods)
        return found
    ctx.say(chart.claims(found) or "No time of day or weekday stands out so far.")
    caption, rows = f"From {evidence}, {chart.SCALE}", chart.rows(ctx, found.cells)
    ctx.say(f"{caption}:\n{_grid(rows)}")
    drawn = {"caption": caption, "columns": chart.DAYS, "rows": rows}
    ctx.picture("tools.energy.picture", drawn, alt="Your energy, by weekday and time of day")
    _say_moods(ctx, found.moods)
    return found


def _say_moods(ctx: Context, moods: list[rhythm.Mood]) -> None:
    told = [
        f"{mood.name} on {count(mood.days, 'day')}"
        + ("" if mood.from_hour is None else f" (mostly {chart.band(mood)})")
        for mood in moods[:_MOST_MOODS]
    ]
    if told:
        ctx.say(f"Mood: {', '.join(told)}.")


def _grid(levels: list[tuple[str, list[float | None]]]) -> str:
    rows = [["", *chart.DAYS]]
    rows += [[hour, *(f"{each:.0f}" if each else "·" for each in days)] for hour, days in levels]
    return "\n".join(row[0].rjust(5) + "".join(cell.rjust(4) for cell in row[1:]) for row in rows)
