"""Finds an amount of money in a sentence, and reads it exactly: "£1,200", "1.200,50 €", "2 grand".

Babel's parser needs the writer's locale, and a person's keyboard habits needn't follow theirs.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from tools.clients import money
from tools.clients.money import Money
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote

# Room for a year's work in rupiah or dong, and well inside the 28 digits that are kept exactly.
LARGEST = Decimal(10) ** 13

# What each sign or word can stand for. The client's or the person's own currency is preferred,
# and then the first.
_MEANINGS = {
    "$ dollar dollars buck bucks": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU JMD TTD FJD",
    "£ pound pounds quid sterling": "GBP EGP GIP",
    "€ euro euros": "EUR",
    "¥ ￥": "JPY CNY",
    "yen 円": "JPY",
    "yuan rmb 元": "CNY",
    "₹": "INR",
    "rs rupee rupees": "INR PKR LKR NPR",
    "kr krona kronor krone kroner": "SEK NOK DKK ISK",
    "fr franc francs": "CHF XOF XAF",
    "peso pesos": "MXN ARS CLP COP PHP UYU",
    "dinar dinars": "KWD BHD JOD TND",
    "kd": "KWD",
    "bd": "BHD",
    "dirham dirhams": "AED MAD",
    "us$": "USD",
    "c$ ca$": "CAD",
    "a$ au$": "AUD",
    "nz$": "NZD",
    "s$": "SGD",
    "hk$": "HKD",
    "mx$": "MXN",
    "r$ reais": "BRL",
    "r rand": "ZAR",
    "zł zl zloty": "PLN",
    "kč": "CZK",
    "₩ won": "KRW",
    "₪ shekels": "ILS",
    "₺ lira": "TRY",
    "₦ naira": "NGN",
    "₱": "PHP",
    "฿ baht": "THB",
    "₫ dong": "VND",
    "₴": "UAH",
    "₽": "RUB",
    "rp rupiah": "IDR",
    "rm ringgit": "MYR",
}
_CURRENCIES = {sign: codes.split() for signs, codes in _MEANINGS.items() for sign in signs.split()}
# Nobody who uses a decimal point groups these with one, so "£1.200" is a slip of some kind.
_WRITTEN_WITH_A_POINT = frozenset("GBP USD CAD AUD NZD SGD HKD INR".split())
# Codes that are also words or names count only in capitals.
_ALSO_WORDS = frozenset("all try top mad cup pen bob sos gel mop ron cop rub bam ang ark".split())

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES = {"a": 1} | {word: n for n, word in enumerate(_SMALL, 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 100, "k": 1000, "grand": 1000, "thousand": 1000, "lakh": 10**5}
_SCALES |= {"lakhs": 10**5, "m": 10**6, "million": 10**6, "crore": 10**7}

_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_SCALE = "|".join(_SCALES)
_WORD = "|".join([*_SMALL, *_TENS, "hundred", "thousand", "grand"])
_NUMBER = re.compile(
    r"(?<![\d#/:])(?<!\d[.,])(?<!\w-)(?P<digits>\d{1,3}(?:[ \xa0\u202f'’]\d{3})+(?!\d)(?:[.,]\d+)?"
    rf"|\d+(?:[.,]\d+)*|(?<![a-z])\.\d+)(?:[.,]-|/-)?(?: ?(?P<scale>{_SCALE})\b)?"
    rf"|\b(?P<spelt>(?:a (?=hundred|thousand|grand))?(?:{_WORD})(?:[ -](?:and )?(?:{_WORD}))*)\b",
    re.IGNORECASE,
)
_BEFORE = re.compile(
    rf"(?:(?<![^\W\d])(?P<code>[a-z]{{3}}) ?)?"
    rf"(?:(?P<sign>(?<![^\W\d])(?:{_SIGN})|[$£€¥])\.? ?)?$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"(?: ?(?P<sign>{_SIGN})(?!\w))?(?: ?(?P<code>[a-z]{{3}})\b)?", flags=re.IGNORECASE
)
_MINUS = re.compile(r"(?<!\S)-|−")
_NOT_MONEY = re.compile(r"[\w%]|[/:-]\d| (?:hours?|hrs?|days?|weeks?|months?|percent)\b", re.I)
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d\d)+_\d{3})")


@dataclass(frozen=True)
class Typed:
    """An amount as it stands in a text."""

    start: int
    end: int
    number: re.Match[str]
    # The currencies that it could be in. Empty if it has no sign, code or word for one.
    currencies: list[str]


def find(text: str) -> list[Typed]:
    """Every amount, those that name a currency first."""
    found = filter(None, (_typed(text, number) for number in _NUMBER.finditer(text)))
    return sorted(found, key=lambda each: not each.currencies)


def take(text: str) -> tuple[str, str]:
    """The likeliest amount as typed, or "", and the text with a comma in its place."""
    for each in find(text)[:1]:
        return text[each.start : each.end], f"{text[: each.start]} , {text[each.end :]}"
    return "", text


def whole(text: str) -> Typed | None:
    """The amount, if the text is nothing else."""
    text = text.strip().rstrip(".!")
    return next((each for each in find(text) if (each.start, each.end) == (0, len(text))), None)


def read(ctx: Context, text: str, usual: str | None = None) -> Money:
    """`usual` is the currency that a bare number is in, if not the person's own."""
    typed = whole(text)
    if typed is None:
        raise Refusal(f"I can't read {quote(text)} as an amount, so nothing has changed.")
    home = money.currency_of(ctx.country)
    likely = [usual or home, home]
    currency = next((c for c in likely if c in (typed.currencies or likely)), None)
    currency = currency or typed.currencies[0]
    if spelt := typed.number["spelt"]:
        amount = Decimal(_spelt(spelt))
    else:
        amount = _figures(text, typed.number, currency, money.decimal_mark(ctx.person.locale))
    if not 0 < amount < LARGEST:
        raise Refusal(f"{quote(text)} isn't an amount that I can keep, so nothing has changed.")
    exact = Money(amount, currency).times(1, 1)
    if exact.amount != amount:
        raise Refusal(
            f"{quote(text)} has more decimals than {currency} does, so nothing has changed. "
            "Try it with no mark between the thousands."
        )
    return exact


