"""Keeps what was said at each group's latest sitting."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import delete, select

from memory.minutes import Minutes
from tools.context import Context
from tools.groups.council import Remark


def take(ctx: Context, group: str, speaker: str, remarks: Sequence[Remark], outcome: str) -> None:
    # A new row, so that the ids tell which group sat last.
    ctx.session.execute(delete(Minutes).filter_by(group=group))
    said = [asdict(remark) for remark in remarks]
    ctx.save(Minutes(group=group, at=ctx.now, speaker=speaker, remarks=said, outcome=outcome))


def latest(ctx: Context) -> dict[str, Minutes]:
    """By group, the newest first."""
    rows = ctx.session.scalars(select(Minutes).order_by(Minutes.id.desc()))
    return {row.group: row for row in rows}


def gave_the_last_reply(ctx: Context) -> bool:
    sat = {"group.ask", "task.next", "plan.day"}.intersection(ctx.floor.last_ops)
    return bool(sat) and not ctx.floor.unprompted
