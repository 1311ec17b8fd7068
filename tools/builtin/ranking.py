"""Scores entries against a query. Pure: `finding` brings the entries and the numbers."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from operator import mul
from typing import NamedTuple

from memory.archive.store import Entry
from tools.builtin.query import Query, Term, tells_a_time, words_in

# Notes this close in time were written at one sitting, and often continue one another.
SITTING = timedelta(minutes=30)
# How far before and after an entry its neighbours lie.
REACH = (-2, -1, 1, 2)
# People write about a day for some days after it.
AFTERMATH = timedelta(days=7)
# About the cosine of two unrelated sentences under MiniLM.
UNRELATED = 0.15
# In words. Past this, more length says nothing about how much an entry holds.
FULL_LENGTH = 40

_HEADING = re.compile(r"([^:\n]{1,40})(?::\s|\n)")


@dataclass(frozen=True, eq=False)
class Candidate:
    entry: Entry
    # The query's terms that it holds, and their share of the query's weight.
    held: frozenset[Term]
    coverage: float
    # The cosine, if both it and the query have a vector.
    similarity: float | None
    # How far that is above chance. With no vector, the words stand in for it.
    meaning: float
    length: int
    names_heading: bool

    @property
    def relevance(self) -> float:
        return self.coverage + self.meaning


class Signals(NamedTuple):
    words: float
    meaning: float
    # The share of the query that it lacks and its neighbours supply: "the lease is up soon",
    # then "ends 30 June".
    words_before: float
    words_around: float
    # How relevant they are. What follows a question is likely its answer.
    question_before: float
    neighbours: float
    # The query names its title, or the label that it opens with, as in "Dr Okafor: …".
    heading: float
    # It was written in, or just after, the period that the query names.
    period: float
    # The query asks when, and it tells a time.
    time: float
    length: float
    is_question: float


# A softmax fit to three LoCoMo conversations (26, 30 and 41), rounded. The neighbours' weights
# are a fifth below the fit, so that a note can't outrank the one it borrows its words from.
WEIGHTS = Signals(
    words=1.0,
    meaning=0.75,
    words_before=0.2,
    words_around=0.48,
    question_before=0.17,
    neighbours=0.3,
    heading=0.3,
    period=0.45,
    time=0.25,
    length=0.3,
    is_question=-0.05,
)


@dataclass(frozen=True)
class Scale:
    """Weighs entries for one query."""

    query: Query
    # Each term's share of the whole, by how rare it is.
    shares: Mapping[Term, float]

    @classmethod
    def of(cls, query: Query, frequencies: Mapping[Term, int], total: int) -> "Scale":
        # Unlike FTS5's own, this stays well above zero in an archive of three notes.
        rarity = {t: math.log(1 + (total + 1) / (n + 0.5)) for t, n in frequencies.items()}
        return cls(query, {term: each / sum(rarity.values()) for term, each in rarity.items()})

    def weigh(self, entry: Entry, similarity: float | None) -> Candidate:
        said = words_in(entry.labelled_text)
        held = self.query.held_by(said)
        coverage = self._share(held)
        meaning = coverage / 2 if similarity is None else max(similarity - UNRELATED, 0.0)
        label = _HEADING.match(entry.text)
        heading = f"{entry.title} {label[1] if label else ''}"
        names_heading = bool(held and self.query.held_by(words_in(heading)))
        return Candidate(entry, held, coverage, similarity, meaning, len(said), names_heading)

    def score(self, candidate: Candidate, neighbours: Mapping[int, Candidate]) -> float:
        return float(sum(map(mul, WEIGHTS, self.signals(candidate, neighbours))))

    def signals(self, candidate: Candidate, neighbours: Mapping[int, Candidate]) -> Signals:
        """`neighbours` are by their place in `REACH`."""
        entry, before = candidate.entry, neighbours.get(-1)
        around = frozenset().union(*(each.held for each in neighbours.values()))
        return Signals(
            words=candidate.coverage,
            meaning=candidate.meaning,
            words_before=self._share(before.held - candidate.held) if before else 0.0,
            words_around=self._share(around - candidate.held),
            question_before=before.relevance if before and "?" in before.entry.text else 0.0,
            neighbours=max((each.meaning for each in neighbours.values()), default=0.0),
            heading=candidate.names_heading,
            period=self._in_period(entry),
            time=self.query.asks == "when" and tells_a_time(entry.text),
            length=math.log1p(min(candidate.length, FULL_LENGTH)) / math.log1p(FULL_LENGTH),
            is_question=entry.text.endswith("?"),
        )

    def _share(self, terms: frozenset[Term]) -> float:
        return math.fsum(map(self.shares.__getitem__, terms))

    def _in_period(self, entry: Entry) -> float:
        period = self.query.period
        if period is None or not period.since <= entry.at < period.until + AFTERMATH:
            return 0.0
        return 1.0 if entry.at < period.until else 0.6


def are_neighbours(one: Entry, other: Entry) -> bool:
    together = (one.origin, one.author) == (other.origin, other.author)
    return together and abs(one.at - other.at) <= SITTING
