"""Warns someone who is in focus that an appointment is close.

Sleeptime looks only every 25 minutes and holds its nudges during flow, so this is a watch. It
answers to the same policy in all else.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import select

from tools.attention import ledger, policy
from tools.attention.nudge import Topic, topic
from tools.attention.tables import Decision
from tools.calls import Ref
from tools.context import Context
from tools.focus import state as focus
from tools.planning import fixed, trips
from tools.reminders import wording
from tools.reminders.tables import Occurrence
from tools.watch import WATCHES, Notice, Watch
from tools.when import clock, distance

# Long enough to finish a thought, too short to sink into another.
WARNING = timedelta(minutes=10)
# Focus is never believed for longer without a word, and each word plans the next tick again.
LOOK_AHEAD = timedelta(hours=12)

TRANSITIONS = topic(
    Topic(
        "transitions",
        "transition warnings",
        "flux",
        acted_on_by=("focus.stop", "focus.pause", "focus.start", "reminder.done", "task.done"),
    )
)

_WORDINGS = (
    "Coming up: {thing}, at {clock}, {distance}. A good moment to find a place to stop.",
    "Breaking in once: {thing} is at {clock}, {distance}. There's time to finish the thought.",
    "Time to start surfacing: {thing} is {distance}, at {clock}.",
)


def due(ctx: Context) -> list[Notice]:
    notices = []
    for turn in _unwarned(ctx):
        if turn.at - WARNING > ctx.now:
            break
        moment = replace(ledger.moment(ctx), in_flow=False, last_sent_at=None)
        held = policy.why_not(TRANSITIONS, ledger.record(ctx, TRANSITIONS), moment)
        decision = Decision(
            topic=TRANSITIONS.name,
            occasion=_occasion(turn),
            held_because=held,
            sent_at=None if held else ctx.now,
        )
        ctx.save(decision)
        if not held:
            notices.append(_notice(ctx, turn, decision))
    return notices


def _unwarned(ctx: Context) -> list[Occurrence]:
    """The appointments ahead that have no early warning of their own, soonest first."""
    period = focus.current(ctx)
    if period is None:
        return []
    query = select(Occurrence).where(
        Occurrence.ring_at > ctx.now,
        Occurrence.ring_at < ctx.now + LOOK_AHEAD,
        Occurrence.ring_at == Occurrence.at,
        Occurrence.rang_at.is_(None),
    )
    return [
        turn
        for turn in ctx.session.scalars(query.order_by(Occurrence.ring_at)).all()
        if fixed.is_appointment(turn.reminder)
        # Someone who set it a moment ago knows, and a period that ends first says so itself.
        and turn.reminder.created_at < turn.at - 2 * WARNING
        and not (period.ends_at and period.ends_at <= turn.at - WARNING / 2)
        and not trips.trip_to(ctx, turn.reminder)
        and turn.reminder_id not in trips.warning_ids(ctx)
        and not _is_decided(ctx, turn)
    ]


def _occasion(turn: Occurrence) -> str:
    return f"{turn.reminder.ref} at {turn.at.isoformat()}"


def _is_decided(ctx: Context, turn: Occurrence) -> bool:
    query = select(Decision.id).filter_by(topic=TRANSITIONS.name, occasion=_occasion(turn))
    return ctx.session.scalar(query) is not None


def _notice(ctx: Context, turn: Occurrence, decision: Decision) -> Notice:
    at, until = clock(turn.at, ctx.frame), distance(turn.at, ctx.frame)
    words = _WORDINGS[decision.id % len(_WORDINGS)]
    return Notice(
        subject=Ref("transition", decision.id),
        due_at=ctx.now,
        text=words.format(thing=wording.name(ctx, turn), clock=at, distance=until),
        summary="",
        glance=f"At {at}: {wording.glance(ctx, turn.reminder, turn.at)}",
        choices=[],
        agent=TRANSITIONS.agent,
        asked_for=False,
    )


def next_due(ctx: Context) -> datetime | None:
    return next((max(ctx.now, turn.at - WARNING) for turn in _unwarned(ctx)), None)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    sent_at = ctx.session.get_one(Decision, subject.id).sent_at
    return sent_at is not None and ctx.now - sent_at < WARNING


def also_about(_ctx: Context, subject: Ref) -> list[Ref]:
    """So that "stop that" turns these off, as it does any nudge."""
    return [Ref("nudge", subject.id)]


WATCHES["transition"] = Watch(due, next_due, still_wanted, also_about=also_about)
