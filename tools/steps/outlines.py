"""Where a task's steps come from: an earlier breakdown, a playbook, or a general method."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from tools.context import Context
from tools.steps import library, state
from tools.steps.library import Atom
from tools.steps.tables import Step
from tools.tasks.kinds import kind_of
from tools.tasks.tables import Task

Source = Literal["earlier", "playbook", "method", "model"]

# A year or more of breakdowns for most people, so that last year's tax return is among them.
REMEMBERED = 300
# Two lines on a phone.
LONGEST_STEP = 140


@dataclass(frozen=True)
class Outline:
    source: Source
    atoms: tuple[Atom, ...]


def outline_for(ctx: Context, task: Task) -> Outline:
    if atoms := _earlier(ctx, task):
        return Outline("earlier", atoms)
    if playbook := library.playbook_for(task.title):
        return Outline("playbook", playbook.atoms)
    return Outline("method", library.method_for(kind_of(task.title)))


def _earlier(ctx: Context, task: Task) -> tuple[Atom, ...]:
    """The steps that the same job had last time, with whatever the person made of them."""
    job = set(library.essence(task.title))
    broken_down = select(Step.task_id).where(Step.task_id != task.id).distinct()
    latest = broken_down.order_by(Step.task_id.desc()).limit(REMEMBERED)
    query = select(Task.id, Task.title).where(Task.id.in_(latest)).order_by(Task.id.desc())
    for id_, title in ctx.session.execute(query).all():
        if job and set(library.essence(title)) == job:
            steps = state.steps_of(ctx, id_)
            return tuple(Atom(step.text, step.smaller) for step in steps if not step.shrunk)
    return ()
