"""Works out the events that an iCalendar text holds in a period.

It runs as a process of its own, which imports nothing of Pattern's. So a rule that never ends
can be stopped, and neither the parser nor a 20-year calendar stays in the daemon's memory.
"""

import json
import re
import signal
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

# A daily repeat since 1990 takes a fifth of this. It is processor time, whatever else is running.
SERIES_SECONDS = 1.0
# A repeat whose turns were edited one by one gets that long again for each so many of them.
EDITS_A_SECOND = 500
# One is a slip of some program's. With more than this, a feed would keep a processor busy all day.
MOST_SLOW_SERIES = 10
# Several a day, all through the period. More often than that is an alarm, and not an event.
MOST_IN_A_SERIES = 3_000
# A longer list is an audience, and not people whom one is meeting.
MOST_GUESTS = 12

_EVENT = re.compile(r"^BEGIN:VEVENT *\n(?:(?!BEGIN:VEVENT).*\n)*?END:VEVENT *\n", re.I | re.M)
_ZONE = re.compile(r"^BEGIN:VTIMEZONE *\n(?:(?!BEGIN:VTIME).*\n)*?END:VTIMEZONE *\n", re.I | re.M)
# Descriptions and attachments are most of a feed, and most of its faults.
_NEEDED = re.compile(
    r"^(?:BEGIN|END|UID|SEQUENCE|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID|SUMMARY"
    r"|LOCATION|STATUS|TRANSP|ATTENDEE|ORGANIZER|X-MICROSOFT-CDO-(?:ALLDAYEVENT|BUSYSTATUS))"
    r"[;:].*\S",
    re.I | re.M,
)
_ALARM = re.compile(r"^BEGIN:VALARM.*?^(?:END:VALARM *\n|(?=END:VEVENT))", re.I | re.M | re.S)
_TIED = re.compile(r"^(?:RRULE|RDATE|RECURRENCE-ID|DURATION)[;:]", re.I | re.M)
_DAYS = re.compile(r"^DT(?:START|END)\b.*:(\d{8})(?:T\d+Z?)?$", re.I | re.M)
# Outlook leaves a meeting that its organiser has called off in place, under this title.
_CALLED_OFF = re.compile(r"(?:cancell?ed|declined)(?: event)?: ", re.IGNORECASE)
# Exchange's name for UTC, which it may leave undefined.
_EXCHANGES_UTC = re.compile(r';TZID="?tzone://Microsoft/Utc"?', re.IGNORECASE)
_RULE = re.compile(r"^RRULE:.*", re.I | re.M)


def expand(
    text: str, first: date, last: date, zone: ZoneInfo, most: int = sys.maxsize
) -> tuple[list[dict[str, Any]], int]:
    """The events, and how many entries couldn't be read. `text` is unfolded, with \\n ends.

    It stops once it has more than `most`, and raises `TimeoutError` if too many repeats are slow.
    """
    for definition in _ZONE.findall(text):
        # Parsing one is what makes its name known to the events.
        with suppress(Exception), _time_limit(SERIES_SECONDS):
            icalendar.Calendar.from_ical(f"BEGIN:VCALENDAR\n{definition}END:VCALENDAR\n")
    if _value("METHOD", text).upper() == "CANCEL":
        return [], 0
    series: dict[str, list[str]] = defaultdict(list)
    for number, block in enumerate(_EVENT.findall(text)):
        lines = "\n".join(_NEEDED.findall(_ALARM.sub("", block)))
        series[_value("UID", lines) or str(number)].append(lines)
    # Google names a person's own calendar after their address.
    owner, usual_zone = _value("X-WR-CALNAME", text).lower(), _value("X-WR-TIMEZONE", text)
    found: list[dict[str, Any]] = []
    unread = len(re.findall(r"(?im)^BEGIN:VEVENT", text)) - sum(map(len, series.values()))
    slow = 0
    for blocks in series.values():
        if len(found) > most:
            break
        if all(_is_long_over(block, first) for block in blocks):
            continue
        try:
            with _time_limit(SERIES_SECONDS + len(blocks) / EDITS_A_SECOND):
                turns = _turns(blocks, usual_zone, first, last)
                found += [_plain(turn, zone, owner) for turn in turns if _is_on(turn, owner)]
        except Exception as error:
            # Both libraries raise all sorts. One bad entry must not cost the rest.
            unread += 1
            if (slow := slow + isinstance(error, TimeoutError)) > MOST_SLOW_SERIES:
                raise
    return found, unread


def _value(name: str, text: str) -> str:
    line = re.search(rf"^{name}(?:;[^:\n]*)?:(.*)", text, re.I | re.M)
    return line[1].strip() if line else ""


