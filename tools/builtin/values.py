"""Finds the part of a note that a bare value such as "43", "4pm" or "in the safe" replaces."""

import re

from tools.builtin.statements import PLACE
from tools.words import VERBS, gist, words

_MONTH = (
    r"(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|ust|ber))?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
# No kind looks inside the words of an earlier one.
_KINDS = {
    "clock": r"\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|noon|midnight",
    "day": rf"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}"
    rf"|(?!may\b){_MONTH}|\d\d?(?:st|nd|rd|th)|tomorrow",
    "figure": r"\d+(?: \d{3,})+|[\w-]*\d(?:[\w-]|[.,/](?=\w))*",
}
_VALUE = re.compile(
    r"(?<![\w-])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _KINDS.items()) + r")(?![\w-])",
    re.IGNORECASE,
)
_IS = re.compile(r"\b(?:is|are)\b(?: now\b)? |: ", re.IGNORECASE)
_WHERE = re.compile(rf"\b{PLACE} ", re.IGNORECASE)
_NO_PLACE = re.compile(
    r"(?:in|on) (?:a (?:sec|second|min|minute|bit|while|moment)|(?:my|its|the) way|it|me|time"
    r"|progress|hold|second thoughts?|fact)\b",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;.!](?:\s|$)|\n| #|\s(?:and|but)\s|$")
_AROUND_A_VALUE = re.compile(
    r"^(?:(?:at|on|in) (?=\d|\w+day))?[£$€]?| (?:now|instead)$|[.!]$", re.I
)
# Any more is a sentence, and so the whole of the new note.
_MAX_VALUE_WORDS = 2


def kind_of(value: str) -> str | None:
    """ "clock", "day", "figure" or "place", if the words are no more than that."""
    if found := _VALUE.fullmatch(_AROUND_A_VALUE.sub("", value)):
        return found.lastgroup
    is_a_place = _WHERE.match(value) and not _IS.search(value) and not _NO_PLACE.match(value)
    return "place" if is_a_place else None


def is_bare(value: str, note: str) -> bool:
    """It can't stand for the whole note, since it doesn't say what it is about."""
    said = words(value)
    if kind_of(value):
        return True
    if gist(value) and not gist(_VALUE.sub("", value)):
        return True
    is_short = 0 < len(said) <= _MAX_VALUE_WORDS and said[0] not in VERBS
    return is_short and not gist(value) & gist(
        _IS.split(note)[0] if _IS.search(note) else note[:12]
    )


def revisions(note: str, value: str) -> list[str]:
    """The note with the value in each place that holds one of its kind."""
    kind = kind_of(value)
    if kind == "place":
        # In "my locker at work is by the door", the first place is part of the subject.
        verb = _IS.search(note)
        where = (verb and _WHERE.search(note, verb.end())) or _WHERE.search(note)
        return [_from(note, where.start(), value)] if where else []
    if kind is None:
        return _each_value(note, value) or _last_words(note, value)
    spans = [found for found in _VALUE.finditer(note) if found.lastgroup == kind]
    # In "the code for room 12 is 4411", the 12 is part of the subject.
    if len(verbs := list(_IS.finditer(note))) == 1:
        spans = [found for found in spans if found.start() >= verbs[0].end()] or spans
    bare = _AROUND_A_VALUE.sub("", value)
    return [_put(note, found, bare) for found in spans]


def after_the_verb(note: str, value: str) -> list[str]:
    """The note with the value in place of whatever it says that its subject is."""
    return [_from(note, verb.end(), value) for verb in _IS.finditer(note)]


def occurrences(note: str, old: str) -> list[re.Match[str]]:
    pattern = r"\s+".join(map(re.escape, old.strip("\"'“”‘’").split()))
    return list(re.finditer(rf"(?<![a-z0-9]){pattern}(?![a-z0-9])", note, re.I)) if pattern else []


def _put(note: str, old: re.Match[str], new: str) -> str:
    # "12kg" corrected to "13" keeps its unit.
    unit = re.fullmatch(r"[\d.,]+(kg|g|mg|ml|lbs?|cm|m|km|k)", old[0], re.IGNORECASE)
    ending = unit[1] if unit and new[-1].isdigit() else ""
    return note[: old.start()] + new + ending + note[old.end() :]


def _each_value(note: str, value: str) -> list[str]:
    """ "Monday at 3pm" replaces a day and a time."""
    if gist(_VALUE.sub("", value)):
        return []
    for found in _VALUE.finditer(value):
        if len(ways := revisions(note, found[0])) != 1:
            return []
        note = ways[0]
    return [note]


def _last_words(note: str, value: str) -> list[str]:
    """ "Swordfish" replaces a password, "the safe" a place, and "level 4" a level."""
    first, *rest = value.split()
    if rest and (old := re.search(rf"\b{re.escape(first)} [\w-]*\d[\w-]*", note, re.IGNORECASE)):
        return [note[: old.start()] + value + note[old.end() :]]
    verbs = list(_IS.finditer(note))
    if len(verbs) != 1:
        return []
    if where := _WHERE.match(note, verbs[0].end()):
        return [_from(note, where.end(), value)] if first.lower() in ("the", "my") else []
    is_a_value = len(words(_CLAUSE_END.split(note[verbs[0].end() :])[0])) <= _MAX_VALUE_WORDS
    return after_the_verb(note, value) if is_a_value else []


def _from(note: str, start: int, value: str) -> str:
    end = _CLAUSE_END.search(note, start)
    return note[:start] + value.rstrip(".!") + (note[end.start() :] if end else "")
