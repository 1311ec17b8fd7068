"""Showing the social battery, noting what drained it, and keeping time to recover."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from tools import events, executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, operation
from tools.reminders import request
from tools.reply import brief, numbered
from tools.social import advice, costs, plans
from tools.social.kinds import HEAVY, LIGHT
from tools.social.tables import Drain
from tools.when import day_name

AHEAD = timedelta(days=7)


@dataclass(frozen=True)
class Costed:
    title: str
    start: datetime
    # In steps of energy on the scale of 1 to 5.
    cost: float
    learned_from: int


@dataclass(frozen=True)
class Battery:
    plans: list[Costed]
    is_depleted: bool


@operation("social.battery", intent="", tool="people", mcp=False)
def battery(ctx: Context) -> Battery:
    """The social plans of the next seven days, and the energy that each is likely to cost."""
    events.consult(ctx)
    coming = plans.between(ctx, ctx.start_of(ctx.frame.today), ctx.now + AHEAD)
    ahead, past = [plan for plan in coming if plan.over_at > ctx.now], costs.recall(ctx)
    priced = [(plan.event, past.cost(plan)) for plan in ahead]
    if why := advice.why_depleted(ctx):
        ctx.say(f"{why}.")
    lines = [
        f"{day_name(e.day(ctx), ctx.frame)}: {brief(e.title)} ({_price(c)})" for e, c in priced
    ]
    if lines:
        ctx.say(f"Social plans in the next seven days:\n{numbered(lines)}")
        ctx.show_list([event.ref for event, _ in priced])
    else:
        ctx.say("No social plans in the next seven days.")
    if priced and not any(cost.learned_from for _, cost in priced):
        ctx.say("Tell me your energy after one (“energy 4/10”), and I'll learn what they cost you.")
    found = [Costed(e.title, ctx.local(e.start), c.steps, c.learned_from) for e, c in priced]
    return Battery(found, bool(why))


def _price(cost: costs.Cost) -> str:
    size = "heavy" if cost.steps >= HEAVY else "moderate" if cost.steps > LIGHT else "light"
    if not cost.learned_from:
        return f"{size}, at a guess"
    return f"{'gives you energy' if cost.steps < 0 else size}, going by {cost.learned_from} like it"


@dataclass(frozen=True)
class Rest:
    day: date


@operation("social.drained", writes=True, intent="energy.log")
def drained(ctx: Context, is_empty: bool = False) -> Rest:
    """Note a stretch of masking or of too much company. `is_empty` logs low energy too."""
    ctx.save(Drain(at=ctx.now))
    if is_empty:
        executor.run(ctx, Call("energy.log", {"energy": "low", "in_passing": True}), aloud=False)
    day = advice.free_day(ctx, ctx.frame.today)
    noted = "Noted, with energy low." if is_empty else "Noted."
    ctx.say(f"{noted} Being “on” for people is real work, and it calls for recovery time.")
    ctx.did("noting that company drained you")
    keep = replace(advice.keep_free(ctx, day), affirms=True)
    ctx.offer(keep, Choice("No need"), prompt=f"{keep.label} for nothing at all?")
    return Rest(day)


@operation("social.recover", writes=True, intent="reminder.add")
def recover(ctx: Context, when: str = "") -> Rest:
    """Put recovery time on the agenda: on a day, or else on the first with no social plan."""
    day = advice.free_day(ctx, ctx.frame.today)
    if when:
        found = request.read_when(when, ctx.frame)
        if found is None or not (found.at or found.day):
            raise Refusal("I can't read that as a day, so nothing is set.")
        day = ctx.frame.day_of(found.at) if found.at else found.day or day
        when = when if found.at else ""
    evening = f"today at {advice.EVENING_HOUR}:00 for 3 hours"
    when = when or (evening if day == ctx.frame.today else day.isoformat())
    executor.run(ctx, Call("event.add", {"text": "recovery time", "when": when}))
    return Rest(day)
