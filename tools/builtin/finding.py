"""One search: gathers likely entries from every place that holds words, and ranks them."""

import heapq
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from memory.archive.store import INSIGHT, NOTE, Embedding, Entry, Filter, Searchable
from memory.messages import MESSAGE, History
from tools.builtin.query import Query, Term, read_query
from tools.builtin.ranking import AFTERMATH, REACH, Candidate, Scale, are_neighbours
from tools.builtin.sources import SOURCES
from tools.context import Context
from tools.text import printable
from tools.words import is_typo_of, words

# How many entries each index puts forward, and how many of the best bring their neighbours.
# With 40 and 20, a search took a quarter longer, for hardly any more of the evidence.
SHORTLIST = 25
WITH_NEIGHBOURS = 12
# The word index scores every row that holds any word, at about a microsecond each.
MAX_ROWS_SCORED = 1500
# Weighing an entry takes some 30 microseconds, and years of tasks have thousands with any one verb.
MOST_FROM_A_FEATURE = 150
# An entry that shares no word with the query is left out below this cosine, unless it follows
# a question that does.
FAINT = 0.25
# Models read no more of a query than this.
EMBEDDED_CHARS = 1000


@dataclass(frozen=True)
class Findings:
    query: Query
    # The best first.
    candidates: list[Candidate]
    # The model that judged meaning, or else why none did.
    model: str | None
    lack: str


def kinds() -> list[str]:
    return [NOTE, INSIGHT, MESSAGE, *SOURCES]


def query_of(op: str, args: dict[str, Any]) -> str | None:
    """The text that a call is going to want embedded, where its arguments show that."""
    query = args.get("query") if op == "search" else None
    return printable(query[:EMBEDDED_CHARS]).strip() if isinstance(query, str) else None


def find(ctx: Context, text: str, where: Filter, limit: int) -> Findings:
    query = read_query(text, ctx.frame)
    if not query.terms:
        return Findings(query, [], None, "")
    meaning = ctx.meaning_of(text[:EMBEDDED_CHARS].strip())
    search = _Search(ctx, query, meaning.embedding, where, limit)
    model = meaning.embedding.model if meaning.embedding else None
    return Findings(search.scale.query, _distinct(search.ranked())[:limit], model, meaning.lack)


