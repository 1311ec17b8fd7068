"""The list and the shelf, and how people refer to what is on them."""

from sqlalchemy import select

from tools.calls import Ref
from tools.context import Context
from tools.refs import DOABLE, Candidate, Kind
from tools.tasks.tables import State, Task


def tasks_in(ctx: Context, state: State) -> list[Task]:
    return list(ctx.session.scalars(select(Task).filter_by(state=state).order_by(Task.id)))


def _candidates(ctx: Context, state: State) -> list[Candidate]:
    rows = ctx.session.execute(select(Task.id, Task.title).filter_by(state=state).order_by(Task.id))
    return [Candidate(Ref("task", id_), title) for id_, title in rows]


LIST = Kind("task", "on your list", lambda ctx: _candidates(ctx, "open"))
SHELF = Kind("task", "on the shelf", lambda ctx: _candidates(ctx, "shelved"))
DOABLE.append(LIST)
