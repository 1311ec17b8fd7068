"""Checks that some bytes are a whole calendar, and has `ics.py` read it in a child process."""

import asyncio
import json
import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from tools import children
from tools.calendar.fetching import Unreadable
from tools.decoding import UnknownEncoding, decode, with_newlines
from tools.reply import brief
from tools.text import printable

# Back far enough to learn what plans cost, and ahead to next year's turn of a yearly event.
DAYS_BACK, DAYS_AHEAD = 120, 400
# Ninety a day.
MOST_EVENTS = 50_000
MAX_SECONDS = 120
MAX_TEXT_CHARS = 200

# Undone before decoding, since a fold may fall inside a character.
_FOLD = re.compile(rb"\r(?<!\r\r)\r*+\n[ \t]|[\r\n][ \t]")
# Most of a feed, and never shown. As text, one emoji would make each of its bytes take four.
_BULK = re.compile(rb"\n(?:DESCRIPTION|X-ALT-DESC|ATTACH)[;:][^\r\n]*+\r*+")
_TOO_SLOW = "its repeats take too long to work out"


@dataclass(frozen=True)
class Entry:
    title: str
    starts_at: datetime
    ends_at: datetime
    all_day: bool
    is_busy: bool
    place: str
    guests: tuple[str, ...]


@dataclass(frozen=True)
class Contents:
    entries: list[Entry]
    unread: int


def text_of(raw: bytes) -> str:
    """Unfolded, and without the stamps that make each download differ from the last."""
    if raw.startswith(b"PK\x03\x04"):
        raise Unreadable("it is a zip archive; unpack it, and name the .ics file inside")
    try:
        text = decode(_BULK.sub(b"", _FOLD.sub(b"", raw)))
    except UnknownEncoding as error:
        raise Unreadable(str(error)) from None
    text = with_newlines(text).replace("\n ", "").replace("\n\t", "")
    marks = re.findall(r"(?im)^[ \ufeff]*(BEGIN|END):VCALENDAR", text)
    if not marks:
        is_a_page = re.search(r"<(?:!doctype|html)", text[:2000], re.IGNORECASE)
        raise Unreadable(
            "it is a web page; use the calendar's secret ICS address"
            if is_a_page
            else "it isn't an iCalendar (.ics) file"
        )
    if marks[-1].upper() != "END":
        raise Unreadable("it is cut off before its end")
    return re.sub(r"(?im)^DTSTAMP[:;].*\n", "", text)


async def contents_of(text: str, today: date, zone: str) -> Contents:
    period = (str(today + timedelta(days)) for days in (-DAYS_BACK, DAYS_AHEAD))
    reader = str(Path(__file__).with_name("ics.py"))
    try:
        output = await children.python(
            reader, *period, zone, str(MOST_EVENTS), given=text.encode(), seconds=MAX_SECONDS
        )
    except TimeoutError:
        raise Unreadable(_TOO_SLOW) from None
    except children.ChildFailed:
        raise Unreadable("the calendar reader stopped before its end") from None
    return await asyncio.to_thread(_contents, output)


def _contents(output: bytes) -> Contents:
    found, unread = json.loads(output)
    if found is None:
        raise Unreadable(_TOO_SLOW)
    if len(found) > MOST_EVENTS:
        raise Unreadable(f"it has more than {MOST_EVENTS:,} events in the months around today")
    if unread and not found:
        raise Unreadable("none of its current events has times that I can read")
    return Contents(list(dict.fromkeys(map(_entry, found))), unread)


def _entry(found: dict[str, Any]) -> Entry:
    def line(text: str) -> str:
        return brief(printable(text[: 5 * MAX_TEXT_CHARS]), MAX_TEXT_CHARS)

    return Entry(
        title=line(found["title"]) or "(no title)",
        starts_at=datetime.fromisoformat(found["starts_at"]),
        ends_at=datetime.fromisoformat(found["ends_at"]),
        all_day=found["all_day"],
        is_busy=found["is_busy"],
        place=line(found["place"]),
        guests=tuple(map(line, found["guests"])),
    )
