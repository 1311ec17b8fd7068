"""Gathers a review from the other features' records. It only reads."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from statistics import fmean

from sqlalchemy import Integer, func, select

from tools.attention import ledger, policy, state
from tools.attention.nudge import ANYTHING, TOPICS
from tools.attention.tables import Decision
from tools.calls import Ref
from tools.clients.days import Days
from tools.context import Context
from tools.energy import chart, level, rhythm
from tools.estimates.tables import Timing
from tools.hours.record import by_client
from tools.meds.tables import Medicine
from tools.patterns import helped, lookup, plans, showing
from tools.patterns.tables import Pattern
from tools.reminders.medication import drug_named, is_about_medication
from tools.reply import count
from tools.review import wins
from tools.review.results import Energy, Guess, Noticed, Nudged, Review, Worked

# From a week's first day to its last.
WEEK = timedelta(days=6)
# Fewer reports than this would be a grid of blanks.
LEAST_REPORTS = 3
# A topic comes a few times a week at most, so one week says little about it.
NUDGES_OVER = timedelta(weeks=4)
# A nudge that is acted on one time in three earns its place in the day.
HELPS_FROM = 1 / 3
HIDDEN = "[medication]"


@dataclass(frozen=True)
class Gathered:
    review: Review
    pattern: Pattern | None
    # The things that it names.
    sources: list[Ref]


def gather(ctx: Context, days: Days, *, is_weekly: bool = True) -> Gathered:
    """Unless `is_weekly`, it is only what was done in those days."""
    start, end = wins.bounds(ctx, days)
    # An earlier week is seen as it stood at its end.
    then = replace(ctx, now=min(end, ctx.now))
    is_hard = end >= ctx.now and (state.is_bad_week(ctx) or ctx.person.is_resting(ctx.now))
    is_a_week = is_weekly and days.last - days.first <= WEEK
    is_whole = is_weekly and not is_hard
    pattern = showing.one_to_look_at(ctx) if is_whole else None
    pattern = pattern if pattern and lookup.may_see(ctx, pattern) else None
    done, also, hide = wins.done(ctx, days), wins.besides(ctx, days), _discretion(ctx)
    worked = by_client(ctx, days.first, days.last) if ctx.may_see("money") else {}
    guesses = _guesses(ctx, start, end) if ctx.may_see("tasks") and not is_hard else []
    if not ctx.may_see("health"):
        done = [win for win in done if not is_about_medication(win.text)]
        guesses = [guess for guess in guesses if not is_about_medication(guess.title)]
    # A plan, or a kind of nudge, may be about any part of a life.
    is_own = is_whole and ctx.visible is None
    review = Review(
        first=days.first,
        last=days.last,
        title=f"{'Your week' if is_a_week else 'Looking back'}: {days.words(ctx.frame)}",
        opening=_opening(then, start, has_wins=any((done, also, worked, guesses)), is_hard=is_hard),
        done=[hide(win.text) for win in done],
        also=also,
        hours=[Worked(name, time // timedelta(minutes=1)) for name, time in worked.items()],
        energy=_energy(then, start) if is_whole and ctx.may_see("health") else None,
        guesses=[replace(guess, title=hide(guess.title)) for guess in guesses],
        nudges=_nudges(then) if is_own else [],
        plans=[hide(text) for text in _plans(ctx)] if is_own else [],
        pattern=_noticed(ctx, pattern, hide) if pattern else None,
    )
    return Gathered(review, pattern, [win.ref for win in done])


def _opening(ctx: Context, start: datetime, *, has_wins: bool, is_hard: bool) -> str:
    if is_hard:
        rest = "I've kept this to what you did." if has_wins else "getting through is enough."
        return f"It's been a hard time, so {rest}"
    if not has_wins:
        return "Nothing is written down as done, and that's fine. Most of life isn't on a list."
    levels = [report.level for report in level.since(ctx, start) if report.level]
    if ctx.may_see("health") and len(levels) >= LEAST_REPORTS and fmean(levels) <= level.LOW:
        return "You did all this on low energy, which takes more."
    return ""


def _energy(ctx: Context, start: datetime) -> Energy | None:
    """The map; or until there is one, these days' own reports, with nothing read into them."""
    found = rhythm.measure(ctx)
    if found.enough:
        basis = f"From {count(found.reports, 'report')} on {count(found.days, 'day')}"
        caption = f"{chart.claims(found)} {basis}, {chart.SCALE}.".strip()
        return Energy(chart.DAYS, chart.rows(ctx, found.cells), caption)
    reports = [report for report in level.since(ctx, start) if report.level]
    if len(reports) < LEAST_REPORTS:
        return None
    caption = f"From {count(len(reports), 'report')} so far, {chart.SCALE}."
    return Energy(chart.DAYS, chart.rows(ctx, rhythm.cells_of(ctx, reports)), caption)


def _guesses(ctx: Context, start: datetime, end: datetime) -> list[Guess]:
    """The latest first."""
    query = select(Timing).where(Timing.noted_at.between(start, end))
    return [
        Guess(timing.title, timing.guess_minutes, timing.actual_minutes)
        for timing in ctx.session.scalars(query.order_by(Timing.noted_at.desc(), Timing.id.desc()))
        if timing.guess_minutes and timing.actual_minutes
    ]


def _nudges(ctx: Context) -> list[Nudged]:
    """The most acted on first. How many were sent stays out, being a count of misses."""
    query = (
        select(Decision.topic, func.count(), func.sum(Decision.acted_on, type_=Integer))
        .where(Decision.sent_at.between(ctx.now - NUDGES_OVER, ctx.now))
        .group_by(Decision.topic)
    )
    found = []
    for name, sent, acted in ctx.session.execute(query):
        topic = TOPICS.get(name)
        if topic is None or topic.acted_on_by in ((), ANYTHING):
            continue
        if acted / sent >= HELPS_FROM:
            found.append(Nudged(topic.label, acted, helps=True))
        elif sent >= policy.IGNORED_IN_A_ROW and ledger.record(ctx, topic).wanted:
            found.append(Nudged(topic.label, acted, helps=False))
    return sorted(found, key=lambda each: (-each.acted_on, each.about))


def _plans(ctx: Context) -> list[str]:
    reports = (helped.report(ctx, plan) for plan in plans.active(ctx))
    return [f"{each.plan} {each.text}" for each in reports if each.verdict != "too early"]


def _noticed(ctx: Context, pattern: Pattern, hide: Callable[[str], str]) -> Noticed:
    text, *evidence = map(hide, showing.lines(ctx, showing.card(ctx, pattern)))
    return Noticed(pattern.id, pattern.state, text, [line.removeprefix("• ") for line in evidence])


def _discretion(ctx: Context) -> Callable[[str], str]:
    """What takes medicines' names out of a text, since a review is saved and shown to others."""
    if ctx.preferences.show_medication_names:
        return str
    logged = ctx.session.scalars(select(Medicine.name))
    # Those of the person's own that no list knows.
    unlisted = [re.escape(name) for name in logged if name and not is_about_medication(name)]

    def hide(text: str) -> str:
        # By runs of letters, to find one in "post-Vyvanse" or "Concerta36" too.
        text = re.sub(r"[^\W\d_]+", lambda m: HIDDEN if drug_named(m[0].lower()) else m[0], text)
        return re.sub(rf"(?i)\b(?:{'|'.join(unlisted)})\b", HIDDEN, text) if unlisted else text

    return hide
