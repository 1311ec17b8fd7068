"""Checks words that a model wrote with no tools, before they are kept or shown."""

import re
from collections.abc import Sequence

from tools.reminders.medication import is_about_medication
from tools.text import printable

_MANY = r"(?:\d+|two|three|four|five|six|seven|several|many)"
_SHAMING = re.compile(
    r"\b(?:overdue|try harder|should(?:['’]ve| have)|streaks?|no excuses?|you failed|you forgot"
    r"|(?<!not )(?<!n['’]t )(?<!not being )lazy|yet again|disappointed in"
    r"|(?:more|lack of|no) (?:discipline|willpower)"
    r"|you (?:always|keep|never) (?:forget|miss|skip|fail|finish|put\w* (?:\w+ )?off)\w*"
    rf"|(?:missed|skipped|forgot\w*|ignored|snoozed|put \w+ off) (?:\w+ ){{0,2}}"
    rf"(?:again|twice|{_MANY} (?:times|days|weeks|of))"
    r"|(?:days?|times?|weeks?) in a row)\b",
    re.IGNORECASE,
)
# As in "just do it", and not as in "you just got home".
_JUST = re.compile(
    r"(?:^|(?<=[.!:] )|(?<=\bcan )|(?<=\bto )|(?<=\bshould )|(?<=\byou )(?=just (?:need|have to)))"
    r"just (\w)",
    re.IGNORECASE,
)
_LINK = re.compile(r"https?://\S+|www\.\S+", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:i|we)\b", re.IGNORECASE)


def apart_from(text: str, sources: Sequence[str]) -> str:
    """The words that are the model's own, and not the person's repeated."""
    for source in filter(None, sources):
        text = re.sub(rf"(?<!\w){re.escape(source)}(?!\w)", "that", text, flags=re.IGNORECASE)
    return text


def could_shame(text: str) -> bool:
    return bool(_SHAMING.search(text))


def without_just(text: str) -> str:
    return _JUST.sub(lambda found: found[1].upper() if found[0][0] == "J" else found[1], text)


def objection(text: str) -> str | None:
    if could_shame(text) or _JUST.search(text):
        return "it could shame"
    return "doses are spoken of only from the record" if is_about_medication(text) else None


def usable(text: str, limit: int, sources: Sequence[str] = ()) -> str | None:
    """The words on one line, or None if they are empty, too long, a link or objectionable."""
    line = " ".join(printable(text).split())
    fits = any(map(str.isalnum, line)) and len(line) <= limit and not _LINK.search(line)
    return line if fits and not objection(apart_from(line, sources)) else None


def impersonal(text: str, limit: int, sources: Sequence[str] = ()) -> str | None:
    """As `usable`, for a step or a summary. With no "I" in it, it can promise nothing."""
    line = usable(text, limit, sources)
    return line if line and not _FIRST_PERSON.search(apart_from(line, sources)) else None
