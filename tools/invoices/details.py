"""Picks out what a sentence says of an invoice or a payment, in whatever order it comes."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from tools.clients import amounts, days, roster
from tools.context import Context
from tools.when.wording import MONTH_NAMES
from tools.words import HEDGES, is_past_tense, words

# Room for every detail and a line of description.
MAX_CHARS = 300

NUMBER = r"#?(?:[a-z]{1,8}[-/]?)?\d[\w/-]{0,24}"
_NUMBERED = re.compile(
    rf"(?:\b(?:invoice|inv)\b\.?:? (?:(?:no|nr|num|number)\b\.? ?)?(?P<said>{NUMBER})"
    rf"|(?:\bnumber |(?<!\w)(?=#\d|inv-?\d))(?P<alone>{NUMBER}))(?![\w/-]|[.,]\d)",
    re.IGNORECASE,
)
_DUE = re.compile(
    r"\b(?:(?:and |thats |its |which is |payment )?(?:due|payable) (?P<due>.+?)"
    r"(?=[,;()]|$| (?:for|to|sent|dated) | [$£€])"
    r"|(?P<net>net[ -]?\d{1,3})\b|(?:on )?(?P<terms>\d{1,3})[ -]days? terms)",
    re.IGNORECASE,
)
_TAX = re.compile(
    r"(?:\bplus|\+|\bex|\bexcl\w*\.?|\bbefore) ?(?:[\d.]+% )?(?:vat|gst|hst|tax)\b", re.I
)
_WITH_TAX = re.compile(r"\binc\w*\.? (?:[\d.]+% )?(?:vat|gst|hst|tax)\b", re.IGNORECASE)
_HOURLY = re.compile(r"(?:\bat|@|\bx) *,|, *(?:/|per\b|an? (?:hour|day)\b|each\b)", re.IGNORECASE)
_SHARE = re.compile(r"\b(?:the (?:other|second) half|(?:the first )?half|\d\d? ?%)", re.IGNORECASE)
_WITH_AN_INVOICE = re.compile(r"\binv(?:oices?)?\b|\binv-?\d", re.IGNORECASE)
_LINK = re.compile(r"([,;:()]|\s[-–—]\s|\b(?:for|re|to|from|by|on|towards?|against)\b)", re.I)
_DATED = re.compile(r"\b(?:ago|last|this|in|on|dated|\w+day)\b|\d/\d|\d-\d|\d\w* \w|[a-z] \d", re.I)
_AFTER_AN_AMOUNT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:for|re|to|from|by|on|of|off|in|and|so|total|sent|invoice|deposit|towards?)\b)",
    re.IGNORECASE,
)
_MONTHS = "|".join(f"{name}|{name[:3]}" for name in MONTH_NAMES[1:])
_NAMES_THE_WORK = re.compile(
    rf"\bfor (?:[^\W\d]+ )+\d\d?$|\b(?:q\d|{_MONTHS}) 20\d\d$",
    re.IGNORECASE,
)
# They carry nothing, at the edges of a name.
_FILLER = frozenset(
    words(
        "a an the my their that this it me them of out off over up invoice invoices inv sent "
        "payment payments money cheque check transfer deposit rest remainder balance remaining "
        "other another new full in just finally already now last paid everything all both "
        "total worth part partial only bank cash so far and its went gone has been is job gig"
    )
)


@dataclass(frozen=True)
class Details:
    """Each as it was typed, or empty."""

    number: str = ""
    amount: str = ""
    due: str = ""
    when: str = ""
    name: str = ""
    what: str = ""
    says_invoice: bool = False


def parse(ctx: Context, text: str) -> Details | None:
    """None if the words hedge, or go on to other business."""
    if len(text) > MAX_CHARS:
        return None
    told = Details(says_invoice=bool(_WITH_AN_INVOICE.search(text)))
    text = _WITH_TAX.sub(",", text)
    priced = [each for each in amounts.find(text) if each.currencies]
    if len(priced) > 1:
        return None
    for found in _NUMBERED.finditer(text):
        if not any(each.start < found.end() <= each.end for each in priced):
            told = replace(told, number=(found["said"] or found["alone"]).lstrip("#"))
            text = _cut(text, found)
            break
    if due := _DUE.search(text):
        told = replace(told, due=due["due"] or due["net"] or f"net {due['terms']}")
        text = _cut(text, due)
    when, text = _take_day(ctx, text)
    # Where the figure isn't the total, the total is asked for.
    untaxed = _TAX.sub(",", text)
    if share := _SHARE.search(untaxed):
        amount, rest = share[0], _cut(untaxed, share)
    else:
        amount, rest = _take_amount(untaxed)
    if untaxed != text or (amount and _HOURLY.search(rest)):
        amount, rest = "", re.split(r"\bfor\b|\d", rest)[0]
    name, what = _name_and_what(ctx, rest, told.says_invoice)
    said = words(f"{name} {what}")
    goes_on = any(word in ("and", "but") and is_past_tense(after) for word, after in pairwise(said))
    is_hedged = not HEDGES.isdisjoint(said) or not {"i", "im"}.isdisjoint(said)
    if goes_on or is_hedged or "remind" in said:
        return None
    return replace(told, amount=amount, when=when, name=name, what=what)


def due_day(ctx: Context, text: str, sent_on: date) -> date | None:
    """Counted from the day of sending."""
    text = re.sub(r"^(?:on|by) ", "", text.strip(), flags=re.IGNORECASE)
    if text.lower() in ("receipt", "now", "immediately"):
        return sent_on
    if terms := re.fullmatch(r"(?:net[ -]?|within |in )?(\d{1,3})(?: days?)?", text, re.IGNORECASE):
        return sent_on + timedelta(days=int(terms[1]))
    # "Due Friday" is said from today, and "due the 15th" is read off the invoice.
    past = days.span(text, ctx.frame) if re.search(r"\d|last|yesterday", text, re.I) else None
    if (
        past
        and past.first == past.last
        and sent_on <= past.first < sent_on + relativedelta(years=1)
    ):
        return past.first
    return days.coming_day(text, ctx.frame)


def _cut(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} , {text[found.end() :]}"


def _take_amount(text: str) -> tuple[str, str]:
    """A bare number may only count or name the work: "3 logos", "phase 2", "March 2027"."""
    for each in amounts.find(text):
        before, after = text[: each.start], text[each.end :]
        names_the_work = _NAMES_THE_WORK.search(f"{before}{each.number[0]}")
        if each.currencies or (_AFTER_AN_AMOUNT.match(after) and not names_the_work):
            return text[each.start : each.end], f"{before} , {after}"
    return "", text


def _take_day(ctx: Context, text: str) -> tuple[str, str]:
    """In "for March", March is what the invoice is for."""
    said = text.split()
    for size in range(min(len(said), 5), 0, -1):
        for at in range(len(said) - size + 1):
            part = " ".join(said[at : at + size]).rstrip(",.")
            is_the_subject = "for" in [word.lower() for word in said[max(0, at - 1) : at + 1]]
            if not is_the_subject and _DATED.search(part) and days.span(part, ctx.frame):
                return part.strip(" ,"), " ".join([*said[:at], ",", *said[at + size :]])
    return "", text


def _name_and_what(ctx: Context, text: str, says_invoice: bool) -> tuple[str, str]:
    pieces = ["", *_LINK.split(text)]
    parts = [(at, name) for at in range(1, len(pieces), 2) if (name := _without_filler(pieces[at]))]
    links = {at: pieces[at - 1].lower() for at, _ in parts}
    # "Acme, for the logo", "the logo invoice to Acme" and "for Acme" all name Acme.
    at, name = min(
        parts,
        key=lambda part: (
            links[part[0]] in ("for", "re", "on"),
            roster.named(ctx, part[1]) is None,
            links[part[0]] not in ("to", "from") or not says_invoice,
        ),
        default=(0, ""),
    )
    others = [place for place, _ in parts if place != at]
    if not others:
        return name, ""
    pieces[at - 1 : at + 1] = ["", ""]
    what = " ".join("".join(pieces[others[0] : others[-1] + 1]).split())
    return name, re.sub(r"(?: ?,)+", ",", what).strip(" ,")


def _without_filler(text: str) -> str:
    said = text.split()
    for end in (0, -1):
        while said and _FILLER.issuperset(words(said[end])):
            said.pop(end)
    name = " ".join(said)
    return roster.without_possessive(name) if _WITH_AN_INVOICE.search(text) else name
