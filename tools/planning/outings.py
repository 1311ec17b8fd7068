"""Reads the words for an outing: where it is to, and how long the way is."""

import re
from datetime import timedelta

from tools.when import When, read_duration
from tools.words import EMPTY_WORDS, VERBS, gist, words

# Longer than this, it is a story and not the name of a place.
MAX_PLACE_WORDS = 8
# With no journey to make, there is still a drink to fetch and a link to find.
SETTLING_IN = timedelta(minutes=10)

# With one of these, the words deny it, imagine it, tell of someone else or hold another request.
_NOT_A_PLACE = frozenset(
    "i im he she they hes shes has had was were needs not no dont if would might "
    "remind reminder timer cancel move what when how why so but then".split()
)
# What one can "get to" or "be in" without going anywhere.
_NO_JOURNEY = gist(
    "bed sleep bottom end inbox email call zoom desk computer laptop touch mood "
    "shape online zero chapter page best"
)
_SEPARATOR = re.compile(r"[,;.!?\n]\s|\sand\s")
_NOWHERE = re.compile(
    r"\b(?:online|zoom|video|virtual|remote|at home|from home|no travel|zero)\b|^0(?: min\w*)?$",
    re.IGNORECASE,
)
_AROUND_A_LENGTH = re.compile(
    r"\b(?:it['’]?s|it is|it takes|takes|usually|like|about|around|roughly|maybe|only|probably"
    r"|away|to (?:walk|drive|cycle)(?: there)?|drive|walk|ride|cycle"
    r"|door to door|each way|from here|to get there|i think|tops"
    r"|(?:by|on|in)(?: the| a| my)? (?:bus|car|train|tube|bike|foot|tram|subway|taxi|metro)"
    r"|walking|driving|cycling)\b|^\s*a(?=\s+\d)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(r"^(?:i\s+have|i['’]?ve)\s+(?:got\s+)?", re.IGNORECASE)
_GOING = re.compile(r"^(?:(?:be|arrive)\s+(?:at|in)|(?:go|get|leave)\s+(?:to|for))\s+", re.I)
_COPULA = re.compile(r"\s+(?:is|starts|begins)$", re.IGNORECASE)
_CORRECTION = re.compile(
    r"(?P<lead>(?:(?:actually|no|wait|sorry|oops|oh|i meant?|make (?:it|that))[\s,]+)*)"
    r"(?:(?:it['’]?s|it is)\s+)?(?P<late>actually\s+)?(?P<at>(?:at|for|by)\s+)?"
    r"(?P<hour>(?:half\s+)?\d{1,2}(?:[:.]\d\d)?\s*(?:[ap]m|o['’]?clock)?)"
    r"(?P<after>,?\s+(?:actually|instead|sorry))?[.!]*",
    re.IGNORECASE,
)
_RANGE = re.compile(r"\b\d+\s*(?:-|–|to|or)\s*(?=\d)")


def is_a_place(text: str) -> bool:
    said = words(text)
    return (
        bool(gist(text))
        and len(said) <= MAX_PLACE_WORDS
        and _NOT_A_PLACE.isdisjoint(said)
        and not _SEPARATOR.search(text)
    )


def needs_a_journey(place: str) -> bool:
    return not gist(place) & _NO_JOURNEY and words(place)[-1] not in EMPTY_WORDS


def has_an_hour(when: When) -> bool:
    return when.at is not None and (when.repeat is None or bool(when.repeat.times))


def without_lead_in(text: str) -> str:
    return _LEAD_IN.sub("", text)


def place_in(subject: str) -> str:
    """The name in "be at the vet", or in "my interview is" once the time is out."""
    return _GOING.sub("", _COPULA.sub("", subject))


def towards(place: str) -> str:
    """Completes "leave …": "for the vet", or "to take the cat to the vet"."""
    said = words(place)
    return f"{'to' if len(said) > 2 and said[0] in VERBS else 'for'} {place}"


def journey_length(text: str) -> timedelta | None:
    """As in "about 20 min by bus". Of a range, the longer end; zero where there is no journey."""
    if _NOWHERE.search(text):
        return timedelta(0)
    bare = _AROUND_A_LENGTH.sub(" ", _AROUND_A_LENGTH.sub(" ", text))
    return read_duration(longer_end(bare).strip(" ,.!~"))


def corrected_hour(text: str) -> str | None:
    """The hour in "actually it's 5" or "it's at 5", which is no answer to "how long?"."""
    found = _CORRECTION.fullmatch(text.strip())
    if found is None:
        return None
    hour, corrects = found["hour"].strip(), found["lead"] or found["late"] or found["after"]
    if hour.isdigit():
        return hour if found["at"] or (corrects and 1 <= int(hour) <= 12) else None
    return hour if corrects or found["at"] or re.search("[a-z]", hour, re.IGNORECASE) else None


def longer_end(text: str) -> str:
    return _RANGE.sub("", text)
