"""Whether a plan has helped: what the person did when it rang, and how its pattern has gone."""

from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from typing import Literal

from sqlalchemy import select

from tools.context import Context
from tools.patterns import plans, record, store
from tools.patterns.tables import Firing, Pattern, Plan
from tools.reply import count
from tools.when.wording import day_and_month

# Fewer rings or cases than this say nothing either way.
ENOUGH = 3
# How often an echo comes up is compared once the plan has stood this long.
LONG_ENOUGH = timedelta(days=14)

Verdict = Literal["too early", "helping", "unclear"]


@dataclass(frozen=True)
class Report:
    id: int
    plan: str
    rang: int
    acted_on: int
    verdict: Verdict
    text: str


def report(ctx: Context, plan: Plan) -> Report:
    """A before and after is no experiment, so the most that it says is "seems"."""
    answers = ctx.session.scalars(select(Firing.answer).filter_by(plan_id=plan.id)).all()
    acted = answers.count("done")
    pattern = ctx.session.get(Pattern, plan.pattern_id) if plan.pattern_id else None
    since = day_and_month(ctx.frame.day_of(plan.created_at))
    said = [f"You've acted on it {_times(acted)} since {since}."] if acted else []
    verdict: Verdict = "too early"
    if len(answers) >= ENOUGH:
        has_eased = _has_eased(ctx, plan, pattern) if pattern else None
        is_helping = acted * 2 >= len(answers) if has_eased is None else has_eased
        verdict = "helping" if is_helping else "unclear"
        if has_eased is not None:
            said.append(
                f"Your logs show the pattern {'easing' if has_eased else 'much as it was'}."
            )
        elif pattern and pattern.source == "echo" and ctx.now - plan.created_at >= LONG_ENOUGH:
            said.append(_how_often(ctx, plan, pattern))
    opening = {
        "too early": "It's too early to say whether it helps.",
        "helping": "It seems to be helping.",
        "unclear": "I can't see it helping so far; another time or wording might suit better.",
    }[verdict]
    text = " ".join([opening, *said])
    return Report(plan.id, plans.promise(plan), len(answers), acted, verdict, text)


def _has_eased(ctx: Context, plan: Plan, pattern: Pattern) -> bool | None:
    """Whether its cases have moved the right way by half a clear gap. None with too few."""
    if pattern.source != "record":
        return None
    name, group, _ = (pattern.key or "//").split("/")
    for study in record.studies(ctx):
        if study.name == name:
            cases = [case for case in study.cases if case.group == group]
            before = [case.value for case in cases if case.at < plan.created_at]
            after = [case.value for case in cases if case.at >= plan.created_at]
            if min(len(before), len(after)) >= ENOUGH:
                return study.better * (fmean(after) - fmean(before)) >= study.least_gap / 2
    return None


def _how_often(ctx: Context, plan: Plan, pattern: Pattern) -> str:
    """With no verdict, since hearing more of a good habit is good news."""
    frame, start = ctx.frame, plan.created_at - (ctx.now - plan.created_at)
    times = [sign.at for sign in store.evidence(ctx, pattern)]
    before = len({frame.day_of(at) for at in times if start <= at < plan.created_at})
    after = len({frame.day_of(at) for at in times if at >= plan.created_at})
    now = f"It has come up on {count(after, 'day')}" if after else "It hasn't come up"
    return f"{now} since then, against {count(before, 'day')} in as long before."


def _times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")
