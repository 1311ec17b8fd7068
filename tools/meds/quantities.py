"""Reads how much of a medicine there is: "28", "about ten pills", "a week's worth"."""

from dataclasses import dataclass

from tools.words import words

_SPELLED = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_SPELLED.split())} | {
    **{"fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90},
    **{"couple": 2, "few": 3},
}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30}
_LOOSE = frozenset(
    {"about", "around", "like", "only", "just", "roughly", "maybe", "a", "of", "worth", "supply"}
    | {"more", "pills", "tablets", "capsules", "left", "working", "business", "i", "got", "have"}
)


@dataclass(frozen=True)
class Stock:
    number: int
    in_days: bool


def read_stock(text: str) -> Stock | None:
    said = [word for word in words(text) if word not in _LOOSE]
    days = _DAYS_IN.get(said[-1].removesuffix("s")) if said else None
    rest = said[:-1] if days else said
    if days and not rest and not said[-1].endswith("days"):
        return Stock(days, in_days=True)
    if len(rest) != 1:
        return None
    [word] = rest
    number = int(word) if word.isdecimal() and len(word) <= 3 else _NUMBERS.get(word)
    return None if number is None else Stock(number * (days or 1), in_days=bool(days))


def read_days(text: str) -> int | None:
    stock = read_stock(text)
    if stock is None or not stock.in_days:
        return None
    # Working days may have a weekend among them.
    weekend = 2 * (stock.number // 5 + 1) if {"working", "business"} & set(words(text)) else 0
    return stock.number + weekend
