"""Cut text into words, numbers and marks, each remembering where it stood."""

import re
from typing import NamedTuple

from tools.when.words import CARDINALS, ORDINALS, SPELLINGS

# Longer runs of digits are phone numbers and ids; a compact timestamp has at most 14.
MOST_DIGITS = 14

_TOKEN = re.compile(
    r"""
    (?P<slang>\b(?:2(?:moro|morrow|mrw|moz|day|nite|night)|b4)\b)
    | (?P<meridiem>[ap])\.\ ?m\b\.?
    | (?P<digits>\d+)(?P<suffix>(?:st|nd|rd|th)(?![^\W\d_]))?
    | [^\W\d_]+(?:['’][^\W\d_]+)?
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Token(NamedTuple):
    word: str  # lower case, in its standard spelling
    start: int
    end: int
    glued: bool = False  # no space before it
    number: int | None = None
    ordinal: int | None = None
    digits: int = 0  # how many were typed; none for a number that is spelled out

    @property
    def is_mark(self) -> bool:
        return not self.word[:1].isalnum()


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        tokens.append(_token(match, glued=bool(tokens) and tokens[-1].end == match.start()))
        _join_spelled_number(tokens)
    return tokens


def _token(match: re.Match[str], *, glued: bool) -> Token:
    start, end = match.span()
    typed = match[0].lower().replace("’", "'")
    if match["meridiem"]:
        return Token(f"{typed[0]}m", start, end, glued)
    if (digits := match["digits"]) and len(digits) <= MOST_DIGITS:
        if match["suffix"]:
            return Token(typed, start, end, glued, ordinal=int(digits), digits=len(digits))
        return Token(typed, start, end, glued, number=int(digits), digits=len(digits))
    word = SPELLINGS.get(typed, typed)
    return Token(word, start, end, glued, CARDINALS.get(word), ORDINALS.get(typed))


def _join_spelled_number(tokens: list[Token]) -> None:
    """Fold "twenty five" or "twenty-first" at the end of the list into one token."""
    last = tokens[-1]
    if last.digits or not 1 <= (last.number or last.ordinal or 0) <= 9:
        return
    width = 3 if len(tokens) > 2 and tokens[-2].word == "-" else 2
    if len(tokens) < width:
        return
    first = tokens[-width]
    tens = first.number
    if tens is None or first.digits or tens < 20 or tens % 10:
        return
    tokens[-width:] = [
        first._replace(
            word=f"{first.word} {last.word}",
            end=last.end,
            number=last.number and tens + last.number,
            ordinal=last.ordinal and tens + last.ordinal,
        )
    ]
