"""The playbooks and general methods, and which playbook a title names.

A playbook's name is a row of words that must account for the whole title, in order, so that one
shared word is never enough. `a|b` is a choice, `a?` may be left out, and `*` stands for up to
three words that describe the thing ("pay * bill"). Where the small words matter ("washing up"),
the name goes under `literally`.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from tools.tasks.kinds import PREPOSITIONS
from tools.words import EMPTY_WORDS, VERB_STEMS, stem, words

# No job has a longer name, and the cap keeps a pasted paragraph cheap.
MAX_TITLE_WORDS = 30

_HERE = Path(__file__).parent
_METHODS = tomllib.loads((_HERE / "methods.toml").read_text(encoding="utf-8"))
_PADDING = frozenset(map(stem, _METHODS["padding"].split()))
_ALSO_NOUNS = frozenset(["post", "mail", "email", "report", "present", "call", "moving"])


@dataclass(frozen=True)
class Atom:
    text: str
    smaller: str | None = None

    @classmethod
    def parse(cls, line: str) -> "Atom":
        text, _, smaller = line.partition(" | ")
        return cls(text, smaller or None)


@dataclass(frozen=True)
class Playbook:
    name: str
    pattern: re.Pattern[str]
    literally: tuple[str, ...]
    atoms: tuple[Atom, ...]
    # Titles that it must answer to.
    examples: tuple[str, ...]


def essence(title: str) -> tuple[str, ...]:
    """The stems that say what a job is: "finally sort out my taxes" is "tax"."""
    stems = (stem(word) for word in words(title) if word not in EMPTY_WORDS)
    return tuple(each for each in stems if each not in _PADDING)


def _pattern(name: str) -> str:
    parts = []
    for part in name.split():
        if part == "*":
            parts.append(r"(?:\w+ ){0,3}")
        else:
            options = "|".join(stem(word) for word in part.rstrip("?").split("|"))
            parts.append(f"(?:!?(?:{options}) ){'?' * part.endswith('?')}")
    return "".join(parts)


@cache
def playbooks() -> tuple[Playbook, ...]:
    return tuple(
        Playbook(
            name,
            re.compile("|".join(map(_pattern, entry["names"]))),
            tuple(entry.get("literally", ())),
            tuple(map(Atom.parse, entry["steps"])),
            tuple(entry["examples"]),
        )
        for path in sorted((_HERE / "playbooks").glob("*.toml"))
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    )


@lru_cache(maxsize=500)
def playbook_for(title: str) -> Playbook | None:
    """The playbook for the whole title, or else for the part before "for …" or "about …"."""
    said = words(title)
    if len(said) > MAX_TITLE_WORDS:
        return None
    # In "post on Instagram" and "report to HR", the one word before the cut is a verb.
    cuts = [at for at in range(1, len(said)) if said[at] in PREPOSITIONS]
    cuts = (
        cuts
        if _ALSO_NOUNS.isdisjoint(said[:1])
        else [at for at in cuts if at > 1 and said[1] != "on"]
    )
    heads = (" ".join(said[:cut]) for cut in (len(said), *reversed(cuts)))
    return next(filter(None, map(_named, heads)), None)


def _named(head: str) -> Playbook | None:
    stems = essence(head)
    if not stems:
        return None
    for book in playbooks():
        if any(head.endswith(name) and essence(name) == stems for name in book.literally):
            return book
    # The mark keeps `*` from taking a verb: "print the essay" is not writing one.
    line = "!" * (stems[0] in VERB_STEMS) + "".join(f"{each} " for each in stems)
    return next((book for book in playbooks() if book.pattern.fullmatch(line)), None)


def method_for(kind: str) -> tuple[Atom, ...]:
    return tuple(map(Atom.parse, _METHODS["methods"][kind]))


def shrink(text: str) -> str:
    """A smaller way into any step, going by its verb."""
    verb = next(iter(words(text)), "")
    ways = (way for verbs, way in _METHODS["shrink"].items() if verb in verbs.split())
    return str(next(ways, _METHODS["shrink_any"]))


def smallest() -> str:
    return str(_METHODS["smallest"])
