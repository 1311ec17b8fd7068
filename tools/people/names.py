"""Reads the words that stand for someone: "Jo", "my sister", "jakes", "my friend Sam Lee"."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tools.words import EMPTY_WORDS, HEDGES, VERB_STEMS, VERBS, forms_of, stem, words

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def listed(name: str) -> frozenset[str]:
    return frozenset(_LISTS[name].split())


def _groups(name: str) -> list[list[str]]:
    return [group.replace("_", " ").split("/") for group in _LISTS[name].split()]


CALLED = frozenset(word for group in _groups("called") for word in group)
# Each word for a relation, with all that mean the same.
RELATIONS = {w: tuple(group) for group in _groups("called") + _groups("relations") for w in group}
ALSO_WORDS = listed("also_words")
_SHORT_NAMES = _groups("short_names")
_NOT_NAMES = (EMPTY_WORDS | HEDGES | VERBS | listed("not_names")) - ALSO_WORDS
_QUALIFIERS, _ENDING_IN_S = listed("qualifiers"), listed("ending_in_s")
_NAME = re.compile(r"[^\W\d_]+(?:[-'’.][^\W\d_]+)*\.?")
_TITLES = frozenset("dr mr mrs ms miss mx prof".split())

MAX_NAME_WORDS = 3


@dataclass(frozen=True)
class Who:
    name: str = ""
    relation: str = ""


def read(text: str, *, any_relation: bool = False) -> Who | None:
    """With `any_relation`, "my dog" is someone too."""
    typed = text.replace(",", " ").split()
    opening = "".join(typed[:1]).lower()
    is_mine = opening in ("my", "our") or (any_relation and opening == "the")
    typed = typed[is_mine:]
    kept = [word for word in typed if not (is_mine and word.lower() in _QUALIFIERS)]
    for size in range(min(len(kept), 3), 0, -1):
        relation, rest = " ".join(words(" ".join(kept[:size]))), kept[size:]
        if relation in RELATIONS and (is_mine or rest or relation in CALLED):
            name = as_name(rest)
            return Who(name, " ".join(kept[:size]).lower()) if name or not rest else None
    if is_mine:
        return Who(relation=" ".join(kept).lower()) if any_relation and as_name(kept) else None
    relation = " ".join(words(text))
    if relation in RELATIONS:
        return Who(relation=relation)
    return Who(name) if (name := as_name(typed)) else None


def as_name(typed: list[str]) -> str:
    """With capitals, or empty if these words are no name."""
    said = words(" ".join(typed))
    if not 0 < len(typed) <= MAX_NAME_WORDS or not all(map(_NAME.fullmatch, typed)):
        return ""
    if any(forms_of(w)[1] in _NOT_NAMES or w in RELATIONS or _is_a_deed(w) for w in said):
        return ""
    if any(re.search(r"['’]s$", word) for word in typed):
        return ""
    return " ".join(word.title() if word.islower() else word for word in typed)


def _is_a_deed(word: str) -> bool:
    """ "Ahmed" and "Fred" only end as a past tense does."""
    return word.endswith("ed") and stem(word) in VERB_STEMS


def is_own(who: str) -> bool:
    """The words, or the lack of any, stand for the person themselves."""
    return who.strip().lower() in ("", "me", "my", "we", "us", "our")


def owner(text: str) -> str:
    """ "Jo's", "jos" and "James'" without what makes them own a thing."""
    text = text.strip()
    if marked := re.fullmatch(r"(.+?)(?:['’]s|(?<=s)['’])", text, re.IGNORECASE | re.S):
        return marked[1]
    last = "".join(words(text)[-1:])
    is_whole = last in _ENDING_IN_S or last in RELATIONS or last.endswith(("ss", "us", "is"))
    return text[:-1] if last.endswith("s") and len(last) > 2 and not is_whole else text


def one_of_a_couple(text: str) -> str:
    """Whom a couple's date is kept under: the person, if they are one of the two."""
    both = re.split(r" (?:and|&) ", text, flags=re.IGNORECASE)
    if len(both) != 2:
        return text
    if {"me", "my", "i", "mine"} & {owner(each).lower() for each in both}:
        return "our"
    return both[0]


def is_relation(word: str, relation: str | None) -> bool:
    one, other = (" ".join(words(each or "")) for each in (word, relation))
    return bool(one) and other in RELATIONS.get(one, (one,))


def is_sole(relation: str) -> bool:
    return any(is_relation(each, relation) for each in listed("sole"))


def is_short_for(short: str, full: str) -> bool:
    return any(group[0] == full and short in group[1:] for group in _SHORT_NAMES)


def first_name(name: str) -> tuple[str, ...]:
    """After a title, as in "Dr Okafor", it is the surname that is used alone."""
    said = words(name)
    return tuple(said[-1:] if said[:1] and said[0] in _TITLES else said[:1])