def _is_long_over(block: str, first: date) -> bool:
    """Most of an old calendar is, and this is far quicker than parsing."""
    days = _DAYS.findall(block)
    return bool(days) and not _TIED.search(block) and max(days) < f"{first:%Y%m%d}"


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _turns(blocks: list[str], usual_zone: str, first: date, last: date) -> list[Any]:
    calendar = icalendar.Calendar()
    with suppress(LookupError, ValueError, OSError):
        calendar["X-WR-TIMEZONE"] = ZoneInfo(usual_zone).key
    for block in blocks:
        event = _event(block)
        start: Any = event["DTSTART"]
        is_unplaced = isinstance(start.dt, datetime) and start.dt.tzinfo is None
        if is_unplaced and "TZID" in start.params:
            raise ValueError("Its zone is unknown, so any hour would be a guess.")
        calendar.add_component(event)
    turns: list[Any] = recurring_ical_events.of(calendar).between(first, last)
    if len(turns) > MOST_IN_A_SERIES:
        raise ValueError("It repeats too often.")
    return turns


def _event(block: str) -> Any:
    """Mends what calendar programs write although RFC 5545 doesn't allow it."""
    # Exchange has written "BYDAY=MO, TU".
    block = _RULE.sub(lambda rule: rule[0].replace(" ", ""), _EXCHANGES_UTC.sub(";TZID=UTC", block))
    event: Any = icalendar.Event.from_ical(block)
    if "DTSTART" not in event:
        # A cancelled turn may say only which one it is.
        event["DTSTART"] = event["RECURRENCE-ID"]
    start = event["DTSTART"].dt
    for rule in _all(event, "RRULE"):
        until = next(iter(rule.get("UNTIL", ())), None)
        if isinstance(start, datetime) and type(until) is date and until < date.max:
            # That day is included. The library would stop at its midnight, in UTC.
            end = datetime.combine(until, time(23, 59, 59), start.tzinfo)
            rule["UNTIL"] = [end.astimezone(UTC) if start.tzinfo else end]
    return event


def _is_on(event: Any, owner: str) -> bool:
    declined = [_address(each) for each in _people(event) if _param(each, "PARTSTAT") == "DECLINED"]
    return not (
        _text(event, "STATUS").upper() == "CANCELLED"
        or _CALLED_OFF.match(_text(event, "SUMMARY"))
        or (owner and owner in declined)
    )


def _plain(event: Any, zone: ZoneInfo, owner: str) -> dict[str, Any]:
    start, end = event["DTSTART"].dt, event["DTEND"].dt
    all_day = not isinstance(start, datetime)
    all_day |= _text(event, "X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE"
    if all_day:
        start, end = _midnight(start), _midnight(end)
        end = max(end, start + timedelta(days=1))
    else:
        start, end = (at if at.tzinfo else at.replace(tzinfo=zone) for at in (start, end))
    guests = {
        f"{each.params.get('CN', '')} <{_address(each)}>".strip()
        for each in _people(event)
        if _address(each) != owner and _param(each, "CUTYPE") not in ("ROOM", "RESOURCE")
    }
    is_free = _text(event, "TRANSP").upper() == "TRANSPARENT"
    return {
        "title": _text(event, "SUMMARY"),
        "starts_at": start.astimezone(UTC).isoformat(),
        "ends_at": end.astimezone(UTC).isoformat(),
        "all_day": all_day,
        "is_busy": not (is_free or _text(event, "X-MICROSOFT-CDO-BUSYSTATUS").upper() == "FREE"),
        "place": _text(event, "LOCATION"),
        "guests": sorted(guests) if len(guests) <= MOST_GUESTS else [],
    }


def _midnight(at: date) -> datetime:
    """The nearest one, since Outlook may give a local midnight in UTC."""
    day = (at + timedelta(hours=12)).date() if isinstance(at, datetime) else at
    return datetime.combine(day, time(), UTC)


def _all(event: Any, name: str) -> list[Any]:
    value = event.get(name, [])
    return value if isinstance(value, list) else [value]


def _text(event: Any, name: str) -> str:
    return str(next(iter(_all(event, name)), ""))


def _people(event: Any) -> list[Any]:
    return _all(event, "ATTENDEE") + _all(event, "ORGANIZER")


def _param(someone: Any, name: str) -> str:
    return str(someone.params.get(name, "")).upper()


def _address(someone: Any) -> str:
    return str(someone).lower().removeprefix("mailto:")


if __name__ == "__main__":
    period = map(date.fromisoformat, sys.argv[1:3])
    source = sys.stdin.buffer.read().decode()
    try:
        read = expand(source, next(period), next(period), ZoneInfo(sys.argv[3]), int(sys.argv[4]))
    except TimeoutError:
        json.dump([None, 0], sys.stdout)
    else:
        sys.stdout.write(json.dumps(read))
