"""Reads what is said about time worked: "2h on acme yesterday, fixing the login"."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from tools.clients import days, roster
from tools.context import Context
from tools.focus.request import span
from tools.tasks.lists import LIST
from tools.when import Frame, on_day
from tools.words import HEDGES, is_past_tense, words

# A line of a timesheet, with room for a note.
MAX_CHARS = 300
# "About an hour and a half".
MAX_LENGTH_WORDS = 7

_CLOCK = r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?"
_RANGE = re.compile(
    rf"(?<![\w/.:-])(?:from |between )?{_CLOCK} ?(?:to|till?|until|and|[-–]) ?{_CLOCK}(?![\w/-])",
    re.IGNORECASE,
)
_UNIT = re.compile(r"\d ?[hm]|hour|\bhrs?\b|\bmin|\d:\d\d", re.IGNORECASE)
_LINK = re.compile(
    r"^(?:[\s,:]|(?:on|for|to|with|at|of work|of|work|working|more|billable)\b)+", re.I
)
_OF_A_LENGTH = re.compile(
    r"\d.*|h|m|hours?|hrs?|min\w*|an?|and|of|half|quarters?|couple|about|around|one|two|three|four"
    r"|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|nine)ty\w*"
)
_DID = re.compile(r"^(?:i |i['’]?ve )?(?:did|done|worked|spent|put in)\b ?", re.IGNORECASE)
_ON = re.compile(r"(?:(?:of )?(?:billable |more )?(?:work(?:ing)? )?)(?:on|for)\b", re.IGNORECASE)
_CLAUSE = re.compile(r"\s*[,:]\s+|\s+[-–—]\s+")
_TRAILER = re.compile(r"(?:[\s,]|\b(?:for|on|from|work|stuff|too|as well)\b)+$", re.IGNORECASE)
_NOTE = re.compile(r"\s*[,:(]\s*|\s+[-–—]\s+|\s+(?:on|for|re|doing|about)\s+", re.IGNORECASE)
_OTHER_BUSINESS = frozenset(["im", "remind", "left", "next", "every", "timer"])


@dataclass(frozen=True)
class Told:
    client: str
    length: str
    when: str
    note: str
    is_known: bool


def parse(ctx: Context, text: str) -> Told | None:
    """A length, whom it was for, and perhaps a day and a note. Only the note is free words."""
    if len(text) > MAX_CHARS or not (_UNIT.search(text) or _RANGE.search(text)):
        return None
    before, length, after = split_at_length(text)
    said = words(f"{before} {after}")
    if not length or not (HEDGES | _OTHER_BUSINESS).isdisjoint(said):
        return None
    if "and" in said and any(map(is_past_tense, said[said.index("and") :])):
        return None
    when, before = days.take(before, ctx.frame)
    before = _TRAILER.sub("", _DID.sub("", before))
    clauses = _CLAUSE.split(after)
    for at, clause in enumerate(clauses):
        if not when:
            when, clauses[at] = days.take(clause, ctx.frame)
    # "Acme 2h" names a client, and "the Acme call is in 2h" doesn't.
    if before and not _ON.match(before) and not roster.account_named(ctx, before):
        return None
    rest = ", ".join(filter(None, [before, *clauses]))
    work = _LINK.sub("", rest)
    who, *notes = _NOTE.split(work, maxsplit=1)
    who, note = _TRAILER.sub("", who), _LINK.sub("", "".join(notes)).strip(" ,)")
    if not when:
        when, who = days.take(who, ctx.frame)
    if split_at_length(after)[1] or _looks_ahead(note if when else work, ctx.frame):
        return None
    if roster.account_named(ctx, who):
        return Told(who, length, when, note, is_known=True)
    if not _ON.match(rest):
        return None
    # "On the Acme logo", "on the logo for Acme".
    if account := roster.account_in(ctx, work):
        note = who if roster.named(ctx, note) else f"{who}, {note}".strip(" ,")
        return Told(str(account.client.ref), length, when, note, is_known=True)
    if roster.sounds_like_a_name(who) and not LIST.match(ctx, who).sure:
        return Told(who, length, when, note, is_known=False)
    return None


def split_at_length(text: str) -> tuple[str, str, str]:
    """What comes before a length or two clock times, those words or "", and what comes after."""
    said = text.split()
    for size in range(min(len(said), MAX_LENGTH_WORDS), 0, -1):
        for at in range(len(said) - size + 1):
            part = " ".join(said[at : at + size]).rstrip(",:")
            if _RANGE.fullmatch(part) or (_is_all_time(part) and minutes(part)):
                return " ".join(said[:at]), part, " ".join(said[at + size :])
    return text, "", ""


def minutes(text: str) -> int | None:
    """Of "2h", "1:30" or "1,5 hours". On a timesheet, a bare number is hours."""
    text = re.sub(r"(?<=\d),(?=\d\d?\b|\d\d?h)", ".", text.strip().lstrip("+~"))
    if clock := re.fullmatch(r"(\d\d?):([0-5]\d) ?(?:h|hrs?|hours?)?", text):
        return int(clock[1]) * 60 + int(clock[2])
    if re.fullmatch(r"0+ ?[a-z]*", text):
        return 0
    length = span(f"{text}h" if re.fullmatch(r"[\d.]+", text) else text)
    return None if length is None or text.startswith("-") else round(length / timedelta(minutes=1))


def clock_times(text: str, day: date, frame: Frame) -> tuple[datetime, datetime] | None:
    """The start and end of "9 to 11:30" on one of the person's days, by the real clock."""
    found = _RANGE.fullmatch(text.strip())
    if found is None:
        return None
    starts, ends = (_instants(found.groups()[at : at + 3], day, frame) for at in (0, 3))
    ends += [end + timedelta(days=1) for end in ends]
    pairs = [(start, end) for start in starts for end in ends if end > start]
    # Under twelve hours if it can be, and then the one that begins in working hours.
    return min(
        pairs,
        key=lambda pair: (
            pair[1] - pair[0] > timedelta(hours=12),
            not 7 <= pair[0].astimezone(frame.zone).hour < 19,
            pair[1] - pair[0],
        ),
        default=None,
    )


def _instants(typed: tuple[str, ...], day: date, frame: Frame) -> list[datetime]:
    hour, minute, half = typed
    number = int(hour)
    if number > (12 if half else 24) or int(minute or 0) > 59:
        return []
    if half:
        hours = [number % 12 + 12 * (half.lower() == "pm")]
    else:
        hours = [number % 24] if number > 12 or hour[0] == "0" else [number % 12, number % 12 + 12]
    clocks = [time(each, int(minute or 0)) for each in hours]
    return [
        on_day(day + timedelta(days=clock < frame.day_starts), clock, frame).astimezone(UTC)
        for clock in clocks
    ]


def _is_all_time(part: str) -> bool:
    """Saves asking the time grammar about runs of words that can't be a length."""
    return bool(_UNIT.search(part)) and all(map(_OF_A_LENGTH.fullmatch, words(part)))


def _looks_ahead(text: str, frame: Frame) -> bool:
    """What is left names a day or a time, so this is a plan or can't be dated."""
    said = text.split()
    return any(days.coming_day(" ".join(said[at:]), frame) for at in range(len(said))[-4:])
