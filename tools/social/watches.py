"""Speaks up about a full week, a plan on an empty battery, and rest after a heavy one."""

from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import select

from tools import signals
from tools.attention import ledger
from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.calls import Choice, Ref
from tools.context import Context
from tools.reminders import schedule
from tools.reminders.tables import Reminder
from tools.reply import quote
from tools.social import advice, costs, plans
from tools.social.advice import DAY, Advice
from tools.social.kinds import HEAVY
from tools.when.wallclock import monday_of

# From Friday on, next week is close enough to think about and still open to change.
NOTICE = timedelta(days=3)
# A party often outlasts the hour that was assumed for it.
WELL_AFTER = timedelta(hours=6)
# Marks an occasion that a reply has dealt with.
_IN_A_REPLY = "said in a reply"

BATTERY = topic(
    Topic(
        "social battery",
        "social battery",
        "momentum",
        ("reminder.move", "reminder.cancel", "social.recover", "social.battery", "energy.log"),
        is_sensitive=True,
    )
)


def _week(monday: date) -> str:
    return f"week of {monday}"


def _is_raised(ctx: Context, occasion: str) -> bool:
    known = ctx.session.scalar(select(Decision).filter_by(topic=BATTERY.name, occasion=occasion))
    return bool(known and (known.sent_at or known.held_because == _IN_A_REPLY))


@rule
def social_load(ctx: Context) -> list[Nudge]:
    today = ctx.frame.today
    near = plans.between(ctx, ctx.now - 2 * DAY, ctx.start_of(monday_of(today + NOTICE) + 7 * DAY))
    ahead = [plan for plan in near if plan.event.start > ctx.now]
    found: dict[str, Advice | None] = {}
    for monday in sorted({monday_of(plan.event.day(ctx)) for plan in ahead}):
        if not _is_raised(ctx, _week(monday)):
            found[_week(monday)] = advice.on_a_full_week(ctx, monday)
    for plan in ahead[:1]:
        if not _is_raised(ctx, plan.event.occasion):
            found[plan.event.occasion] = advice.on_being_depleted(ctx, plan)
    for plan in (each for each in near if WELL_AFTER <= ctx.now - each.over_at <= DAY):
        if not _is_raised(ctx, occasion := f"after {plan.event.occasion}"):
            found[occasion] = _after(ctx, plan)
    return [
        Nudge(BATTERY, occasion, (said.text,), said.question, said.choices)
        for occasion, said in found.items()
        if said and said.choices
    ]


def _after(ctx: Context, plan: plans.Plan) -> Advice | None:
    if costs.recall(ctx).cost(plan).steps < HEAVY:
        return None
    keep = advice.keep_free(ctx, advice.free_day(ctx, ctx.frame.today))
    text = f"{quote(plan.event.title)} may have meant a lot of being “on”. Recovery time is fair."
    return Advice(text, f"{keep.label}?", [replace(keep, affirms=True), Choice("No need")])


@signals.planned.listen
def _weigh_a_new_plan(ctx: Context, new: Ref) -> None:
    reminder = ctx.session.get_one(Reminder, new.id)
    turn = schedule.coming_turn(ctx, reminder) if plans.is_social(reminder) else None
    # A program that adds a plan isn't told the person's energy.
    if turn is None or ctx.visible is not None or ctx.person.is_resting(ctx.now):
        return
    monday = monday_of(ctx.frame.day_of(turn.at))
    plan = next((each for each in advice.week_of(ctx, monday) if each.event.ref == new), None)
    if plan is None or not ledger.record(ctx, BATTERY).wanted:
        return
    full = advice.on_a_full_week(ctx, monday)
    if said := full or advice.on_being_depleted(ctx, plan):
        ctx.say(said.text)
        ctx.offer(*said.choices, prompt=said.question or None)
        key = {"topic": BATTERY.name, "occasion": _week(monday) if full else plan.event.occasion}
        decision = ctx.session.scalar(select(Decision).filter_by(**key)) or Decision(**key)
        decision.held_because = None if decision.sent_at else _IN_A_REPLY
        ctx.save(decision)
