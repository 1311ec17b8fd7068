"""Loads every feature's `phrases.toml`, and the small talk."""

import tomllib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from agents.offline.template import Template, parse, words_in
from tools.registry import load_features
from tools.words import words


@dataclass(frozen=True)
class Phrase:
    template: Template
    # An operation to run with the slots and `args`, or else an occasion for small talk.
    call: str = ""
    talk: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    reader: str = ""
    # Unmistakable enough to end the request before it: at a new clause, or even inside one.
    breaks_in: Literal["", "clause", "anywhere"] = ""
    # It goes on past line breaks, or even past phrases that break in at a clause.
    runs_over: Literal["", "lines", "requests"] = ""
    # Its slots keep their final punctuation and a closing "please".
    keeps_all: bool = False
    # It states a fact, so it doesn't count as a question, and a "but…" puts it in doubt.
    is_claim: bool = False
    # It loses a tie.
    yields: bool = False
    # It counts only where nothing else fits.
    last_resort: bool = False


@dataclass(frozen=True)
class Phrasebook:
    phrases: list[Phrase]
    openers: frozenset[tuple[str, ...]]
    closers: frozenset[tuple[str, ...]]
    joiners: frozenset[str]

    def within_reach_of(self, said: Iterable[str]) -> list[Phrase]:
        """The phrases that these words might match, in their order."""
        present = set(said)
        places = {place for word in (*present, "") for place in self._by_word.get(word, ())}
        near = (self.phrases[place] for place in sorted(places))
        return [phrase for phrase in near if phrase.template.could_match(present)]

    def is_filler(self, *said: str) -> bool:
        return said in self.openers or said in self.closers

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that a phrase or a filler spells out."""
        fillers = (word for filler in self.openers | self.closers for word in filler)
        return frozenset(fillers).union(*(words_in(p.template.parts) for p in self.phrases))

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        """Each phrase under the words of its narrowest need, or under "" if it has none."""
        index = defaultdict(list)
        for place, phrase in enumerate(self.phrases):
            for word in min(phrase.template.needs, key=len, default=[""]):
                index[word].append(place)
        return index


@cache
def phrasebook() -> Phrasebook:
    chatter = _read(Path(__file__).with_name("chatter.toml"))
    files = [path for folder in load_features() if (path := folder / "phrases.toml").exists()]
    return Phrasebook(
        phrases=[phrase for data in (*map(_read, files), chatter) for phrase in _phrases(data)],
        openers=frozenset(tuple(words(opener)) for opener in chatter["openers"].split(",")),
        closers=frozenset(tuple(words(closer)) for closer in chatter["closers"].split(",")),
        joiners=frozenset(words(chatter["joiners"])),
    )


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _phrases(data: dict[str, Any]) -> list[Phrase]:
    phrases = []
    for entry in data["phrase"]:
        sources = entry.pop("say")
        phrases += [Phrase(parse(source, data.get("rules", {})), **entry) for source in sources]
    return phrases
