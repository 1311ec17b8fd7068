"""The list and the shelf, and how people refer to what is on them."""

from datetime import timedelta

from sqlalchemy import select

from tools.calls import Ref
from tools.context import Context
from tools.refs import DOABLE, Candidate, Kind
from tools.tasks.tables import State, Task

# Long enough for someone who looks at their list weekly to learn where a task went.
FADING_SHOWN_FOR = timedelta(days=14)


def tasks_in(ctx: Context, state: State) -> list[Task]:
    return list(ctx.session.scalars(select(Task).filter_by(state=state).order_by(Task.id)))


def has_faded_lately(ctx: Context) -> bool:
    query = select(Task.id).filter_by(state="shelved")
    return bool(ctx.session.scalar(query.where(Task.faded_at > ctx.now - FADING_SHOWN_FOR)))


def _candidates(ctx: Context, state: State) -> list[Candidate]:
    rows = ctx.session.execute(select(Task.id, Task.title).filter_by(state=state).order_by(Task.id))
    return [Candidate(Ref("task", id_), title) for id_, title in rows]


LIST = Kind("task", "on your list", lambda ctx: _candidates(ctx, "open"))
SHELF = Kind("task", "on the shelf", lambda ctx: _candidates(ctx, "shelved"))
DOABLE.append(LIST)
