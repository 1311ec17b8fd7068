"""Checks words that a model wrote with no tools, before they are kept or shown."""

import re
from collections.abc import Sequence

from tools.reminders.medication import is_about_medication
from tools.text import printable

_SHAMING = re.compile(
    r"\b(?:overdue|try harder|should(?:['’]ve| have)|streak|lazy|no excuses?|you failed"
    r"|you forgot|(?:^|(?<=[.!:] ))just|(?:you|can|to|should) just)\b",
    re.IGNORECASE,
)
_LINK = re.compile(r"https?://\S+|www\.\S+", re.IGNORECASE)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def objection(text: str, sources: Sequence[str] = ()) -> str | None:
    """Why the words can't be used. What they only repeat from their `sources` is no fault."""
    for source in sources:
        text = re.sub(re.escape(source), " ", text, flags=re.IGNORECASE) if source else text
    if _SHAMING.search(text):
        return "it could shame"
    if is_about_medication(text):
        return "doses are spoken of only from the record"
    return None


def usable(text: str, limit: int, sources: Sequence[str] = ()) -> str | None:
    """The words on one line, or None if they are empty, too long, a link or objectionable."""
    line = one_line(text)
    fits = any(map(str.isalnum, line)) and len(line) <= limit and not _LINK.search(line)
    return line if fits and not objection(line, sources) else None
