"""Slot types and readers for talk about starting."""

import re

from tools.calls import Call, Choice
from tools.context import Context
from tools.reminders.medication import is_about_medication
from tools.routines.reading import in_routine
from tools.slots import Heard, open_slot_type, reader, reports_finishing, slot_type, suggester
from tools.steps import walk
from tools.steps.choosing import first_move
from tools.steps.library import playbook_for
from tools.tasks.deadlines import day_of, deadline_in
from tools.tasks.dump import items
from tools.tasks.lists import LIST, SHELF, SHELF_FRONT
from tools.words import gist, is_past_tense, stem, words

# Longer than this, it is a story and not the name of a job.
MAX_JOB_WORDS = 14
# Above a task that was merely shown, and below a reminder that has just rung.
NEARBY = 0.85

_NO_JOB = frozenset(
    """anything everything nothing something any life myself day crying tears without because
    cos until till unless when if but is are was were i im you he she they why how what""".split()
)
_GLAD = frozenset(["joy", "love", "gratitude", "happiness", "kindness", "relief", "pride"])
_CLAUSE = re.compile(r"[,;!?\n]|\.\s")
_COPULA = re.compile(r"\s(?:is|are|feels?|has|looks?)\s.*", re.IGNORECASE | re.DOTALL)


@open_slot_type
def one_job(ctx: Context, text: str) -> float:
    """One thing to do, or a word such as "it" that points at one."""
    said = words(text)
    if not gist(text):
        return float({"it", "that", "this"}.issuperset(said[:1]) and len(said) <= 2)
    if len(said) > MAX_JOB_WORDS or _CLAUSE.search(text) or len(items(text)) != 1:
        return 0.0
    # A dose has no steps, and walking through some would log nothing.
    if stem(said[0]) == "take" and is_about_medication(text):
        return 0.0
    return float(_NO_JOB.isdisjoint(said) and gist(text) != {"all"})


@open_slot_type
def known_job(ctx: Context, text: str) -> float:
    """For wordings that are said of other things too: "I can't start the car"."""
    if not one_job(ctx, text):
        return 0.0
    return float(walk.is_a_known_job(ctx, text) if gist(text) else bool(task_shown(ctx, "")))


@open_slot_type
def dreaded_job(ctx: Context, text: str) -> float:
    """A task, or a job with a playbook: "I can't do dinner" is about a diary."""
    named = gist(text) and one_job(ctx, text)
    return float(bool(named and (LIST.match(ctx, text).sure or playbook_for(text))))


@open_slot_type
def burden(_ctx: Context, text: str) -> float:
    return float(_GLAD.isdisjoint(words(text)))


@slot_type
def step_report(ctx: Context, text: str) -> float:
    """The step on the screen, told in the past: "opened the document"."""
    said = words(text)
    task = walk.on_screen(ctx) if said and is_past_tense(said[0]) else None
    if task is None or reports_finishing(ctx, LIST, text):
        return 0.0
    step = first_move(ctx, task) or ""
    return float(stem(said[0]) in map(stem, words(step)[:1]) and gist(text) <= gist(step))


@slot_type
def task_shown(ctx: Context, text: str) -> float:
    """The last reply was about one task."""
    fresh = ctx.floor.fresh("task", ctx.now) or ctx.floor.unprompted
    return 0.0 if text else NEARBY * bool(fresh and walk.in_focus(ctx))


@slot_type
def nothing_shown(ctx: Context, text: str) -> float:
    return float(not text and not task_shown(ctx, ""))


@slot_type
def step_shown(ctx: Context, text: str) -> float:
    return float(not text and walk.on_screen(ctx) is not None)


@slot_type
def walking(ctx: Context, text: str) -> float:
    """A step is on the screen, or was until some talk of tasks or reminders came between."""
    if text or walk.on_screen(ctx):
        return float(not text)
    between = all(ref.kind in ("task", "reminder", "nudge") for ref in ctx.floor.focus)
    if not between or _suggestion(ctx) or walk.last_walked(ctx) == walk.ROUTINE:
        return 0.0
    return NEARBY * bool(walk.under_way(ctx))


@slot_type
def not_walking(ctx: Context, text: str) -> float:
    return float(not text and not walking(ctx, "") and not in_routine(ctx, ""))


@slot_type
def task_suggested(ctx: Context, text: str) -> float:
    return float(not text and _suggestion(ctx) is not None)


def _suggestion(ctx: Context) -> Call | None:
    """The call behind "Something else", if that is on offer."""
    calls = (choice.call for choice in ctx.floor.choices if choice.call)
    return next((call for call in calls if call.op == "task.next"), None)


@slot_type
def only_shelved(ctx: Context, text: str) -> float:
    """A task on the shelf, where none on the list has as good a claim to the words."""
    if not gist(text) or any(map(str.isdigit, words(text)[:1])):
        return 0.0
    if LIST.match(ctx, text).sure:
        return 0.0
    match = SHELF.match(ctx, text)
    # A shade under its score, so that a reminder of the same name comes first.
    return match.score - 0.02 if match.sure else 0.0


@slot_type
def finished_on_the_shelf(ctx: Context, text: str) -> float:
    """Asked of most things told in the past tense, so it looks no further than the front."""
    return reports_finishing(ctx, SHELF_FRONT, text) and only_shelved(ctx, text)


@slot_type
def due_day(ctx: Context, text: str) -> float:
    return float(day_of(text, ctx.frame) is not None)


def _has_answered(ctx: Context) -> bool:
    """One message gets one thing to do, however many ways it asks."""
    ops = ("overwhelm", "task.breakdown", "task.next", "step.")
    return any(op.startswith(ops) for op in ctx.reply.tried)


@reader
def one_answer(ctx: Context, heard: Heard) -> list[Call]:
    return [] if _has_answered(ctx) else [heard.call]


@reader
def job_to_break(ctx: Context, heard: Heard) -> list[Call]:
    """In "the garage is a nightmare, where do I start", the job came first."""
    call = heard.call
    if gist(call.args.get("which", "")):
        return [call] if ctx.reply.tried[-1:] == ["overwhelm"] else one_answer(ctx, heard)
    subject = _COPULA.sub("", _CLAUSE.split(heard.before)[0])
    if gist(subject) and known_job(ctx, subject):
        call = call.having(which=subject)
    return one_answer(ctx, Heard(call))


@reader
def step_finished(ctx: Context, heard: Heard) -> list[Call]:
    """A bare "done" is surely about a step only while that step is the last thing shown."""
    return one_answer(ctx, heard if walk.on_screen(ctx) else Heard(heard.call.having(sure=False)))


@reader
def another_task(ctx: Context, heard: Heard) -> list[Call]:
    call = _suggestion(ctx)
    if call is None:
        shown = walk.in_focus(ctx)
        call = Call("task.next", {"passed": [shown.id] if shown else []})
    return one_answer(ctx, Heard(call.having(**heard.call.args)))


@suggester
def with_its_deadline(ctx: Context, text: str) -> Choice | None:
    """ "My essay is due on the 15th" may be news or a job."""
    deadline = deadline_in(text, ctx.frame) if "due" in words(text) else None
    if deadline is None or not one_job(ctx, deadline.title):
        return None
    title = f"{deadline.title} due {deadline.words}"
    return Choice("List it with that deadline", Call("task.add", {"title": title}))
