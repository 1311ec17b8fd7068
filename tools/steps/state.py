"""How far a task has got through its steps."""

from datetime import datetime

from sqlalchemy import select

from tools.context import Context
from tools.steps.tables import Step


def steps_of(ctx: Context, task_id: int) -> list[Step]:
    query = select(Step).filter_by(task_id=task_id).order_by(Step.position, Step.id)
    return list(ctx.session.scalars(query))


def waiting(ctx: Context, task_id: int) -> list[Step]:
    return [step for step in steps_of(ctx, task_id) if step.state == "waiting"]


def current_step(ctx: Context, task_id: int) -> str | None:
    return next((step.text for step in waiting(ctx, task_id)), None)


def last_done_step(ctx: Context, task_id: int) -> tuple[str, datetime] | None:
    done = [step for step in steps_of(ctx, task_id) if step.state == "done"]
    return (done[-1].text, done[-1].touched_at) if done else None
