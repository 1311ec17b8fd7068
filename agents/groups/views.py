"""What each agent makes of a question by its own rules, from the rows that it looks after."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from agents.personas import cast
from tools.breadcrumbs.related import related_note
from tools.briefings.day import first_fixed
from tools.care import record as care
from tools.context import Context
from tools.energy import level
from tools.estimates.buffer import rounded_up
from tools.estimates.lengths import planned_length
from tools.estimates.wording import span
from tools.reply import quote
from tools.steps import choosing, walk
from tools.steps.library import playbook_for
from tools.tasks.kinds import USUAL_EFFORT, effort_of
from tools.tasks.lists import tasks_in
from tools.tasks.tables import Task
from tools.when import clock, day_name, distance
from tools.words import VERB_STEMS, VERBS, gist, tokens, words

# A job is named in the last few words of a question.
LONGEST_JOB = 8
# A longer job is easier to begin as one short run.
ONE_RUN = timedelta(minutes=25)
# An ordinary gap between meals, and between drinks.
FED_FOR, WATERED_FOR = timedelta(hours=4), timedelta(hours=2)

# A question made only of these is about the moment, and not about any one thing.
_OF_THE_MOMENT = gist(
    "what whats how hows should shall can could do doing next now first start begin work tackle "
    "today day morning afternoon evening tonight help think thoughts ideas advice suggest check "
    "in going plan any best good thing task job something anything else stuck where which one "
    "pick choose hi hello hey guys everyone all right feel feeling am about"
)


@dataclass(frozen=True)
class View:
    agent: str
    text: str
    # What a later stage builds on.
    task: Task | None = None
    length: timedelta | None = None
    by_model: bool = False


def of(ctx: Context, agent: str, question: str, before: View | None = None) -> View | None:
    """None if the agent has no rules, or they have nothing to go on."""
    task = (before and before.task) or job_in(ctx, question)
    # Anchor knows about the person, and nothing about any one job.
    task = None if agent == "anchor" else task
    is_asked = task or before or is_of_the_moment(question)
    if agent not in _RULES or not (is_asked or keenness(ctx, agent, question)):
        return None
    length = before.length if before else None
    if task and agent == "flux":
        length = rounded_up(planned_length(ctx, task.title))
    text = _RULES[agent](ctx, task, length)
    return View(agent, text, task, length) if text else None


def keenness(ctx: Context, agent: str, question: str) -> int:
    """How much a question is this agent's: by its name above all, and by its topics."""
    said = set(words(question))
    topics = cast(ctx.preferences)[agent].topics | _ALSO_ABOUT.get(agent, frozenset())
    return 10 * (agent in said) + len(topics & said)


def job_in(ctx: Context, question: str) -> Task | None:
    """The task that it names, else a job that isn't listed, else the next one if any will do."""
    if listed := task_named(ctx, question):
        return listed
    if is_of_the_moment(question):
        action = choosing.next_action(ctx, energy=level.current(ctx))
        return action.task if action else None
    said = tokens(question)
    for first in said[-LONGEST_JOB:]:
        title = question[first.start : said[-1].end]
        opens_a_job = words(title)[0] in VERBS - {"do", "take", "get"} or playbook_for(title)
        if opens_a_job and gist(title) - _OF_THE_MOMENT and walk.is_a_known_job(ctx, title):
            return Task(id=0, title=title)
    return None


def task_named(ctx: Context, text: str) -> Task | None:
    """The open task with the most of its subject in the text, if that is half or more."""
    said = gist(text)

    def share(task: Task) -> tuple[float, int]:
        meaning = gist(task.title)
        subject = meaning - VERB_STEMS - _OF_THE_MOMENT or meaning
        return len(subject & said) / max(len(subject), 1), len(meaning & said)

    best = max(tasks_in(ctx, "open"), key=share, default=None)
    return best if best and share(best)[0] >= 0.5 else None


def is_of_the_moment(question: str) -> bool:
    return gist(question) <= _OF_THE_MOMENT


def _entropy(ctx: Context, task: Task | None, _length: timedelta | None) -> str | None:
    step = task and choosing.first_move(ctx, task)
    return f"The way into {quote(task.title)}: {step}" if task and step else None


def _flux(ctx: Context, task: Task | None, length: timedelta | None) -> str | None:
    lines = [f"Allow {span(length)} for {quote(task.title)}."] if task and length else []
    if fixed := _next_fixed(ctx):
        lines.append(fixed)
    return " ".join(lines) or None


def _next_fixed(ctx: Context) -> str | None:
    frame, fixed = ctx.frame, first_fixed(ctx, ctx.frame.today)
    if fixed is None:
        return None
    when = f"{clock(fixed.due, frame)}, {distance(fixed.due, frame)}"
    return f"Next up is {quote(fixed.text)} at {when}."


def _momentum(ctx: Context, task: Task | None, length: timedelta | None) -> str | None:
    energy = level.current(ctx)
    known = f"You said your energy is {level.NAMES[energy]}" if energy else None
    if task is None:
        return known and f"{known}. Whatever size of day fits that is the right one."
    name, is_heavy = quote(task.title), effort_of(task.title) > USUAL_EFFORT
    if energy and energy <= level.LOW:
        return f"{known}, so {'one step of' if is_heavy else 'a gentle go at'} {name} is plenty."
    if energy and energy >= level.HIGH:
        return f"{known}, so this is a good moment for {name}."
    if is_heavy or (length and length > ONE_RUN):
        return f"Take {name} in runs of {span(ONE_RUN)}, with a break after each."
    return f"{name} is light enough for one go."


def _anchor(ctx: Context, _task: Task | None, _length: timedelta | None) -> str | None:
    for need, lasts, remedy in (("food", FED_FOR, "A bite"), ("water", WATERED_FOR, "A glass")):
        at = care.last(ctx, need)
        if at and at < ctx.now - lasts:
            return (
                f"My last record of {need} is from {distance(at, ctx.frame)}. {remedy} would help."
            )
        if at is None:
            return f"I have no record of {need} yet. {remedy} first would count."
    return "Food and water are both logged lately, so the basics are in place."


def _archive(ctx: Context, task: Task | None, _length: timedelta | None) -> str | None:
    note = task and related_note(ctx, task.title)
    if not note:
        return None
    return f"From {day_name(ctx.local(note.at).date(), ctx.frame)}: {quote(note.text)}."


def _pattern(ctx: Context, task: Task | None, _length: timedelta | None) -> str | None:
    return f"One thing is enough: {quote(task.title)}." if task else _next_fixed(ctx)


_RULES: dict[str, Callable[[Context, Task | None, timedelta | None], str | None]] = {
    "entropy": _entropy,
    "flux": _flux,
    "momentum": _momentum,
    "anchor": _anchor,
    "archive": _archive,
    "pattern": _pattern,
}
# Too common to route a whole message by, but telling once a group has been asked.
_ALSO_ABOUT = {
    "entropy": frozenset("step tackle approach break first".split()),
    "flux": frozenset("long time when hours fit schedule".split()),
    "momentum": frozenset("manage break rest push".split()),
    "anchor": frozenset("food drink snack body basics".split()),
    "archive": frozenset("remember said know note last".split()),
}
