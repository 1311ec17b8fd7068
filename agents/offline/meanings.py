"""Loads every feature's `examples.toml`: what a message may mean, and hints for "help"."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from tools.operation import OPERATIONS
from tools.registry import load_features
from tools.words import stem, words


@dataclass(frozen=True)
class Meaning:
    # One to a line. Braces mark the words that go into `slot`.
    examples: str
    # An operation to run with `args`, or else an occasion for small talk.
    call: str = ""
    talk: str = ""
    # Needed only where several meanings share an operation.
    name: str = ""
    args: dict[str, Any] = field(default_factory=dict)
    reader: str = ""
    slot: str = ""
    # Meanings that share this name lend each other the words in their braces, for training.
    fillers: str = ""
    # The argument that takes the message's time phrase.
    time: str = ""
    # Arguments that take the longest run of words to fit a slot type.
    find: dict[str, str] = field(default_factory=dict)
    # Without these arguments, the message doesn't have this meaning.
    needs: list[str] = field(default_factory=list)
    # A write is made unasked only if the message has one of these words. "*" leaves that to
    # the reader or the operation.
    cues: str = ""
    # A regular expression for whole words that show another sense: "took my meds to work".
    unless: str = ""
    # Likewise, for words of which it needs one: a question about water has to name a drink.
    only_with: str = ""
    # It says that something happened, so any hedge or other person puts it in doubt.
    is_claim: bool = False
    # It is often said with a "not" or a "can't", which then denies nothing.
    is_refusal: bool = False
    # It is often put as a question: "how do I start on the taxes?".
    may_ask: bool = False
    # Someone else does it: "Acme paid".
    of_others: bool = False
    # Its quick answer.
    label: str = ""
    # What a correction calls it: "no, that was a note".
    called: list[str] = field(default_factory=list)
    # For what Pattern can't do: an operation to offer, with the message as its slot.
    offers: str = ""

    @property
    def key(self) -> str:
        return self.name or self.call or self.talk

    @property
    def intent(self) -> str:
        """Meanings with one intent pool their likelihood. Small talk has none."""
        return OPERATIONS[self.call].intent if self.call else ""

    @property
    def writes(self) -> bool:
        return bool(self.call) and OPERATIONS[self.call].writes

    @cached_property
    def frame(self) -> frozenset[str]:
        """The stems that its examples have outside their braces."""
        return frozenset(map(stem, words(re.sub(r"\{.*\}", " ", self.examples))))

    def is_cued_by(self, said: list[str]) -> bool:
        return self.cues == "*" or not self._cues.isdisjoint(map(stem, said))

    @cached_property
    def _cues(self) -> frozenset[str]:
        return frozenset(map(stem, self.cues.split()))


@dataclass(frozen=True)
class Hint:
    say: str
    # It is shown if "help" comes with one of these words, or else while this slot type fits.
    about: str
    when: str = ""


@cache
def meanings() -> dict[str, Meaning]:
    found = (Meaning(**entry) for data in _files() for entry in data.get("meaning", ()))
    return {meaning.key: meaning for meaning in found}


@cache
def hints() -> list[Hint]:
    return [Hint(**entry) for data in _files() for entry in data.get("hint", ())]


@cache
def _files() -> list[dict[str, Any]]:
    paths = (folder / "examples.toml" for folder in (*load_features(), Path(__file__).parent))
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.exists()]
