"""Exact amounts of money, and which currency a sign or a country stands for."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache

from tools.reply import series

# Any other currency is written with its code, so that no two are written alike.
_SIGNS = {"GBP": "£", "EUR": "€", "USD": "$", "JPY": "¥", "INR": "₹"}


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        sign = _SIGNS.get(self.currency, f"{self.currency} ")
        return f"{'-' * (self.amount < 0)}{sign}{abs(self.amount):,.{decimals(self.currency)}f}"

    @property
    def figure(self) -> str:
        """For programs and spreadsheets: "1200.00"."""
        return f"{self.amount:.{decimals(self.currency)}f}"

    def times(self, numerator: int, denominator: int) -> "Money":
        """A share, to the currency's smallest unit. Halves round up, as on paper."""
        unit = Decimal(1).scaleb(-decimals(self.currency))
        share = self.amount * numerator / denominator
        return Money(share.quantize(unit, ROUND_HALF_UP), self.currency)


def totals(amounts: Iterable[Money]) -> list[Money]:
    """One sum for each currency. Nothing is ever converted."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for each in amounts:
        sums[each.currency] += each.amount
    return [Money(amount, currency) for currency, amount in sums.items()]


def summed(amounts: Iterable[Money]) -> str:
    """ "£1,200.00 and €300.00"."""
    return series([str(total) for total in totals(amounts)])


@cache
def decimals(currency: str) -> int:
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency)


@cache
def codes() -> frozenset[str]:
    from babel.numbers import list_currencies

    return frozenset(list_currencies())


def currency_of(country: str | None) -> str:
    from babel.numbers import get_territory_currencies

    return next(iter(get_territory_currencies(country or "US")), "USD")


@cache
def decimal_mark(locale: str | None) -> str:
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        return get_decimal_symbol(locale or "en")
    except (UnknownLocaleError, ValueError):
        return "."
