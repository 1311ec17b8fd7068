"""Sleeptime: runs every feature's rules, and sends what the policy lets through as one message."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from tools.attention import ledger, policy, state
from tools.attention.nudge import CHORES, FLOWS, LOOKS, RULES, TOPICS, Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.watch import WATCHES, Notice, Watch, each_isolated

SLEEPTIME_EVERY = timedelta(minutes=25)
# With nobody about, there is little to notice.
SLEEPTIME_IN_SILENCE = timedelta(hours=6)
# More than this in one message is a list of chores.
MOST_MERGED = 3
# The days of silence after which Pattern says hello. After the last, it waits to be spoken to.
HELLO_ON_DAYS = (10, 30)

SILENCE = topic(Topic("silence", "being away", "pattern", acted_on_by=(), for_silence=True))


def due(ctx: Context) -> list[Notice]:
    at = next_due(ctx)
    if at is None or at > ctx.now:
        return []
    state.presence(ctx).sleeptime_at = _next_sleeptime(ctx)
    nudges = _findings(ctx)
    return _decide(ctx, nudges) if nudges else []


def next_due(ctx: Context) -> datetime | None:
    at = state.presence(ctx).sleeptime_at
    if at is None:
        return None
    # Nothing is ever planned this far ahead, so the clock must have been put back.
    return ctx.now if at > ctx.now + timedelta(days=2) else at


def _next_sleeptime(ctx: Context) -> datetime:
    at = ctx.now + (SLEEPTIME_IN_SILENCE if state.has_gone_silent(ctx) else SLEEPTIME_EVERY)
    sooner = [then for ask in (*FLOWS, *LOOKS) if (then := ask(ctx)) and then > ctx.now]
    return ctx.after_quiet_hours(min([at, *sooner]))


def _findings(ctx: Context) -> list[Nudge]:
    parts = {f"{work.__module__}.{work.__name__}": work for work in (*CHORES, *RULES)}
    return [nudge for found in each_isolated(ctx, parts).values() for nudge in found or ()]


def _decide(ctx: Context, nudges: list[Nudge]) -> list[Notice]:
    moment = ledger.moment(ctx)
    passed: dict[Topic, tuple[Nudge, Decision]] = {}
    for nudge in sorted(nudges, key=lambda each: each.topic.priority):
        key = {"topic": nudge.topic.name, "occasion": nudge.occasion}
        decision = ctx.session.scalar(select(Decision).filter_by(**key)) or Decision(**key)
        if decision.sent_at or decision.held_because == ledger.JUDGED_NEEDLESS:
            continue
        reason = policy.why_not(nudge.topic, ledger.record(ctx, nudge.topic), moment)
        room = 1 if any(each.goes_alone for each in (nudge.topic, *passed)) else MOST_MERGED
        if reason is None and (nudge.topic in passed or len(passed) >= room):
            reason = "the message was full"
        decision.held_because, decision.about = reason, str(nudge.about) if nudge.about else None
        decision.held_at = ctx.now if reason else None
        if reason is None:
            passed[nudge.topic] = nudge, decision
        ctx.save(decision)
    return [_send(ctx, list(passed.values()))] if passed else []


def _send(ctx: Context, passed: list[tuple[Nudge, Decision]]) -> Notice:
    lines = []
    for nudge, decision in passed:
        before = select(func.count()).where(
            Decision.topic == decision.topic, Decision.sent_at < ctx.now
        )
        lines.append(nudge.wordings[(ctx.session.scalar(before) or 0) % len(nudge.wordings)])
        decision.sent_at = ctx.now
    (first, decision), alone = passed[0], len(passed) == 1
    subject = Ref("nudge", decision.id)
    fewer = (
        []
        if first.topic.opt_in or first.topic.for_silence
        else [Choice("Less of this", Call("nudges.less", {"which": str(subject)}))]
    )
    return Notice(
        subject=subject,
        due_at=ctx.now,
        text="\n".join([*lines, *filter(None, [first.question if alone else ""])]),
        summary="",
        glance=f"A thought about {first.topic.label}"
        if first.topic.is_sensitive
        else " ".join(lines),
        choices=[*(first.choices if alone else []), *fewer],
        agent=first.topic.agent,
        asked_for=False,
        pictures=[picture for nudge, _ in passed for picture in nudge.pictures],
    )


def still_wanted(ctx: Context, subject: Ref) -> bool:
    waiting = [d for d in ledger.sent_with(ctx, subject.id) if d.topic in TOPICS and not d.acted_on]
    fresh = any(d.sent_at and ctx.now - d.sent_at < TOPICS[d.topic].keeps_for for d in waiting)
    return fresh and not state.wants_quiet(ctx) and not ctx.person.is_resting(ctx.now)


def also_about(ctx: Context, subject: Ref) -> list[Ref]:
    together = ledger.sent_with(ctx, subject.id)
    return [Ref.parse(d.about) for d in together if d.about and len(together) == 1]


WATCHES["nudge"] = Watch(due, next_due, still_wanted, also_about=also_about)


@rule
def keep_in_touch(ctx: Context) -> list[Nudge]:
    here = state.presence(ctx)
    if here.heard_at is None or not state.has_gone_silent(ctx):
        return []
    since = here.heard_at.isoformat()
    nudges = []
    if here.paused_at:
        words = (
            "I've paused nagging and the reminders that repeat through the day, so they don't "
            "pile up. Meds and your other reminders still ring. Any word brings the rest back."
        )
        nudges.append(Nudge(SILENCE, f"paused since {since}", (words,)))
    if days := [day for day in HELLO_ON_DAYS if state.silent_for(ctx).days >= day]:
        wordings = (
            "Thinking of you. Nothing needs doing; I'm here whenever you want me.",
            "A quiet hello. There's no catching up to do, whenever you come back.",
            "Still here, and in no hurry. Say hi any time.",
        )
        nudges.append(Nudge(SILENCE, f"day {days[-1]} since {since}", wordings))
    return nudges