def unmistakably(amount: Money) -> str:
    """As `read` takes it back in any locale: four decimals can't be a group of thousands."""
    return f"{amount.amount:.4f} {amount.currency}"


def _typed(text: str, number: re.Match[str]) -> Typed | None:
    start, end = number.span()
    before, after = _BEFORE.search(text, max(0, start - 16), start), _AFTER.match(text, end)
    assert before and after
    signs, code = [], _code(after["code"])
    if before["sign"]:
        start, signs = before.start("sign"), _CURRENCIES.get(before["sign"].lower(), [])
    if after["sign"] and not text[after.end("sign") :].lstrip()[:1].isdigit():
        end, signs = after.end("sign"), _CURRENCIES.get(after["sign"].lower(), [])
    if code and (not signs or code in signs):
        end = after.end("code")
    elif (code := _code(before["code"])) and (not signs or code in signs):
        start = before.start("code")
    else:
        code = None
        # "Rs. 500" has the shape of no code, but "yen 500" has.
        if not signs and (signs := _CURRENCIES.get((before["code"] or "").lower(), [])):
            start = before.start("code")
    currencies = [code] if code else signs
    is_negative = start > 0 and _MINUS.match(text, start - 1)
    is_joined = not currencies and text[max(0, start - 1) : start].isalpha()
    is_a_count = not currencies and (number["spelt"] or "").lower() in _SMALL
    if is_negative or is_joined or is_a_count or _NOT_MONEY.match(text, end):
        return None
    return Typed(start, end, number, currencies)


def _code(word: str | None) -> str | None:
    is_code = word and word not in _ALSO_WORDS and (word.isupper() or word.islower())
    return word.upper() if word and is_code and word.upper() in money.codes() else None


def _figures(text: str, number: re.Match[str], currency: str, own_mark: str) -> Decimal:
    digits = re.sub(r"[\s'’]", "_", number["digits"])
    units, mark, fraction = digits.rpartition("." if digits.rfind(".") > digits.rfind(",") else ",")
    if mark and mark not in units and len(fraction) == 3 and units.isdigit() and int(units):
        # "1.200" and "1,200": the one case that the figures alone don't settle.
        is_decimal = (
            mark == own_mark
            if money.decimals(currency) == 3 or number["scale"]
            else mark == own_mark == "." and currency in _WRITTEN_WITH_A_POINT
        )
        if is_decimal and money.decimals(currency) < 3 and not number["scale"]:
            raise Refusal(
                f"{quote(text)} could be {units}{fraction} or about {units}, so nothing has "
                "changed. Try it with no mark between the thousands."
            )
    else:
        is_decimal = bool(mark) and mark not in units
    units, fraction = (units or "0", fraction) if is_decimal else (digits, "0")
    if len(digits) > 30 or not _GROUPED.fullmatch(units := re.sub("[.,]", "_", units)):
        raise Refusal(f"I can't tell how {quote(text)} is grouped, so nothing has changed.")
    return Decimal(f"{units}.{fraction}") * _SCALES.get((number["scale"] or "").lower(), 1)


def _spelt(text: str) -> int:
    total = part = 0
    for word in re.findall(r"[a-z]+", text.lower()):
        if word == "hundred":
            part = (part or 1) * 100
        elif word in _SCALES:
            total, part = total + (part or 1) * _SCALES[word], 0
        else:
            # "Four fifty" is how 450 is said.
            value = _VALUES.get(word, 0)
            part = part * 100 + value if 0 < part < 20 and value >= 10 else part + value
    return total + part
