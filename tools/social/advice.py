"""What there is to say of a full week or an empty battery, and the ways out to offer."""

from dataclasses import dataclass
from datetime import date, time, timedelta
from statistics import mean

from sqlalchemy import select

from tools.calls import Call, Choice
from tools.context import Context
from tools.energy import level
from tools.energy.rhythm import CLEAR_GAP
from tools.reply import brief, count, quote
from tools.social import costs, plans
from tools.social.kinds import HEAVY
from tools.social.plans import Plan
from tools.social.tables import Drain
from tools.when import day_name, on_day

# Two heavy plans fill a week as three ordinary ones do.
FULL_COST = 2 * HEAVY
# Being drained says something of a plan this close, and little of a later one.
SOON = timedelta(hours=36)
MOST_TO_MOVE = 3
# Later than this, an evening's rest is no longer a plan for today.
EVENING_HOUR = 19

DAY = timedelta(days=1)
QUESTION = "Could one of them move?"


@dataclass(frozen=True)
class Advice:
    text: str
    question: str
    choices: list[Choice]


def week_of(ctx: Context, monday: date) -> list[Plan]:
    return plans.between(ctx, ctx.start_of(monday), ctx.start_of(monday + 7 * DAY))


def on_a_full_week(ctx: Context, monday: date) -> Advice | None:
    week = week_of(ctx, monday)
    ahead = [plan for plan in week if plan.over_at > ctx.now]
    if len(week) < 2 or not ahead:
        return None
    past = costs.recall(ctx)
    if len(week) < costs.FULL_WEEK and sum(past.cost(p).steps for p in week) < FULL_COST:
        return None
    name = (
        "This week" if monday <= ctx.frame.today else f"The week of {day_name(monday, ctx.frame)}"
    )
    kind = "social plan" if len(week) >= costs.FULL_WEEK else "costly social plan"
    opening = f"{name} now has {count(len(week), kind)}."
    before = past.full_weeks(monday)
    if before is None:
        history = "I have no energy logged from a week like it yet."
    else:
        history = (
            f"In {count(before.weeks, 'week')} with three or more, "
            f"your energy was {_named(before.energy)}"
        )
        history += f", against {_named(before.otherwise)} otherwise." if before.otherwise else "."
        if before.energy > level.LOW + 1 and (before.otherwise or 0) - before.energy < CLEAR_GAP:
            return Advice(f"{opening} {history} Such weeks seem to suit you.", "", [])
    rest = free_day(ctx, ahead[-1].event.day(ctx) + DAY)
    text = f"{opening} {history}\n{day_name(rest, ctx.frame)} would make good recovery time."
    dearest = sorted(ahead, key=lambda plan: -past.cost(plan).steps)
    return Advice(text, QUESTION, [*_moves(dearest), keep_free(ctx, rest), Choice("They all stay")])


def _named(energy: float) -> str:
    return f"{level.NAMES[round(energy)]} ({energy:.1f} of 5)"


def why_depleted(ctx: Context) -> str:
    """Empty if nothing says that they are."""
    if ctx.session.scalar(select(Drain.id).where(Drain.at.between(ctx.now - DAY, ctx.now))):
        return "You told me that company has drained you"
    levels = [each.level for each in level.since(ctx, ctx.now - 2 * DAY) if each.level]
    is_low_now = (level.current(ctx) or level.HIGH) <= level.LOW
    has_been_low = len(levels) > 1 and max(mean(levels), levels[-1]) <= level.LOW
    return "Your energy is running low" if is_low_now or has_been_low else ""


def on_being_depleted(ctx: Context, plan: Plan) -> Advice | None:
    why = why_depleted(ctx)
    if not why or plan.event.start > ctx.now + SOON or costs.recall(ctx).cost(plan).steps <= 0:
        return None
    rest = free_day(ctx, plan.event.day(ctx) + DAY)
    day = day_name(plan.event.day(ctx), ctx.frame)
    text = f"{why}, and {quote(plan.event.title)} is on {day}. Moving it or leaving early is fair."
    return Advice(
        text, "Could it move?", [*_moves([plan]), keep_free(ctx, rest), Choice("It stays")]
    )


def _moves(among: list[Plan]) -> list[Choice]:
    """A calendar's own events can only be moved there."""
    own = [plan.event for plan in among if plan.event.ref.kind == "reminder"]
    return [
        Choice(f"Move {brief(event.title, 40)}", Call("reminder.move", {"which": str(event.ref)}))
        for event in own[:MOST_TO_MOVE]
    ]


def free_day(ctx: Context, floor: date) -> date:
    """The first with no social plan, and with an evening left."""
    day = max(floor, ctx.frame.today)
    if ctx.now >= on_day(day, time(EVENING_HOUR), ctx.frame):
        day += DAY
    start, end = ctx.start_of(day), ctx.start_of(day + 14 * DAY)
    taken = {plan.event.day(ctx) for plan in plans.between(ctx, start, end)}
    while day in taken:
        day += DAY
    return day


def keep_free(ctx: Context, day: date) -> Choice:
    name = "this evening" if day == ctx.frame.today else day_name(day, ctx.frame)
    return Choice(f"Keep {name} free", Call("social.recover", {"when": day.isoformat()}))
