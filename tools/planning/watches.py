"""Warns someone who is in focus that an appointment is close.

Sleeptime looks only every 25 minutes and holds its nudges during flow, so this is a watch. It
answers to the same policy in all else.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from tools import events
from tools.attention import ledger
from tools.attention.nudge import Topic, topic
from tools.attention.tables import Decision
from tools.calls import Ref
from tools.context import Context
from tools.focus import state as focus
from tools.planning import fixed, trips
from tools.reminders import wording
from tools.reminders.medication import discreetly
from tools.reminders.tables import Occurrence
from tools.reply import brief, quote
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


@dataclass(frozen=True)
class _Ahead:
    occasion: str
    at: datetime
    name: str
    glance: str


def due(ctx: Context) -> list[Notice]:
    notices = []
    for thing in _unwarned(ctx):
        if thing.at - WARNING > ctx.now:
            break
        if decision := ledger.break_in(ctx, TRANSITIONS, thing.occasion):
            notices.append(_notice(ctx, thing, decision))
    return notices


def _unwarned(ctx: Context) -> list[_Ahead]:
    """The appointments ahead that have no early warning of their own, soonest first."""
    period = focus.current(ctx)
    if period is None:
        return []
    ahead = [
        _Ahead(e.occasion, e.start, quote(e.title), discreetly(brief(e.title), ctx.local(e.start)))
        for e in events.appointments(ctx, ctx.now + timedelta(seconds=1), ctx.now + LOOK_AHEAD)
        if e.is_busy
    ]
    return [
        thing
        for thing in sorted([*ahead, *_reminders(ctx)], key=lambda thing: thing.at)
        # A period that ends first says so itself.
        if not (period.ends_at and period.ends_at <= thing.at - WARNING / 2)
        and not _is_decided(ctx, thing)
    ]


def _reminders(ctx: Context) -> list[_Ahead]:
    return [
        _Ahead(
            events.occasion(turn.reminder.ref, turn.at),
            turn.at,
            wording.name(ctx, turn),
            wording.glance(ctx, turn.reminder, turn.at),
        )
        for turn in unannounced(ctx, ctx.now, ctx.now + LOOK_AHEAD)
        # Someone who set it a moment ago knows.
        if turn.reminder.created_at < turn.at - 2 * WARNING
        and not trips.trip_to(ctx, turn.reminder)
        and turn.reminder_id not in trips.warning_ids(ctx)
    ]


def unannounced(ctx: Context, after: datetime, until: datetime) -> list[Occurrence]:
    """The turns of appointments that ring no sooner than they begin, soonest first."""
    query = select(Occurrence).where(
        Occurrence.ring_at > after,
        Occurrence.ring_at <= until,
        Occurrence.ring_at == Occurrence.at,
        Occurrence.rang_at.is_(None),
    )
    turns = ctx.session.scalars(query.order_by(Occurrence.ring_at)).all()
    return [turn for turn in turns if fixed.is_appointment(turn.reminder)]


def _is_decided(ctx: Context, thing: _Ahead) -> bool:
    """Any other message about it, a few minutes ago, has done this job."""
    is_told = Decision.sent_at >= thing.at - 2 * WARNING
    query = select(Decision.id).filter_by(occasion=thing.occasion)
    query = query.where((Decision.topic == TRANSITIONS.name) | is_told)
    return ctx.session.scalar(query) is not None


def _notice(ctx: Context, thing: _Ahead, decision: Decision) -> Notice:
    at, until = clock(thing.at, ctx.frame), distance(thing.at, ctx.frame)
    words = _WORDINGS[decision.id % len(_WORDINGS)]
    return Notice(
        subject=Ref("transition", decision.id),
        due_at=ctx.now,
        text=words.format(thing=thing.name, clock=at, distance=until),
        summary=f"{thing.name} (for {at})",
        glance=f"At {at}: {thing.glance}",
        choices=[],
        agent=TRANSITIONS.agent,
        asked_for=False,
    )


def next_due(ctx: Context) -> datetime | None:
    return next((max(ctx.now, each.at - WARNING) for each in _unwarned(ctx)), None)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    sent_at = ctx.session.get_one(Decision, subject.id).sent_at
    return sent_at is not None and ctx.now - sent_at < WARNING


def also_about(_ctx: Context, subject: Ref) -> list[Ref]:
    """So that "stop that" turns these off, as it does any nudge."""
    return [Ref("nudge", subject.id)]


WATCHES["transition"] = Watch(
    due,
    next_due,
    still_wanted,
    also_about=also_about,
    is_pressing=lambda ctx, subject, _: still_wanted(ctx, subject),
)
