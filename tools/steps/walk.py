"""A walk is a task being taken one step at a time: which one is meant, and how a step is shown."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from memory.journal import Turn
from tools.caching import cached
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote
from tools.steps import outlines, state
from tools.steps.library import Atom, playbook_for
from tools.steps.tables import Step
from tools.tasks.kinds import OTHER, kind_of
from tools.tasks.lists import LIST, SHELF
from tools.tasks.tables import Task
from tools.words import gist

KIND, ROUTINE = "walk", "routine"
# More messages than this since a step was shown, and they are no longer in its walk.
TURNS_BACK = 60
# After other talk, "next" still means the walk that last moved within one sitting.
WARM_FOR = timedelta(hours=3)
# Short enough that agreeing to it costs nothing.
TIMER = "2 minutes"


@dataclass(frozen=True)
class Position:
    task_id: int
    title: str
    # None once the steps have run out.
    step: str | None


def ref_of(task: Task) -> Ref:
    return Ref(KIND, task.id)


def open_task(ctx: Context, task_id: int) -> Task | None:
    task = ctx.session.get(Task, task_id)
    return task if task and task.state == "open" else None


def on_screen(ctx: Context) -> Task | None:
    """The task whose step was the last thing shown."""
    return next((open_task(ctx, ref.id) for ref in ctx.floor.focus if ref.kind == KIND), None)


def in_focus(ctx: Context) -> Task | None:
    """The task that "it" means, if there is exactly one."""
    ids = [ref.id for ref in ctx.floor.focus if ref.kind == "task"]
    return open_task(ctx, ids[0]) if len(ids) == 1 else None


@cached
def last_walked(ctx: Context) -> str | None:
    """Whether the last step that was shown was a task's (`KIND`) or a routine's (`ROUTINE`)."""
    turns = ctx.session.scalars(select(Turn.shown).order_by(Turn.id.desc()).limit(TURNS_BACK))
    shown = (ref.partition(":")[0] for refs in turns.all() for ref in refs)
    kinds = (*(ref.kind for ref in ctx.floor.focus), *shown)
    return next((kind for kind in kinds if kind in (KIND, ROUTINE)), None)


def under_way(ctx: Context) -> Task | None:
    """The task that "next" would be about."""
    if task := on_screen(ctx):
        return task
    if (task := in_focus(ctx)) and state.waiting(ctx, task.id):
        return task
    warm = select(Step.task_id).where(Step.touched_at > ctx.now - WARM_FOR)
    id_ = ctx.session.scalar(warm.order_by(Step.touched_at.desc(), Step.id.desc()).limit(1))
    return open_task(ctx, id_) if id_ and state.waiting(ctx, id_) else None


def meant(ctx: Context, which: str, call: Call) -> Task:
    """The task that is named, or else the one under way."""
    if gist(which):
        return ctx.session.get_one(Task, LIST.pick(ctx, which, call)[0])
    if task := under_way(ctx) or in_focus(ctx):
        return task
    raise Refusal("No steps are under way. Say “break down” and the thing, and I'll find one.")


def lay_out(ctx: Context, task: Task, atoms: tuple[Atom, ...]) -> list[Step]:
    """Put these steps after any that the task has."""
    first = max((step.position + 1 for step in state.steps_of(ctx, task.id)), default=0)
    return [
        ctx.save(
            Step(task_id=task.id, position=at, text=a.text, smaller=a.smaller, touched_at=ctx.now)
        )
        for at, a in enumerate(atoms, first)
    ]


def ahead(ctx: Context, task: Task) -> list[Step]:
    """The steps that are left. A first step that was only suggested is stored once it is used."""
    if state.steps_of(ctx, task.id):
        return state.waiting(ctx, task.id)
    return lay_out(ctx, task, outlines.outline_for(ctx, task).atoms)


def put_before(ctx: Context, step: Step, text: str, *, shrunk: int = 0) -> Step:
    at = step.position
    for later in state.steps_of(ctx, step.task_id):
        later.position += later.position >= at
    return ctx.save(
        Step(task_id=step.task_id, position=at, text=text, shrunk=shrunk, touched_at=ctx.now)
    )


def show(ctx: Context, task: Task, text: str, *more: Choice, timer: bool = False) -> Position:
    """Make a step what "done" and "smaller" are about, and offer those."""
    ctx.show(ref_of(task), task.ref)
    which = {"which": str(task.ref)}
    done = Choice("Done", Call("step.done", which))
    smaller = Choice("Smaller", Call("step.smaller", which))
    if timer:
        start = Choice("Start the timer", Call("step.timer", which), affirms=True)
        prompt = ctx.vary("Want a two-minute timer?", "Shall I put a two-minute timer on it?")
        ctx.offer(start, done, smaller, *more, prompt=prompt)
    else:
        ctx.offer(done, smaller, *more)
    return Position(task.id, task.title, text)


def show_end(ctx: Context, task: Task, *more: Choice) -> Position:
    """Steps are a guess at a task, so only the person can say that it is finished."""
    ctx.show(task.ref)
    tick = Choice("Tick it off", Call("task.done", {"which": str(task.ref)}), affirms=True)
    ctx.offer(tick, Choice("Not yet"), *more, prompt=f"Is {quote(task.title)} finished?")
    return Position(task.id, task.title, None)


def is_a_known_job(ctx: Context, text: str) -> bool:
    """Whether some words name a task, or plainly a job: "the taxes", but not "the car"."""
    listed = LIST.match(ctx, text).sure or SHELF.match(ctx, text).sure
    return listed or kind_of(text) != OTHER or playbook_for(text) is not None
