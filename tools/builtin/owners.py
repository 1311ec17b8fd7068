"""Whose thing a question asks about, and whose an entry tells of: "my" is not "Sam's"."""

import re

from tools.builtin.query import WORD_LISTS, Query
from tools.words import EMPTY_WORDS, is_past_tense, stem, tokens, words

ME = "me"
SOMEONE = "someone"

FIRST_PERSON = frozenset({"i", "my", "me", "we", "our", "ive", "im", "mine"})
_THEIRS = frozenset({"his", "her", "their", "he", "she", "hes", "shes"})
_AFTER_A_NAME = frozenset({"is", "has", "was", "takes", "likes", "hates", "lives", "owes", "put"})
_OPEN = frozenset({"the", "who", "whos", "whose", "anyone"})
# An owner stands no further than this before the thing: "Sam's spare car key".
_REACH = 3
_APOSTROPHE = re.compile(r"['’]s$", re.IGNORECASE)


def is_anothers(text: str, query: Query) -> bool:
    """The entry has the words of the question, and is about somebody else."""
    asked, told = _asked_about(query), owner_in(text, query)
    if asked is None or told is None:
        return False
    return told == ME if asked == SOMEONE else told != asked


def owner_in(text: str, query: Query) -> str | None:
    """`ME`, `SOMEONE` or a name's stem. None where the entry doesn't say."""
    found = tokens(text)
    said = [token.word for token in found]
    named = _asked_about(query)
    places = [at for at, word in enumerate(said) if stem(word) != named and query.held_by([word])]
    owners = [_owner_before(text, at) for at in places[:_REACH]]
    if named in owners or any(owners):
        return named if named in owners else next(filter(None, owners))
    if not places or not FIRST_PERSON.isdisjoint(said[1:]):
        return None
    # "The blood type for Sam is…"
    after = said[places[-1] + 1 : places[-1] + 5]
    for link, name, verb in zip(after, after[1:], after[2:], strict=False):
        if link in ("for", "of") and verb == "is" and name not in EMPTY_WORDS:
            return stem(name)
    # "Sam is allergic to…", "my sister parked on…"
    start = int(said[0] == "my")
    name, verb = [*said[start : start + 2], "", ""][:2]
    acts = verb in _AFTER_A_NAME or (is_past_tense(verb) and start + 1 in places)
    if acts and start < places[0] and name not in EMPTY_WORDS and named in (ME, stem(name)):
        return stem(name)
    return None


def _asked_about(query: Query) -> str | None:
    said = words(query.text)
    for token in tokens(query.text)[:-1]:
        if query.held_by([token.word]) and _owns(query.text[token.start : token.end]):
            return stem(token.word)
    if not FIRST_PERSON.isdisjoint(said):
        return ME
    if not _THEIRS.isdisjoint(said):
        return SOMEONE
    # A phrase such as "where is my…" has taken the "my" off.
    return ME if _OPEN.isdisjoint(said) else None


def _owner_before(text: str, at: int) -> str | None:
    found = tokens(text)
    for place in reversed(range(max(at - _REACH, 0), at)):
        token = found[place]
        if text[token.end : found[place + 1].start].strip(" '’"):
            break
        if token.word in FIRST_PERSON or token.word in _THEIRS:
            return ME if token.word in FIRST_PERSON else SOMEONE
        if _owns(text[token.start : token.end]):
            return stem(token.word)
        if token.word in EMPTY_WORDS:
            break
    return None


def _owns(typed: str) -> bool:
    """People leave the apostrophe out, so most words that end in "s" may be an owner."""
    word = "".join(words(typed))
    if word in EMPTY_WORDS or word in WORD_LISTS["no_owner"] or word in _AFTER_A_NAME:
        return False
    is_bare = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return is_bare or bool(_APOSTROPHE.search(typed))
