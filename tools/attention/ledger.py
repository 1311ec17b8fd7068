"""Reads and keeps the record that the policy decides from."""

from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import select

from tools import signals
from tools.attention import state
from tools.attention.nudge import ANYTHING, FLOWS, TOPICS, Topic
from tools.attention.policy import Moment, Record, why_not
from tools.attention.tables import Decision, TopicWish
from tools.context import Context

# What is done this soon after a nudge is put down to it.
ACTED_WITHIN = timedelta(hours=3)
# Someone who has come back after days away is left in peace this long.
SETTLING_IN = timedelta(hours=3)
# Enough history to reach the longest rest.
_LOOK_BACK = 8

# The one reason for holding a nudge back that is final.
JUDGED_NEEDLESS = "the sleeptime group judged it needless"


def budget(ctx: Context) -> int:
    return max(0, ctx.preferences.nudges_per_day + state.wishes(ctx).budget_change)


def moment(ctx: Context) -> Moment:
    frame = ctx.frame
    today = ctx.start_of(frame.today)
    sent_today = ctx.session.scalars(select(Decision).where(Decision.sent_at >= today))
    spent = {d.sent_at for d in sent_today if d.topic in TOPICS and not TOPICS[d.topic].opt_in}
    latest = select(Decision.sent_at).order_by(Decision.sent_at.desc()).limit(1)
    heard_at = state.presence(ctx).heard_at
    return Moment(
        now=ctx.now,
        after_crisis=ctx.person.is_resting(ctx.now),
        asked_for_quiet=state.wants_quiet(ctx),
        bad_week=state.is_bad_week(ctx),
        night=ctx.quiet_hours.hold(frame.now.time()),
        in_flow=any((until := flow(ctx)) and until > ctx.now for flow in FLOWS),
        silent_since=heard_at + state.SILENCE if heard_at and state.has_gone_silent(ctx) else None,
        budget_left=budget(ctx) - len(spent),
        last_sent_at=ctx.session.scalar(latest),
    )


def wish_for(ctx: Context, topic: Topic) -> TopicWish | None:
    return ctx.session.scalar(select(TopicWish).filter_by(topic=topic.name))


def sent(ctx: Context, topic: Topic) -> list[Decision]:
    """The topic's latest nudges, newest first."""
    query = select(Decision).filter_by(topic=topic.name).where(Decision.sent_at.is_not(None))
    return list(ctx.session.scalars(query.order_by(Decision.sent_at.desc()).limit(_LOOK_BACK)))


def record(ctx: Context, topic: Topic) -> Record:
    wish, history = wish_for(ctx, topic), sent(ctx, topic)
    counted = [d for d in history if not wish or (d.sent_at and d.sent_at > wish.changed_at)]
    return Record(
        wanted=wish.wanted if wish else not topic.opt_in,
        days_apart=wish.days_apart if wish else 0,
        last_sent_at=history[0].sent_at if history else None,
        ignored_in_a_row=len(list(takewhile(lambda decision: not decision.acted_on, counted))),
    )


def break_in(ctx: Context, topic: Topic, occasion: str) -> Decision | None:
    """Decide on something that can't wait for a flow to end. None if it is held back."""
    now = replace(moment(ctx), in_flow=False, last_sent_at=None)
    held = why_not(topic, record(ctx, topic), now)
    decision = Decision(topic=topic.name, occasion=occasion, held_because=held)
    decision.sent_at = None if held else ctx.now
    ctx.save(decision)
    return None if held else decision


def sent_with(ctx: Context, decision_id: int) -> list[Decision]:
    """Every nudge that went out in the same message as this one."""
    sent_at = select(Decision.sent_at).filter_by(id=decision_id).scalar_subquery()
    return list(ctx.session.scalars(select(Decision).where(Decision.sent_at == sent_at)))


@signals.heard.listen
def _note_turn(ctx: Context, _: None) -> None:
    here = state.presence(ctx)
    if here.sleeptime_at is None:
        here.sleeptime_at = ctx.now
    elif state.has_gone_silent(ctx):
        here.sleeptime_at = ctx.now + SETTLING_IN
    here.heard_at, here.paused_at = max(ctx.now, here.heard_at or ctx.now), None
    if ctx.receipts:
        ran = {*ANYTHING, *(receipt.op for receipt in ctx.receipts)}
        recent = select(Decision).where(Decision.sent_at >= ctx.now - ACTED_WITHIN)
        for decision in ctx.session.scalars(recent):
            if decision.topic in TOPICS and ran.intersection(TOPICS[decision.topic].acted_on_by):
                decision.acted_on = True
