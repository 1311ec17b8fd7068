"""Rings if-then plans, and proposes a word about a new pattern or a plan that has had its trial."""

from datetime import UTC, date, datetime, timedelta

from sqlalchemy import func, select

from tools import signals
from tools.attention.nudge import Nudge, Topic, rule, topic
from tools.attention.tables import Decision
from tools.caching import cached
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.patterns import helped, plans, store
from tools.patterns.days import DAY_KINDS
from tools.patterns.operations.planning import choices
from tools.patterns.settings import PatternSettings
from tools.patterns.tables import Firing, Pattern, Plan, Use
from tools.reply import brief
from tools.watch import WATCHES, Notice, Watch, isolated
from tools.when import on_day

# A day may turn out to be a client day only after the plan's time. For this long it still rings.
STILL_IN_TIME = timedelta(hours=3)
# A new pattern is brought up unasked from this confidence, and one a week at most.
WORTH_A_WORD, WORDS_APART = 0.5, timedelta(days=7)

_OPS = ("pattern.show", "pattern.list", "pattern.confirm", "pattern.reject", "pattern.plans")
NEWS = topic(Topic("patterns", "patterns", "archive", _OPS, priority=9, is_sensitive=True))

_UNSEEN = (
    select(Pattern.id)
    .filter_by(area="life", state="suggested")
    .where(Pattern.id.not_in(select(Use.pattern_id).where(Use.shown_at.is_not(None))))
)
_TOLD = select(Decision.occasion, Decision.sent_at).filter_by(topic=NEWS.name)


_standing = cached(plans.active)


def _timed(ctx: Context) -> list[Plan]:
    return [plan for plan in _standing(ctx) if plan.at]


def _moment(ctx: Context, plan: Plan, day: date) -> datetime:
    """A time in the small hours belongs to the night after the day."""
    assert plan.at is not None
    after_midnight = timedelta(days=plan.at < ctx.person.day_starts)
    return on_day(day + after_midnight, plan.at, ctx.frame).astimezone(UTC)


def due(ctx: Context) -> list[Notice]:
    notices = []
    for plan in _timed(ctx):
        today = ctx.frame.today
        at = _moment(ctx, plan, today)
        if not plan.created_at <= at <= ctx.now <= at + STILL_IN_TIME:
            continue
        last = plans.last_firing(ctx, plan.id)
        if (last and ctx.frame.day_of(last.at) == today) or ctx.person.is_resting(ctx.now):
            continue
        with isolated(ctx, "plans"):
            if DAY_KINDS[plan.cue].days(ctx, today, today):
                notices.append(_ring(ctx, plan))
    return notices


def _ring(ctx: Context, plan: Plan) -> Notice:
    firing, thing = ctx.save(Firing(plan_id=plan.id, at=ctx.now)), brief(plan.text)
    wordings = (
        (
            f"You wanted me to ask: how about {thing}?",
            f"Checking in, as planned: what about {thing}?",
        )
        if plan.manner == "ask you about"
        else (f"Your plan for days like today: {thing}.", f"As you planned: {thing}.")
    )
    text = wordings[firing.id % len(wordings)]
    return Notice(
        plan.ref, ctx.now, text, thing, "One of your plans", choices(plan), agent="archive"
    )


def next_due(ctx: Context) -> datetime | None:
    """Only a plan's own time. Whatever changes the kind of day is followed by a tick."""
    days = [ctx.frame.today + timedelta(ahead) for ahead in (0, 1)] if _timed(ctx) else []
    moments = (_moment(ctx, plan, day) for plan in _timed(ctx) for day in days)
    return min((at for at in moments if at > ctx.now), default=None)


def still_wanted(ctx: Context, subject: Ref) -> bool:
    plan, last = ctx.session.get(Plan, subject.id), plans.last_firing(ctx, subject.id)
    if plan is None or plan.stopped_at or last is None or last.answer:
        return False
    return ctx.frame.day_of(last.at) == ctx.frame.today


WATCHES["ifthen"] = Watch(due, next_due, still_wanted)


@signals.taken_up.listen
def _ring_beside_a_task(ctx: Context, job: signals.TakenUp) -> None:
    if job.how == "planned" or ctx.visible is not None:
        return
    for plan in plans.active(ctx):
        line = f"Your plan for this kind of task: {brief(plan.text)}."
        if plan.cue == plans.cue_for_task(job.title) and line not in ctx.reply.footnotes:
            ctx.save(Firing(plan_id=plan.id, at=ctx.now))
            ctx.footnote(line)


@rule
def new_pattern(ctx: Context) -> list[Nudge]:
    """It quotes nothing, since it arrives unasked and perhaps in front of others."""
    ids = set(ctx.session.scalars(_UNSEEN))
    if not ids or not ctx.settings(PatternSettings).enabled:
        return []
    told = _told(ctx)
    if told and ctx.now - max(told.values()) < WORDS_APART:
        return []
    for pattern in store.ranked(ctx, states=["suggested"]):
        is_new = pattern.id in ids and str(pattern.ref) not in told
        if is_new and store.confidence(ctx, pattern) >= WORTH_A_WORD:
            wordings = (
                f"I think I've noticed a pattern, under {pattern.category}.",
                f"Something under {pattern.category} seems to keep happening.",
            )
            show = Choice(
                "Show me", Call("pattern.show", {"which": str(pattern.ref)}), affirms=True
            )
            return [Nudge(NEWS, str(pattern.ref), wordings, "Want to see?", [show], pattern.ref)]
    return []


@rule
def how_a_plan_went(ctx: Context) -> list[Nudge]:
    for plan in _standing(ctx):
        if ctx.now - plan.created_at < helped.LONG_ENOUGH or str(plan.ref) in _told(ctx):
            continue
        rang = ctx.session.scalar(select(func.count(Firing.id)).filter_by(plan_id=plan.id))
        if (rang or 0) >= helped.ENOUGH:
            words = f"About your plan for {plans.name(plan)}. {helped.report(ctx, plan).text}"
            return [
                Nudge(NEWS, str(plan.ref), (words,), choices=choices(plan)[-1:], about=plan.ref)
            ]
    return []


def _told(ctx: Context) -> dict[str, datetime]:
    return {occasion: at for occasion, at in ctx.session.execute(_TOLD) if at}
