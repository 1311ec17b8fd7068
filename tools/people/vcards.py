"""Reads vCard 2.1, 3.0 and 4.0, line by line, so that one bad line costs nothing else."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from vobject.base import ParseError, getLogicalLines, textLineToContentLine
from vobject.icalendar import stringToTextValues

from memory.errors import PatternError
from tools.decoding import decode, with_newlines
from tools.people.cards import MOST_OF_EACH, Card, CardDate

# Thousands of contacts, each with a photo.
MAX_BYTES = 200_000_000
# Google's own limit.
MOST_CARDS = 25_000
# Apple writes 1604 for "no year", and others 0000, 0001 or 1900.
FIRST_REAL_YEAR = 1901

_DATES = dict.fromkeys(
    ["ANNIVERSARY", "X-ANNIVERSARY", "X-MS-ANNIVERSARY", "X-EVOLUTION-ANNIVERSARY"], "anniversary"
) | {"BDAY": "birthday", "DEATHDATE": "remembrance day"}
_WANTED = re.compile(
    rf"(?:[\w-]+\.)?(?:FN|N|NICKNAME|EMAIL|UID|ORG|KIND|X-ADDRESSBOOKSERVER-KIND|X-ABDATE|X-ABLABEL"
    rf"|X-ANDROID-CUSTOM|{'|'.join(_DATES)})[;:]",
    re.IGNORECASE,
)
_DATE = re.compile(r"(?:(\d{4})[-/.]?|--)(\d\d)[-/.]?(\d\d)(?:[T ].*)?")
# Outlook, and older phones, write in the machine's code page, and name it on each such line.
_CHARSET = re.compile(rb'(?i);CHARSET="?(?!UTF)([\w-]{1,40})"?[;:]')
# Nearly all of a large file. As text, each of its bytes would take up to eight.
_PICTURE = re.compile(rb"\n(?:PHOTO|LOGO|SOUND)[;:][^\r\n]*+(?:\r*+\n[ \t][^\r\n]*+)*+")
# The first card begins well within this, so that a video named by mistake is never decoded.
_OPENING_BYTES = 1_000_000
_NO_CARDS = "it holds no vCard; export the contacts as vCard (.vcf)"
_TOO_MANY = f"it holds more than {MOST_CARDS:,} cards"
_ANDROID_EVENTS = {"1": "anniversary", "3": "birthday"}


@dataclass
class Book:
    cards: list[Card] = field(default_factory=list)
    # A sentence for each thing that was left out.
    faults: list[str] = field(default_factory=list)


def read(raw: bytes) -> Book:
    if len(raw) > MAX_BYTES:
        raise PatternError(f"it is larger than {MAX_BYTES // 10**6} MB")
    if b"BEGIN:VCARD" not in raw[:_OPENING_BYTES].replace(b"\0", b"").upper():
        raise PatternError(_NO_CARDS)
    if raw.count(b"\nBEGIN:VCARD") > MOST_CARDS:
        raise PatternError(_TOO_MANY)
    # Its lines stay, so that those after it keep their numbers.
    raw = _PICTURE.sub(lambda picture: b"\nPHOTO:" + b"\n " * (picture[0].count(b"\n") - 1), raw)
    # A fold may fall inside a character. Quoted-printable has folds of its own.
    text = decode(re.sub(rb"(?<=[\x80-\xff])\r?\n[ \t](?=[\x80-\xbf])", b"", raw), _code_page(raw))
    source = io.StringIO(re.sub(r"=[ \t]+\n", "=\n", with_newlines(text)).replace("\ufeff", ""))
    book, cards = Book(), list[tuple[int, list[Any]]]()
    for line, number in getLogicalLines(source, allowQP=True):
        if line.strip().upper() == "BEGIN:VCARD":
            cards.append((number, []))
        elif cards and _WANTED.match(line):
            try:
                cards[-1][1].append(textLineToContentLine(line.rstrip(), number))
            except (ParseError, ValueError, LookupError, TypeError):
                book.faults.append(f"A line of the card at line {cards[-1][0]} can't be read.")
    if not cards:
        raise PatternError(_NO_CARDS)
    if len(cards) > MOST_CARDS:
        raise PatternError(_TOO_MANY)
    book.cards = [card for _, lines in cards if (card := _card(lines, book.faults))]
    return book


def _code_page(raw: bytes) -> str | None:
    if found := _CHARSET.search(raw):
        with suppress(LookupError, ValueError):
            if b"BEGIN".decode(name := found[1].decode(), errors="replace") == "BEGIN":
                return name
    return None


def _parts(line: Any, separator: str) -> list[str]:
    # Google escapes a colon, which no version asks for.
    value = re.sub(r"(\\\\)|\\(?=:)", r"\1", line.value)
    return [part.strip() for part in stringToTextValues(value, separator)]


def _card(lines: list[Any], faults: list[str]) -> Card | None:
    def values(name: str, separator: str = "\n") -> list[str]:
        return [part for line in lines if line.name == name for part in _parts(line, separator)]

    family, given, *_ = [*values("N", ";"), "", ""]
    shown = next(filter(None, values("FN")), "")
    # Outlook may file someone as "Lee, Sam", and a title isn't what they are called.
    is_formal = not shown or (given and family and re.search(r",|^\w+\. ", shown))
    name = f"{given} {family}".strip() if is_formal else shown
    name = name or next(filter(None, values("ORG", ";")), "")
    if not name or "group" in map(str.lower, values("KIND") + values("X-ADDRESSBOOKSERVER-KIND")):
        return None
    android = [_parts(line, ";") + [""] * 4 for line in lines if line.name == "X-ANDROID-CUSTOM"]
    nicknames = values("NICKNAME", ",") + [a[1] for a in android if a[0].endswith("/nickname")]
    labels = {line.group: line.value for line in lines if line.name == "X-ABLABEL"}
    written = [(_DATES[line.name], line.value) for line in lines if line.name in _DATES]
    written += [
        (labels.get(line.group, "").strip("_$!<>"), line.value)
        for line in lines
        if line.name == "X-ABDATE"
    ]
    written += [
        (_ANDROID_EVENTS.get(a[2], a[3]), a[1]) for a in android if a[0].endswith("/contact_event")
    ]
    dates: dict[str, CardDate] = {}
    for label, value in (pair for pair in written if pair[1].strip()):
        what = "special day" if label.lower() in ("", "other") else label.lower()
        try:
            dates.setdefault(what, _date(what, value.strip()))
        except ValueError:
            faults.append(f"{name}'s {what}, “{value[:30]}”, isn't a date such as 1990-03-14.")
    return Card(
        name=name,
        uid="".join(values("UID")[:1]),
        nicknames=list(filter(None, nicknames))[:MOST_OF_EACH],
        emails=[each.lower() for each in values("EMAIL") if "@" in each][:MOST_OF_EACH],
        dates=list(dates.values())[:MOST_OF_EACH],
    )


def _date(what: str, value: str) -> CardDate:
    found = _DATE.fullmatch(value)
    if found is None:
        raise ValueError(value)
    year = int(found[1] or 0)
    known = year if year >= FIRST_REAL_YEAR else None
    return CardDate(what=what, month=int(found[2]), day=int(found[3]), year=known)
