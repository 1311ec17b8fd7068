"""Makes tasks searchable, finished and shelved ones too."""

from sqlalchemy import func, or_, select

from memory.archive.store import Entry
from tools.builtin.sources import source
from tools.context import Context
from tools.tasks.tables import Task


@source("task", lead_in="On {day} you put on your list")
def tasks(ctx: Context, fragments: list[str]) -> list[Entry]:
    # SQLite can't fold the case or the accents of other letters, so those titles all count.
    is_accented = Task.title.op("GLOB")("*[^ -~]*")
    holds = (func.instr(func.lower(Task.title), fragment) > 0 for fragment in fragments)
    rows = ctx.session.execute(
        select(Task.id, Task.title, Task.created_at, Task.state).where(
            Task.state != "removed", or_(is_accented, *holds)
        )
    )
    return [Entry("task", title, at, id=id_, tags=(state,)) for id_, title, at, state in rows]
