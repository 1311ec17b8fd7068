"""Finds a routine by its name, and the run that is under way."""

from datetime import timedelta

from sqlalchemy import select

from tools.context import Context
from tools.routines.starters import starters
from tools.routines.tables import Routine, RoutineRun
from tools.words import words

# Long enough for a shower and a long distraction. After it, a routine starts from the top.
LAPSES_AFTER = timedelta(hours=3)

_SAME_NAME = {"night": "evening", "bedtime": "evening", "nighttime": "evening", "bed": "evening"}


def name_in(text: str) -> str:
    name = " ".join(word for word in words(text) if word not in ("my", "the", "a", "an"))
    return _SAME_NAME.get(name, name)


def everything(ctx: Context) -> dict[str, Routine]:
    own = ctx.session.scalars(select(Routine).order_by(Routine.id))
    return {routine.name: routine for routine in (*starters(), *own)}


def under_way(ctx: Context) -> RoutineRun | None:
    run = ctx.session.scalar(select(RoutineRun).order_by(RoutineRun.id.desc()).limit(1))
    return run if run and run.ahead and ctx.now - run.moved_at <= LAPSES_AFTER else None
