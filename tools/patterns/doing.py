"""Studies of getting things done: overruns, tasks that wait, first steps, and nudges."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from math import log2

from sqlalchemy import select

from tools.attention.ledger import ACTED_WITHIN
from tools.attention.nudge import TOPICS
from tools.attention.tables import Decision
from tools.context import Context
from tools.estimates.tables import Timing
from tools.patterns.daily import CLEAR_SHARE
from tools.patterns.study import Case, Contrast, Study
from tools.reply import brief, quote
from tools.steps.tables import Step
from tools.tasks.kinds import OTHER, kind_of
from tools.tasks.tables import Task
from tools.when import length
from tools.words import VERBS, words

# An overrun is kept in sixths of a doubling, so that one wild miss doesn't outweigh the rest.
PER_DOUBLING, WILDEST = 6, 18
# Half as long again.
CLEAR_OVERRUN = log2(1.5) * PER_DOUBLING
# A task that isn't done by then has been put off.
SOON = timedelta(days=7)
# The exact test takes time with the cube of this.
MOST_CASES = 300
# The tag of a pattern about ways in, which bears on any task that is broken down.
STEPS = "steps"
# The tag of one that bears on any task that takes more than the usual effort.
BIG = "big"

_NAMES = {"call": "Calls", "email": "Emails and messages", "errand": "Errands", "repair": "Repairs"}


def studies(ctx: Context, since: datetime) -> Iterator[Study]:
    yield _overruns(ctx, since)
    query = select(Task).where(Task.created_at.between(since, ctx.now - SOON))
    newest = query.where(Task.state != "removed").order_by(Task.id.desc()).limit(MOST_CASES)
    tasks = list(ctx.session.scalars(newest))[::-1]
    yield _waiting(tasks)
    yield from _first_steps(ctx, tasks)
    yield _nudges(ctx, since)


def _kind(title: str) -> str:
    return "" if (kind := kind_of(title)) == OTHER else kind


def _named(kind: str) -> str:
    return _NAMES.get(kind, f"{kind.capitalize()} tasks")


def _overruns(ctx: Context, since: datetime) -> Study:
    def word(found: Contrast) -> str:
        inside, outside = (2 ** (each / PER_DOUBLING) for each in (found.inside, found.outside))
        return (
            f"{_named(found.group)} tend to take {inside:.1f} times your guess, "
            f"against {outside:.1f} for other things."
        )

    query = select(Timing).where(Timing.noted_at > since).order_by(Timing.noted_at)
    cases = [
        Case(
            each.noted_at,
            _kind(each.title),
            max(-WILDEST, min(WILDEST, round(log2(each.actual / each.guess) * PER_DOUBLING))),
            f"{quote(each.title)}: guessed {length(each.guess)}, took {length(each.actual)}",
        )
        for each in ctx.session.scalars(query)
        if each.guess and each.actual
    ]
    return Study("overruns", "time", cases[-MOST_CASES:], CLEAR_OVERRUN, word, better=-1)


def _is_done_soon(task: Task) -> bool:
    return task.state == "done" and (task.closed_at or task.created_at) - task.created_at <= SOON


def _case(task: Task, group: str, value: bool, note: str) -> Case:
    return Case(task.created_at, group, value, f"{quote(task.title)} {note}", str(task.ref))


def _waiting(tasks: list[Task]) -> Study:
    def word(found: Contrast) -> str:
        return f"{_named(found.group)} tend to wait on the list for longer than other things."

    cases = [
        _case(task, _kind(task.title), not _is_done_soon(task), "waited for over a week")
        for task in tasks
        # One with a distant deadline was meant to wait.
        if not task.due_on or task.due_on <= (task.created_at + SOON).date()
    ]
    return Study("waiting", "starting", cases, CLEAR_SHARE, word, better=-1)


def _first_steps(ctx: Context, tasks: list[Task]) -> Iterator[Study]:
    def word_any(_found: Contrast) -> str:
        return "Tasks that you break into steps tend to get done sooner."

    def word_verb(found: Contrast) -> str:
        return f"Tasks tend to get done when their first step starts with “{found.group}”."

    query = select(Step.task_id, Step.text).where(Step.task_id.in_([task.id for task in tasks]))
    first = dict(ctx.session.execute(query.order_by(Step.position.desc())).all())
    every, broken = [], []
    for task in tasks:
        step = first.get(task.id, "")
        note = f"got done, starting with “{brief(step, 60)}”"
        every.append(_case(task, STEPS * bool(step), _is_done_soon(task), note))
        if step:
            # Only a known verb, since a pattern's key must hold none of the person's words.
            verb = next((word for word in words(step)[:1] if word in VERBS), "")
            broken.append(_case(task, verb, _is_done_soon(task), note))
    yield Study("breaking down", "starting", every, CLEAR_SHARE, word_any, tags=(BIG,))
    yield Study("first steps", "starting", broken, CLEAR_SHARE, word_verb, tags=(STEPS,))


def _nudges(ctx: Context, since: datetime) -> Study:
    def word(found: Contrast) -> str:
        return f"Nudges about {TOPICS[found.group].label} lead to something more often than others."

    query = select(Decision.sent_at, Decision.topic, Decision.acted_on).order_by(Decision.sent_at)
    sent = ctx.session.execute(query.where(Decision.sent_at.between(since, ctx.now - ACTED_WITHIN)))
    cases = [
        Case(at, topic, acted_on, f"you acted on a nudge about {TOPICS[topic].label}")
        for at, topic, acted_on in sent
        if at and topic in TOPICS and TOPICS[topic].acted_on_by
    ]
    return Study("nudges", "starting", cases[-MOST_CASES:], CLEAR_SHARE, word, tags=("nudges",))
