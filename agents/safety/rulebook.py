"""Loads the detection rules in `rules/`, and matches one kind of statement against a message.

A pattern is a regular expression over normalised text, and matches whole words only. In it,
`<name>` is a word list from `words.toml`, `~3 ` is up to three words of the same clause, and
`~~9 ` is up to nine words across clauses. Every repeat is bounded, which keeps matching linear.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from agents.safety.concern import Concern
from agents.safety.spelling import Speller

_RULE_FILES = ("overdose", "suicide", "someone_else", "unsure", "oblique")
# A lookahead such as `(?= <end>)` is closed with a word boundary, or "so" would match "some".
_LOOKAHEAD = re.compile(r"(\(\?[=!] (?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")


@dataclass(frozen=True)
class Kind:
    """One way of saying something worrying, and the idioms that share its words."""

    name: str
    concern: Concern
    says: re.Pattern[str]
    unless: re.Pattern[str] | None

    def found_in(self, text: str) -> bool:
        """An idiom excuses only a match that it overlaps, never one elsewhere in the text."""
        idiomatic: set[int] | None = None
        for match in _every_match(self.says, text):
            if self.unless is None:
                return True
            if idiomatic is None:
                idioms = _every_match(self.unless, text)
                idiomatic = {at for idiom in idioms for at in range(*idiom.span())}
            # The last word is the telling one, and a shared clause break is no overlap.
            if match.start() + len(match[0].rstrip(" .")) - 1 not in idiomatic:
                return True
        return False


@dataclass(frozen=True)
class Rulebook:
    speller: Speller
    kinds: tuple[Kind, ...]


@cache
def rulebook() -> Rulebook:
    """Compiled on first use, so that importing the package stays cheap."""
    lists = {name: "|".join(words) for name, words in _read("words").items()}
    entries = [entry for name in _RULE_FILES for entry in _read(name)["kind"]]
    kinds = tuple(
        Kind(
            name=entry["name"],
            concern=Concern(entry["concern"]),
            says=_compile(entry["says"], lists),
            unless=_compile(entry["unless"], lists) if "unless" in entry else None,
        )
        for entry in entries
    )
    vocabulary = set(re.findall("[a-z]{2,}", " ".join(kind.says.pattern for kind in kinds)))
    spelling = _read("spelling")
    speller = Speller(
        vocabulary | set(spelling["not_typos"]),
        spelling["variants"],
        spelling["often_mistyped"],
        spelling["fillers"],
    )
    return Rulebook(speller, kinds)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "rules" / f"{name}.toml").read_text("utf-8"))


def _compile(patterns: list[str], lists: Mapping[str, str]) -> re.Pattern[str]:
    source = _LOOKAHEAD.sub(r"\1(?!\\w))", "|".join(patterns))
    while (expanded := re.sub(r"<(\w+)>", lambda name: f"({lists[name[1]]})", source)) != source:
        source = expanded
    source = re.sub(r"~~(\d+) ", r"([^ ]{1,30}+ ){0,\1}?", source)
    source = re.sub(r"~(\d+) ", r"(\\w{1,30}+ ){0,\1}?", source)
    source = re.sub(r"\((?!\?)", "(?:", source)
    return re.compile(f" (?:{source})(?= )")


def _every_match(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Unlike `finditer`, includes a match that starts inside the one before."""
    at = 0
    while match := pattern.search(text, at):
        yield match
        at = match.start() + 1
