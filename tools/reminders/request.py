"""Takes the words of a reminder apart: what it is about, when it is, and whether it nags."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from tools.when import Frame, When, find, read
from tools.words import VERBS

_KEEP_ON = (
    r"(?:(?:and|then)\s+)*(?:(?:keep\s+(?:on\s+)?)?(?:nag|bug|pester|remind|ask|pok|ping)\w*\s+me"
    r"|keep\s+(?:on\s+)?at\s+me|keep\s+(?:nagging|going|asking)|don['’]?t\s+(?:stop|let\s+up))"
    r"(?:\s+about\s+(?:it|that))?"
)
_UNTIL_DONE = (
    r"(?:until|untill|till?|['’]til)\s+(?:"
    r"(?:it['’]?s|it\s+is|they['’]?re|they\s+are|that['’]?s)\s+(?:\w+\s+)?(?:done|finished|out|\w+ed|sent|paid)"
    r"|(?:i|i['’]?ve|i['’]?m|we)\s+\w+(?:\s+(?:done|it|them|that|so|this|stop|out|you|i|did|have|to|\w+ed))*"
    r"|done|finished)"
)
_NAG = re.compile(
    rf"[,.\s]*\b(?:(?:{_KEEP_ON}\s+)?(?P<until>{_UNTIL_DONE})|(?<=\s){_KEEP_ON}\s*[.!]*$)(?!\w)",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"^(?:[\s,.:;!?–—-]+|(?:to|too|2(?=\s+[a-z]+\s)(?!\s+[a-z]+s\b)|about|abt|that|of|for|re|again"
    r"|please|pls|plz|uh+|um+|saying|later(?:\s+on)?|sometime|at\s+some\s+point|in\s+a\s+bit"
    r"|(?:i\s+have|i['’]?ve\s+got|there['’]?s)(?=\s+(?!to\b))|(?:i\s+|i['’]ve\s+)?(?:need|have|got|ought)\s+to|i\s+(?:gotta|must|should)"
    r"|(?:make\s+sure|not\s+(?:to\s+)?forget|remember)\s+to|it['’]?s\s+time\s+(?:to|for))(?![\w'’-]))+",
    re.IGNORECASE,
)
_OR_ELSE = re.compile(
    r"\s(?:or\s(?:else|i['’]?ll|i\swill|i['’]?m)|otherwise)\b[^\n]{0,80}$|\sfull\sstop$",
    re.IGNORECASE,
)
_CLOSING = re.compile(
    r"(?:[\s,.:;!?–—-]|\b(?:please|pls|plz|and|is|later|sometime|at some point))$", re.IGNORECASE
)
_OCCASION = re.compile(r"(?:when(?:ever)?|once|after|before|next time|as soon as) (?:i|we)\b", re.I)
# In "when I get to work to ring Jo", the first "to" belongs to the occasion.
_TO_DO = re.compile(r"(?<!\bget)(?<!\bgo)(?<!\bcome)(?<!\bhead),? to (?=(\w+))", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    subject: str
    when: When | None
    # The person's own words for the time.
    when_words: str
    nags: bool
    until_done: bool


# The readers and then the operation each ask about the same words.
@lru_cache(maxsize=16)
def parse(text: str, frame: Frame, *, with_time: bool = True) -> Request:
    """Raises `ImpossibleTime`. Without `with_time`, any time in the text is part of the subject."""
    text = re.sub(r"[^\S\n]+", " ", text)
    nag = _NAG.search(text)
    if nag:
        text = f"{text[: nag.start()]} {text[nag.end() :]}"
    when = find(text, frame) if with_time else None
    return Request(
        subject=tidy(when.rest if when else text),
        when=when,
        when_words=" ".join(text[start:end] for start, end in when.spans) if when else "",
        nags=nag is not None,
        until_done=bool(nag and nag["until"]),
    )


def tidy(subject: str) -> str:
    """Drop the words that only joined the subject to the request."""
    subject = _OR_ELSE.sub("", _OPENING.sub("", subject))
    while closing := _CLOSING.search(subject, max(0, len(subject) - 16)):
        subject = subject[: closing.start()]
    return _deed_first(subject)


def _deed_first(subject: str) -> str:
    """ "When I get home to feed the cat" is "feed the cat when I get home"."""
    for to in _TO_DO.finditer(subject) if _OCCASION.match(subject) else ():
        if to[1].lower() in VERBS:
            return f"{subject[to.end() :]} {subject[: to.start()]}"
    return subject


def read_when(answer: str, frame: Frame, *, so_far: str = "") -> When | None:
    """An answer to "When?", joined to what was already said ("today", "an hour before")."""
    with suppress(ValueError):
        exact = datetime.fromisoformat(answer)
        if "T" in answer:
            at = exact.astimezone(frame.zone) if exact.tzinfo else exact.replace(tzinfo=frame.zone)
            return When(at=at, day=None, repeat=None, leads=(), offset=None, spans=(), rest="")
    joined = (
        (f"{so_far} {answer}", f"{so_far} at {answer}", f"{answer}, {so_far}") if so_far else ()
    )
    for words in (*joined, answer):
        if when := read(words, frame):
            return when
    return find(answer, frame)
