"""Decides whether anything found really answers a question, and which of several does."""

import re
from dataclasses import dataclass

from memory.archive.store import INSIGHT, NOTE
from memory.messages import MESSAGE
from tools.builtin import owners, statements
from tools.builtin.finding import Findings
from tools.builtin.query import WORD_LISTS, Query, Term, tells_a_time, words_in
from tools.builtin.ranking import Candidate

# Cosines under MiniLM, read off two dozen model-written pairs of a question and a note. A wrong
# memory is worse than none, so each line is just above the best that a wrong note scored: first
# with no word in common, then with one, as "Maya's birthday" has with "Tom's birthday".
NEAR = 0.43
NEAR_WITH_A_WORD = 0.6
# A note that scores less has the question's words by chance: "what is love". That doesn't hold
# past this many words, where one vector stands for several subjects.
BY_CHANCE = 0.3
ONE_SUBJECT_WORDS = 40
# A newer note this much further from the question than the best is about something else.
RIVAL_GAP = 0.2

_TELLS_A_PLACE = re.compile(
    r"\b(?:(?:in|on|at|by|to|into)\s+(?!\d+(?:st|nd|rd|th|[ap]m|:)|20\d\d|(?:mon|tues|wednes|thurs"
    r"|fri|satur|sun)day|jan|feb|march|april|may\b|june|july|aug|sept|oct|nov|dec(?:ember)?\b)"
    r"|under|behind|inside|beside|next to|near|underneath|with|upstairs|downstairs|outside)\b",
    re.IGNORECASE,
)
_GRUMBLE = re.compile(
    r"\b(?:can['’]?t|cannot|lost|forg[eo]t\w*|no idea|hate|ugh|wish|wher\w*|what|why)\b",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"(.*)\b(?:say|said|tell me|think) about\b", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    # Those that hold all that was asked about, the best first. Otherwise the one that is near.
    candidates: list[Candidate]
    is_exact: bool
    # An older entry that says something else on the same subject.
    superseded: Candidate | None = None
    # Nothing fitted in the period that the question named, so this is from another.
    is_out_of_period: bool = False


def answer(findings: Findings, *, whoever: bool = False) -> Answer | None:
    """With `whoever`, a mention will do, whoever's thing it is."""
    query = findings.query
    exact = [each for each in findings.candidates if each.held and not _lacks(each, query)]
    if not whoever:
        exact = [each for each in exact if not owners.is_anothers(each.entry.text, query)]
    if not exact:
        near = [each for each in findings.candidates if _is_near(each, findings)]
        best = max(near, key=lambda c: (len(_subjects(c, query)), c.relevance), default=None)
        return Answer([best], is_exact=False) if best else None
    is_out_of_period = False
    if period := findings.query.period:
        # "The dentist in March" may be when it was said, or part of what was said.
        named = period.words.lower().split()[-1]
        within = [c for c in exact if period.holds(c.entry.at)] or [
            c for c in exact if named in c.entry.text.lower()
        ]
        exact, is_out_of_period = within or exact, not within
    rivals = sorted(
        _rivals(exact, findings), key=lambda c: (c.entry.at, c.entry.turn_id or 0), reverse=True
    )
    rest = [each for each in exact if each not in rivals]
    # "Renew my passport" has all the words of "where is my passport", and doesn't say.
    is_exact = findings.query.asks != "where" or rivals[0].entry.kind != "task"
    return Answer([*rivals, *rest], is_exact, next(iter(rivals[1:]), None), is_out_of_period)


def _cosine(candidate: Candidate, findings: Findings) -> float | None:
    """None for a model whose scale the thresholds here weren't chosen for."""
    return candidate.similarity if "minilm" in (findings.model or "").lower() else None


def is_by_chance(candidate: Candidate, findings: Findings) -> bool:
    cosine = _cosine(candidate, findings)
    return cosine is not None and cosine < BY_CHANCE and candidate.length <= ONE_SUBJECT_WORDS


def _among(term: Term, name: str) -> bool:
    return not WORD_LISTS[name].isdisjoint(term.spellings)


def _lacks(candidate: Candidate, query: Query) -> list[Term]:
    """The terms that it neither holds nor gives in another form."""
    missing = [term for term in query.terms if term not in candidate.held]
    if not missing or all(_among(term, "slight") for term in candidate.held):
        return missing
    text = candidate.entry.text
    given = ["slight"] + ["figures"] * bool(re.search(r"\d\d", text))
    given += ["timings"] * (any(_among(term, "timings") for term in missing) and tells_a_time(text))
    return [term for term in missing if not any(_among(term, name) for name in given)]


def _subjects(candidate: Candidate, query: Query) -> set[Term]:
    """The terms it holds that name a thing: not "password", nor who spoke of it."""
    speaker = _SPEAKER.match(query.text)
    held = candidate.held - query.held_by(words_in(speaker[1]) if speaker else [])
    return {term for term in held if not _among(term, "details") and not _among(term, "slight")}


def _is_near(candidate: Candidate, findings: Findings) -> bool:
    query = findings.query
    if not is_by_chance(candidate, findings):
        if 2 * len(candidate.held) > len(query.terms):
            return True
        is_a_note = candidate.entry.kind in (NOTE, INSIGHT)
        has_half = len(_lacks(candidate, query)) <= len(candidate.held)
        if is_a_note and has_half and _subjects(candidate, query):
            return True
    line = NEAR_WITH_A_WORD if candidate.held else NEAR
    return is_statement(candidate) and (_cosine(candidate, findings) or 0.0) >= line


def is_statement(candidate: Candidate) -> bool:
    """A task or a request for a reminder mentions a thing, but states nothing about it."""
    entry = candidate.entry
    return entry.kind in (NOTE, INSIGHT) or (entry.kind == MESSAGE and not entry.about)


def _rivals(exact: list[Candidate], findings: Findings) -> list[Candidate]:
    """The entries that could each be the answer, of which the newest is to be believed."""
    rivals = [each for each in exact if is_statement(each)]
    if not rivals:
        return exact[:1]
    if asks := findings.query.asks:
        tells = _TELLS_A_PLACE.search if asks == "where" else tells_a_time
        rivals = [each for each in rivals if tells(each.entry.text)] or rivals
    best = max(rivals, key=lambda each: (each.entry.kind != MESSAGE, each.meaning))
    return [each for each in rivals if each is best or _contends(each, best, findings)]


def _contends(candidate: Candidate, best: Candidate, findings: Findings) -> bool:
    entry, other = candidate.entry, best.entry
    # Two passages of one file don't supersede each other.
    if entry.origin and entry.origin == other.origin:
        return False
    # "Can't remember the wifi password" is no new password.
    is_a_remark = entry.kind == MESSAGE and other.kind != MESSAGE
    if is_a_remark and (
        _GRUMBLE.search(entry.text) or not statements.restates(entry.text, other.text)
    ):
        return False
    # Nor is Sam's a newer one than mine.
    if len({owners.owner_in(e.text, findings.query) or owners.ME for e in (entry, other)}) > 1:
        return False
    cosines = _cosine(candidate, findings), _cosine(best, findings)
    return cosines[0] is None or cosines[1] is None or cosines[0] >= cosines[1] - RIVAL_GAP
