"""Scans a remembered folder again, in a child process. It never sends code to a model."""

from dataclasses import replace
from datetime import datetime
from functools import partial

import structlog
from pydantic import TypeAdapter
from sqlalchemy import delete, func, select

from tools import children
from tools.code import keeping
from tools.code.habits import Survey
from tools.code.tables import Origin, Rescan
from tools.context import Context
from tools.jobs import JOBS, Job
from tools.patterns import store
from tools.workshop import Workshop

log = structlog.get_logger()

# Enough for some fifty thousand files.
PATIENCE_SECONDS = 900


def next_due(ctx: Context) -> datetime | None:
    return ctx.session.scalar(select(func.min(Rescan.asked_at)))


async def work(workshop: Workshop) -> None:
    while owed := await workshop.run(_owed, commit=False):
        last, origin_id, arguments = owed
        surveys = await _scan(arguments) if arguments else []
        await workshop.run(partial(_settle, last, origin_id, surveys))


def _owed(ctx: Context) -> tuple[int, int, list[str]] | None:
    rescan = ctx.session.scalar(select(Rescan).order_by(Rescan.id.desc()).limit(1))
    if rescan is None:
        return None
    origin = ctx.session.get(Origin, rescan.origin)
    arguments = [origin.path, str(origin.most), *origin.languages] if origin else []
    return rescan.id, rescan.origin, arguments


async def _scan(arguments: list[str]) -> list[Survey]:
    """Nothing if it fails. The next finished task tries again."""
    try:
        output = await children.python(
            "-m", "tools.code.survey", *arguments, seconds=PATIENCE_SECONDS
        )
        return TypeAdapter(list[Survey]).validate_json(output)
    except (TimeoutError, children.ChildFailed, ValueError) as error:
        log.warning("code scan failed", error=type(error).__name__)
        return []


def _settle(last: int, origin_id: int, surveys: list[Survey], ctx: Context) -> None:
    ctx.session.execute(delete(Rescan).filter_by(origin=origin_id).where(Rescan.id <= last))
    if (origin := ctx.session.get(Origin, origin_id)) is None:
        return
    # A folder that is gone, or isn't mounted, keeps its patterns.
    for survey in (each for each in surveys if each.habits):
        before = {p.key: p for p in keeping.patterns_of(ctx, origin) if survey.language in p.tags}
        for habit in survey.habits:
            # A model or an embedding may have chosen the category that it has.
            known = before.pop(keeping.key_of(origin, habit), None)
            keeping.keep(ctx, origin, replace(habit, category=known.category) if known else habit)
        for gone in before.values():
            if gone.state == "suggested":
                store.remove(ctx, gone)


JOBS["code"] = Job(next_due, work)
