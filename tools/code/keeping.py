"""Habits in the store of patterns."""

import hashlib
from pathlib import Path

from sqlalchemy import select

from tools.code.credentials import holds_secret
from tools.code.habits import Habit
from tools.code.tables import Origin
from tools.context import Context
from tools.patterns import store
from tools.patterns.tables import Pattern
from tools.text import printable


def key_of(origin: Origin, habit: Habit) -> str:
    """A hash, since erasing doesn't look for the person's words in a key."""
    digest = hashlib.sha256(habit.name.encode(errors="replace")).hexdigest()[:16]
    return f"{origin.id}:{habit.language}:{digest}"


def patterns_of(ctx: Context, origin: Origin) -> list[Pattern]:
    query = select(Pattern).filter_by(source="code").where(Pattern.key.startswith(f"{origin.id}:"))
    return list(ctx.session.scalars(query))


def keep(ctx: Context, origin: Origin, habit: Habit) -> Pattern | None:
    if holds_secret(habit.snippet):
        return None
    place = printable(f"{Path(origin.path).name}/{habit.place}".rstrip("/"))
    finding = store.Finding(
        source="code",
        key=key_of(origin, habit),
        category=habit.category,
        text=" ".join(printable(habit.name).replace("_", " ").split()),
        # How sure it is that this is a habit: a half for one file, and nine tenths for nine.
        strength=round(habit.files / (habit.files + 1), 3),
        evidence=[store.Sign(printable(habit.snippet), ctx.now, place)],
        tags=(habit.language,),
    )
    return store.suggest(ctx, finding)