class _Search:
    def __init__(
        self, ctx: Context, query: Query, embedding: Embedding | None, where: Filter, limit: int
    ) -> None:
        self._archive, self._history = ctx.archive, History(ctx.session)
        self._embedding, self._where, self._limit = embedding, where, limit
        self._total = self._archive.count(Filter()) + self._history.count(Filter())
        self._frequencies = {term: self._frequency(term) for term in query.terms}
        self._words = _rarest_words(self._frequencies)
        self._notes = self._shortlist(self._archive, query, (NOTE, INSIGHT))
        self._messages = self._shortlist(self._history, query, (MESSAGE,) * ctx.may_see("messages"))
        self._others = _from_features(ctx, query, where, limit)
        self.scale = self._scale(query)

    def ranked(self) -> list[Candidate]:
        notes = {each.entry.id: each for each in self._weighed(self._archive, self._notes)}
        best = sorted(notes, key=lambda i: self.scale.score(notes[i], {}), reverse=True)
        beside = {i + step for i in best[:WITH_NEIGHBOURS] for step in REACH} - notes.keys()
        more = self._archive.listed(replace(self._where, ids=tuple(beside)))
        notes |= {each.entry.id: each for each in self._weighed(self._archive, more)}

        alone = self._weighed(self._history, self._messages)
        alone += [self.scale.weigh(entry, None) for entry in self._others]
        placed = [(each, _neighbours(each.entry, notes)) for each in notes.values()]
        placed += [(each, {}) for each in alone]
        scored = [
            (self.scale.score(each, neighbours), each.entry.at, each.entry.id, each)
            for each, neighbours in placed
            if _is_related(each, neighbours.get(-1))
        ]
        return [each for *_, each in sorted(scored, key=lambda row: row[:3], reverse=True)]

    def _shortlist(self, store: Searchable, query: Query, holds: tuple[str, ...]) -> list[Entry]:
        if not holds or self._where.kind not in (None, *holds):
            return []
        filters = [self._where]
        if period := query.period:
            # Searched by itself too, since the rest of the archive could crowd it out.
            since = max(filter(None, [period.since, self._where.since]))
            until = min(filter(None, [period.until + AFTERMATH, self._where.until]))
            filters.append(replace(self._where, since=since, until=until))
        size = max(self._limit, SHORTLIST // len(filters))
        found: list[Entry] = []
        for where in filters:
            # Under a filter, the rarest words may be in nothing that is left.
            wanted = self._words if where == Filter() else query.spellings
            found += store.with_words(wanted, where, size)
            found += store.nearest(self._embedding, where, size) if self._embedding else []
        return list({entry.id: entry for entry in found}.values())

    def _scale(self, query: Query) -> Scale:
        frequencies = {}
        for term, frequency in self._frequencies.items():
            meant = term if frequency else self._respelt(term)
            frequencies[meant] = frequency if meant is term else self._frequency(meant)
        return Scale.of(replace(query, terms=list(frequencies)), frequencies, self._total)

    def _frequency(self, term: Term) -> int:
        return self._archive.frequency(term.spellings) + self._history.frequency(term.spellings)

    def _respelt(self, term: Term) -> Term:
        """A word that nothing holds may be one slip away from a word in a likely entry."""
        typed, *others = term.spellings
        if others or not typed.isalpha():
            return term
        texts = (entry.labelled_text for entry in (*self._notes, *self._messages, *self._others))
        alike = set(re.findall(rf"{typed[0]}(?<!\w.)\w{{5,}}", " ".join(texts).lower()))
        meant = [word for word in alike if _is_slip(typed, word)]
        return Term.of(*term.spellings, *meant) if meant else term

    def _weighed(self, store: Searchable, entries: list[Entry]) -> list[Candidate]:
        ids = [entry.id for entry in entries]
        cosines = store.similarities(self._embedding, ids) if self._embedding and ids else {}
        return [self.scale.weigh(entry, cosines.get(entry.id)) for entry in entries]


def _rarest_words(frequencies: dict[Term, int]) -> list[str]:
    """Those to look up. The commonest still count in ranking, but bring in no entries."""
    rarest: list[str] = []
    rows = 0
    for term in sorted(filter(frequencies.get, frequencies), key=frequencies.__getitem__):
        if rows > SHORTLIST and rows + frequencies[term] > MAX_ROWS_SCORED:
            break
        rarest += term.spellings
        rows += frequencies[term]
    return rarest


def _is_slip(typed: str, word: str) -> bool:
    # In a short word, one changed letter makes another word: "Marie" is not "Marge".
    swaps_a_letter = len(typed) == len(word) < 8 and sorted(typed) != sorted(word)
    return is_typo_of(typed, word) and not swaps_a_letter


def _from_features(ctx: Context, query: Query, where: Filter, limit: int) -> list[Entry]:
    # Four letters are enough to narrow by, and survive most endings and slips.
    fragments = [stem[:4].removesuffix("i") for term in query.terms for stem in term.stems]
    fragments += [word[:4] for word in query.spellings]
    found: list[Entry] = []
    for kind, source in SOURCES.items():
        if where.kind in (None, kind) and ctx.may_see(source.area):
            entries = list(filter(where.admits, source.entries(ctx, sorted(set(fragments)))))
            found += _likeliest(entries, query, max(limit, MOST_FROM_A_FEATURE))
    return found


def _likeliest(entries: list[Entry], query: Query, most: int) -> list[Entry]:
    """By the rarity of the terms that each seems to hold, then by the period, then the newest."""
    if len(entries) <= most:
        return entries
    texts = [entry.labelled_text.lower() for entry in entries]
    texts = [text if text.isascii() else f"{text} {' '.join(words(text))}" for text in texts]
    worth = [0.0] * len(entries)
    for term in query.terms:
        stems = (stem.removesuffix("i") for stem in term.stems)
        holds = re.compile("|".join(map(re.escape, [*stems, *term.spellings]))).search
        holders = [place for place, text in enumerate(texts) if holds(text)]
        for place in holders:
            worth[place] += math.log(1 + len(entries) / len(holders))

    def rank(place: int) -> tuple[float, bool, datetime]:
        at, period = entries[place].at, query.period
        return worth[place], bool(period and period.since <= at < period.until), at

    return [entries[place] for place in heapq.nlargest(most, range(len(entries)), key=rank)]


def _neighbours(entry: Entry, notes: dict[int, Candidate]) -> dict[int, Candidate]:
    near = ((step, notes.get(entry.id + step)) for step in REACH)
    return {step: other for step, other in near if other and are_neighbours(entry, other.entry)}


def _is_related(candidate: Candidate, before: Candidate | None) -> bool:
    is_reply = before is not None and bool(before.held) and "?" in before.entry.text
    return bool(candidate.held) or (candidate.similarity or 0.0) >= FAINT or is_reply


def _distinct(ranked: Iterable[Candidate]) -> list[Candidate]:
    """Without repeats, and without a message whose task, say, answers as well as it does."""
    by_key = {each.entry.key: each for each in ranked}
    kept: dict[tuple[str, str], Candidate] = {}
    for each in by_key.values():
        made = (by_key[key] for key in each.entry.about if key in by_key)
        if not any(thing.held >= each.held for thing in made):
            same = (each.entry.title, each.entry.text)
            kept[same] = max(kept.get(same, each), each, key=_precedence)
    return list(kept.values())


def _precedence(candidate: Candidate) -> tuple[bool, float]:
    return candidate.entry.kind != MESSAGE, candidate.entry.at.timestamp()
