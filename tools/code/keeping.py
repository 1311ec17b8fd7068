"""Habits in the store of patterns, and which of them bear on some words."""

import hashlib
from pathlib import Path

from sqlalchemy import select

from tools.code.credentials import holds_secret
from tools.code.habits import Habit, parts
from tools.code.tables import Origin
from tools.context import Context
from tools.patterns import store
from tools.patterns.tables import Evidence, Pattern
from tools.text import printable
from tools.words import gist

# These name a part of any project, so they tie no task to a folder.
_ANY_PROJECT = gist(
    "src lib app source code api web server client backend frontend main site project"
)
_SAY_NOTHING = gist(
    "code pattern usually handle write add fix call define function named thing use"
)
# A word of the name tells more than one of the category, or of the example.
IN_NAME, IN_CATEGORY, IN_EXAMPLE = 4, 2, 1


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


def stems(text: str) -> frozenset[str]:
    return gist(" ".join(parts(text)))


def tied_to(ctx: Context, title: str) -> list[Origin]:
    """The folders that a task names: "fix the acme login" is tied to ~/work/acme-api/src."""
    found = []
    for origin in ctx.session.scalars(select(Origin)):
        names = (stems(name) - _ANY_PROJECT for name in reversed(Path(origin.path).parts[-3:]))
        if origin.languages and next(filter(None, names), frozenset()) & stems(title):
            found.append(origin)
    return found


def matching(ctx: Context, text: str, least: int = IN_EXAMPLE) -> list[Pattern]:
    """By their words, the best first. A language that the text names narrows them."""
    patterns, wanted = store.ranked(ctx, "code"), stems(text) - _SAY_NOTHING
    if spoken := [p for p in patterns if set(p.tags) & set(parts(text.lower()))]:
        patterns, wanted = spoken, wanted - stems(" ".join(spoken[0].tags))
    query = select(Evidence.pattern_id, Evidence.text).join(Pattern).filter_by(area="code")
    examples = dict(ctx.session.execute(query).all()) if least <= IN_EXAMPLE else {}

    def score(pattern: Pattern) -> int:
        return (
            IN_NAME * len(wanted & stems(" ".join([pattern.text, *pattern.earlier])))
            + IN_CATEGORY * bool(wanted & stems(pattern.category))
            + IN_EXAMPLE * bool(wanted & stems(examples.get(pattern.id, "")))
        )

    scores = {pattern: score(pattern) for pattern in patterns}
    return sorted((p for p in patterns if scores[p] >= least), key=lambda p: -scores[p])
