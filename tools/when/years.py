"""Rules for the year of a date."""

from tools.when.cursor import Cursor
from tools.when.words import MEASURES

SEPARATORS = ("/", "-", ".", "\\")

# Four figures outside these are a time of day or an amount.
YEARS = range(1900, 2200)

# Two-figure years up to here are this century's.
LAST_SHORT_YEAR = 69


def year(cursor: Cursor) -> int | None:
    """As in "2027", "'27", "two thousand and thirty", "twenty twenty seven"."""
    if cursor.word in ("'", "’") and cursor.peek(1).digits == 2:
        cursor.advance()
        return _full_year(cursor.number() or 0)
    if cursor.phrase("two thousand"):
        if cursor.peek(1).number:
            cursor.take("and")
        return 2000 + (cursor.number(1, 99) or 0)
    token = cursor.advance()
    if not token.digits and token.number in (19, 20) and not cursor.peek().digits:
        within = cursor.number(10, 99)
        return None if within is None else token.number * 100 + within
    if token.digits != 4 or token.number is None or cursor.word in MEASURES | {"am", "pm"}:
        return None
    return token.number if token.number in YEARS or token.number > 2359 else None


def _full_year(number: int) -> int:
    if number > 99:
        return number
    return number + (2000 if number <= LAST_SHORT_YEAR else 1900)


def trailing_year(cursor: Cursor) -> int | None:
    joined = cursor.peek().glued and cursor.word != ","
    cursor.take(*SEPARATORS)
    cursor.take(",", "of", "in")
    if cursor.peek().digits == 2 and cursor.peek(1).word not in (":", "am", "pm"):
        # Two figures that could be an hour are a year only when joined on: "23-Sep-20".
        joined = joined and cursor.peek().glued
        short = cursor.number(0 if joined else 24)
        return _full_year(short) if short is not None and (joined or cursor.at_pause) else None
    return year(cursor)


def year_in_figures(cursor: Cursor, mark: str) -> int | None:
    if mark and cursor.peek(1).digits == 2 and cursor.take_glued(mark):
        return _full_year(cursor.number() or 0)
    if (
        mark == "/"
        and cursor.peek(1).digits == 2
        and cursor.peek(2).is_mark
        and cursor.take_glued(",")
    ):
        return _full_year(cursor.number() or 0)
    cursor.take(mark, ",")
    return year(cursor) if cursor.peek().digits else None
