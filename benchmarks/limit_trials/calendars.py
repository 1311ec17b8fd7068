"""Limits on a calendar: its size, its repeats, and its server."""

import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain, count, repeat

from limit_trials.trial import Act, borne, command, configure, filled, limit, refused, serve, write
from limit_trials.words import prose
from tools.calendar import fetching, ics, parsing
from tools.calendar.settings import MOST_CALENDARS

HEAD, TAIL = b"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", b"\r\nEND:VCALENDAR\r\n"
FOLLOWED = r"Following work: [1-9]"
NOW = datetime.now(UTC).replace(hour=9, minute=0, second=0)


def event(uid: int, days: float, *lines: str) -> bytes:
    start = f"DTSTART:{NOW + timedelta(days):%Y%m%dT%H%M%SZ}"
    end = f"DTEND:{NOW + timedelta(days, minutes=30):%Y%m%dT%H%M%SZ}"
    parts = ["BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:Meeting {uid}", start, end, *lines]
    return "\r\n".join([*parts, "END:VEVENT", ""]).encode()


def following(events: Iterable[bytes]) -> Act:
    write("work.ics", chain([HEAD], events, [TAIL]))
    return command("calendar", "add", "work", "work.ics")


def long_history() -> Iterator[bytes]:
    """Twenty years of invitations with their boilerplate, and one that is still to come."""
    text = prose(2500, "Réunion 🙂 ")
    folded = "\r\n ".join(text[at : at + 70] for at in range(0, len(text), 70))
    return (event(n, 1 - n / 2.5, f"DESCRIPTION:{folded}") for n in count())


@limit("calendar, bytes", fetching.MAX_BYTES, FOLLOWED, "larger than 50 MB", far=2**36)
def feed(size: int) -> Act:
    url = serve(lambda _: (200, {}, filled(size, HEAD, long_history(), TAIL)))
    return command("calendar", "add", "work", url)


@limit(
    "calendar, events",
    parsing.MOST_EVENTS,
    "work: 50,?000 events",
    "more than 50,000 events",
    far=5_000_000,
    refusal_seconds=60,
)
def events(size: int) -> Act:
    series, singles = divmod(size, 250)
    daily = (event(n, 1, "RRULE:FREQ=DAILY;COUNT=250") for n in range(series))
    return following(chain(daily, (event(-1 - n, 1) for n in range(singles))))


@limit(
    "calendar, turns of one repeat",
    ics.MOST_IN_A_SERIES,
    "3,?001 events",
    "1 event whose",
    far=10**9,
)
def turns(size: int) -> Act:
    often = event(1, 1, f"RRULE:FREQ={'HOURLY' if size < 10**4 else 'SECONDLY'};COUNT={size}")
    return following([event(0, 1), often])


@limit(
    "calendar, repeats that never come",
    ics.MOST_SLOW_SERIES,
    "10 events whose",
    "take too long",
    far=1000,
    refusal_seconds=30,
)
def endless(size: int) -> Act:
    rule = "RRULE:FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30;BYSETPOS=2"
    return following(chain([event(-1, 1)], (event(n, -100, rule) for n in range(size))))


@borne("calendar, changed turns of one repeat", 2500, r"work: \d{3} events")
def standup(size: int) -> Act:
    """A daily meeting of seven years, whose every turn was edited."""
    turns = (
        event(1, -n + 0.01, f"RECURRENCE-ID:{NOW - timedelta(n):%Y%m%dT%H%M%SZ}")
        for n in range(size)
    )
    return following(chain([event(1, -size, "RRULE:FREQ=DAILY")], turns))


def awkward(name: str, unit: bytes, inside: bool = False) -> None:
    @borne(f"calendar of {name}", 5_000_000, FOLLOWED)
    def stage(size: int) -> Act:
        run = unit * (size // len(unit)) + b"\r\n"
        return following([event(0, 1), event(1, 1, run.decode()) if inside else run])


awkward("carriage returns", b"\r")
awkward("alarms that never end", b"BEGIN:VALARM\r\n", inside=True)
awkward("events that never end", b"BEGIN:VEVENT\r\n")
awkward("one event's lines", b"X\r\n", inside=True)


@limit("calendar, redirects", fetching.MAX_REDIRECTS, FOLLOWED, "redirects too many", far=10**6)
def redirects(size: int) -> Act:
    def answer(path: str) -> tuple[int, dict[str, str], list[bytes]]:
        if left := int(path[1:]):
            return 302, {"Location": f"/{left - 1}"}, []
        return 200, {}, [HEAD, event(0, 1), TAIL]

    return command("calendar", "add", "work", f"{serve(answer)}/{size}")


@refused("calendar that trickles for ever", 1, "took too long to answer")
def trickle(_: int) -> Act:
    drops = (time.sleep(0.5) or drop for drop in repeat(b" "))
    return command("calendar", "add", "work", serve(lambda _: (200, {}, drops)))


@limit("calendars", MOST_CALENDARS, "c29: 1 event", "calendars.* 30", far=1000)
def many(size: int) -> Act:
    following([event(0, 1)])
    configure("[calendars]\n" + "".join(f'c{n} = "../work.ics"\n' for n in range(size)))
    return command("calendar", "list")
