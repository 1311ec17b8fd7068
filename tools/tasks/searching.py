"""Makes tasks searchable, finished and shelved ones too."""

from sqlalchemy import LargeBinary, func, or_, select

from memory.archive.store import Entry
from tools.builtin.sources import source
from tools.context import Context
from tools.tasks.tables import Task

# SQLite can't fold the case or the accents of letters outside ASCII, so those titles all count.
_BEYOND_ASCII = func.length(Task.title) != func.length(Task.title.cast(LargeBinary))


@source("task", lead_in="On {day} you put on your list", area="tasks")
def tasks(ctx: Context, fragments: list[str]) -> list[Entry]:
    likely = or_(_BEYOND_ASCII, *(Task.title.like(f"%{fragment}%") for fragment in fragments))
    query = select(Task.id, Task.title, Task.created_at, Task.state)
    rows = ctx.session.execute(query.where(likely, Task.state != "removed"))
    return [Entry("task", title, at, id=id_, tags=(state,)) for id_, title, at, state in rows]
