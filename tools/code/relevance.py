"""Which folders and habits some words are about."""

import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from tools.code import keeping, languages
from tools.code.habits import parts
from tools.code.tables import Origin
from tools.context import Context
from tools.patterns import store
from tools.patterns.tables import Evidence, Pattern
from tools.words import gist

# These name a part of any project, so they tie no task to a folder.
_ANY_PROJECT = gist(
    "src lib app source code api web server client backend frontend main site project"
)
_SAY_NOTHING = gist(
    "code pattern usually handle write add fix call define function named thing use"
)
# Habits are named with these, but so is much of life: "return the shoes", "write a check".
_EVERYDAY = gist("return check fall back missing ignore break continue raise catch throw sleep")
_PROGRAMMING = gist(
    "code bug refactor implement endpoint api function module script repo backend frontend "
    "webhook websocket parser cli database sql http json async caching auth exception retry "
    "handler logging python javascript typescript golang java php"
)
# A word of the name tells more than one of the category, or of the example.
IN_NAME, IN_CATEGORY, IN_EXAMPLE = 4, 2, 1


def _stems(text: str) -> frozenset[str]:
    return gist(" ".join(parts(text)))


def sounds_like_code(text: str) -> bool:
    return bool(gist(text) & _PROGRAMMING)


def _folder_words(origin: Origin) -> frozenset[str]:
    names = (_stems(name) - _ANY_PROJECT for name in reversed(Path(origin.path).parts[-3:]))
    return next(filter(None, names), frozenset())


def tied_to(ctx: Context, title: str) -> list[Origin]:
    """The folders that a task names: "fix the acme login" is tied to ~/work/acme-api/src."""
    origins, said = ctx.session.scalars(select(Origin)), _stems(title)
    return [origin for origin in origins if origin.languages and _folder_words(origin) & said]


def _spoken(text: str) -> dict[str, str]:
    """The words that name a language, each with that language. "Go" does so only after "in"."""
    found = {}
    for word in re.findall(r"(?<=\bin )go\b|\b(?!go\b)\w[\w#+]+", text.lower()):
        with suppress(ValueError):
            found[word] = languages.named(word).name
    return found


def in_its_language(text: str, patterns: list[Pattern]) -> list[Pattern]:
    spoken = set(_spoken(text).values())
    return [pattern for pattern in patterns if not spoken or spoken & set(pattern.tags)]


def _wanted(text: str) -> frozenset[str]:
    return _stems(text) - _SAY_NOTHING - _stems(" ".join(_spoken(text)))


def _name_of(pattern: Pattern) -> frozenset[str]:
    return _stems(" ".join([pattern.text, *pattern.earlier]))


def is_named(ctx: Context, text: str) -> bool:
    """Every word is in the name or category of a habit, so "time management" is about life."""
    wanted = _wanted(text).difference(*map(_folder_words, tied_to(ctx, text)))
    known = (_name_of(each) | _stems(each.category) for each in store.ranked(ctx, "code"))
    return bool(wanted - _EVERYDAY) and not wanted.difference(*known)


def matching(ctx: Context, text: str, *, unasked: bool = False) -> list[Pattern]:
    """Those of a folder that the text names come first, and then the best by their words.

    One that is brought up `unasked` must have a telling word in its name.
    """
    patterns = in_its_language(text, store.ranked(ctx, "code"))
    wanted, least = (_wanted(text) - _EVERYDAY, IN_NAME) if unasked else (_wanted(text), IN_EXAMPLE)
    query = select(Evidence.pattern_id, Evidence.text).join(Pattern).filter_by(area="code")
    examples = {} if unasked else dict(ctx.session.execute(query).all())
    scores = {
        pattern: IN_NAME * len(wanted & _name_of(pattern))
        + IN_CATEGORY * bool(wanted & _stems(pattern.category))
        + IN_EXAMPLE * bool(wanted & _stems(examples.get(pattern.id, "")))
        for pattern in patterns
    }
    near = {each for origin in tied_to(ctx, text) for each in keeping.patterns_of(ctx, origin)}
    found = (pattern for pattern in patterns if scores[pattern] >= least)
    return sorted(found, key=lambda p: (p not in near or scores[p] < IN_CATEGORY, -scores[p]))
