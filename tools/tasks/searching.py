"""Makes tasks searchable, finished and shelved ones too."""

import json

from sqlalchemy import text

from memory.archive.store import Entry
from memory.columns import Instant
from tools.builtin.sources import source
from tools.context import Context

# SQLite can't fold the case or the accents of letters outside ASCII, so those titles all count.
_LIKELY = text(
    """
    SELECT id, title, created_at, state FROM tasks
    WHERE state != 'removed' AND (
        title GLOB '*[^ -~]*'
        OR EXISTS (SELECT 1 FROM json_each(:fragments) WHERE instr(lower(title), value))
    )
    """
).columns(created_at=Instant)


@source("task", lead_in="On {day} you put on your list", area="tasks")
def tasks(ctx: Context, fragments: list[str]) -> list[Entry]:
    rows = ctx.session.execute(_LIKELY, {"fragments": json.dumps(fragments)})
    return [Entry("task", title, at, id=id_, tags=(state,)) for id_, title, at, state in rows]
