"""Reads when something happened, and says it back. The time grammar itself only looks ahead."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Protocol

from tools.operation import Refusal
from tools.reply import quote
from tools.when import Frame, ImpossibleTime, clock, day_name, distance, on_day, read_duration
from tools.when.wording import WEEKDAYS

# Further back than this, a time is more likely a slip than a memory.
FURTHEST_BACK = timedelta(days=14)
# "At 8", sent at 7:57, is a rounded now and not last night.
ROUNDING = timedelta(minutes=10)

EARLIER, ALL_DAY = "earlier", "day"
# Where each part of the day stands in the record when no time is given, and its hours.
_PARTS = {
    "morning": (time(8), range(12)),
    "afternoon": (time(14), range(12, 19)),
    "evening": (time(19), range(16, 24)),
    "night": (time(22), (*range(18, 24), *range(6))),
}
_PART_WORDS = {"tonight": "night", "breakfast": "morning", "lunch": "afternoon"} | {
    "lunchtime": "afternoon",
    "dinner": "evening",
    "bed": "night",
    "bedtime": "night",
    **{part: part for part in _PARTS},
}
_LOOSE = re.compile(
    r"\b(?:at|like|about|around|round|roughly|approx|maybe|on|in the|this|ish|or so|back|just"
    r"|right|with|after|before|o'?clock)\b|(?<=[\dm])-?ish\b|[~@,]"
)
_CLOCK = re.compile(r"(?:(half)(?: past)? )?(\d{1,2})(?:[:.]?(\d\d))? ?(?:([ap])\.?m\.?)?")
_EXACT = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+[+-]\d\d:\d\d")
_VAGUE = re.compile(r"(?:a (?:little )?(?:while|bit)|ages|hours) ago")
_MOMENT_AGO = re.compile(r"now|a (?:sec|second|moment) ago")


@dataclass(frozen=True)
class Past:
    at: datetime
    # A part of the day, `EARLIER` or `ALL_DAY`, where no time was given.
    roughly: str | None = None

    @property
    def part(self) -> str | None:
        """ "morning", "afternoon" or "evening", where they named one."""
        part = "evening" if self.roughly == "night" else self.roughly
        return part if part in _PARTS else None


class Happened(Protocol):
    @property
    def at(self) -> datetime: ...
    @property
    def roughly(self) -> str | None: ...


def read_past(text: str, frame: Frame) -> Past | None:
    """A text that is all one time gone by: "at like 8", "an hour ago", "last night"."""
    if _EXACT.fullmatch(text):
        return _exactly(text)
    plain = " ".join(_LOOSE.sub(" ", text.lower()).split())
    if not text or _MOMENT_AGO.fullmatch(plain):
        return Past(frame.instant)
    if _VAGUE.fullmatch(plain):
        return Past(frame.instant, EARLIER)
    if plain.endswith(" ago"):
        try:
            span = read_duration(plain.removesuffix(" ago"))
        except ImpossibleTime:
            return None
        return Past(frame.instant - span) if span and span <= FURTHEST_BACK else None
    return _on_a_day(plain.split(), frame) if plain else None


def happened(text: str, frame: Frame) -> Past:
    """As `read_past`, for an operation: it refuses what can't be read or is still to come."""
    past = read_past(text, frame)
    if past is None:
        raise Refusal(f"I can't read {quote(text)} as a recent time, so nothing is logged.")
    if past.at > frame.instant + ROUNDING:
        raise Refusal(f"{clock(past.at, frame)} is still to come, so nothing is logged.")
    return Past(min(past.at, frame.instant).astimezone(UTC), past.roughly)


def _exactly(text: str) -> Past | None:
    try:
        return Past(datetime.fromisoformat(text))
    except ValueError:
        return None


def _on_a_day(said: list[str], frame: Frame) -> Past | None:
    day, part, rest = None, None, []
    for word in said:
        if word in _PART_WORDS:
            part = _PART_WORDS[word]
        elif word == "yesterday" or (word == "last" and "night" in said):
            day = frame.today - timedelta(days=1)
        elif word in WEEKDAYS:
            day = frame.today - timedelta((frame.today.weekday() - WEEKDAYS.index(word)) % 7)
        elif word == "today":
            day = frame.today
        elif word != EARLIER:
            rest.append({"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(word, word))
    if rest:
        return _by_the_clock(" ".join(rest), day or (frame.today if part else None), part, frame)
    if part:
        return Past(min(_within(day or frame.today, _PARTS[part][0], frame), frame.instant), part)
    if day and day != frame.today:
        return Past(_within(day, time(12), frame), ALL_DAY)
    return Past(frame.instant, EARLIER)


def _by_the_clock(text: str, day: date | None, part: str | None, frame: Frame) -> Past | None:
    found = _CLOCK.fullmatch(text)
    if found is None:
        return None
    hour, minute = int(found[2]), 30 if found[1] else int(found[3] or 0)
    if hour > 23 or minute > 59:
        return None
    if hour > 12 or found[2].startswith("0"):
        hours = [hour % 12 + 12 if found[4] == "p" else hour]
    elif found[4]:
        hours = [hour % 12 + 12 * (found[4] == "p")]
    else:
        hours = [hour % 12, hour % 12 + 12]
        hours = [each for each in hours if part and each in _PARTS[part][1]] or hours
    days = [day] if day else [frame.today - timedelta(days=1), frame.today]
    times = sorted(_within(each, time(h, minute), frame) for each in days for h in hours)
    gone = [at for at in times if at <= frame.instant + ROUNDING]
    # "Yesterday at 8" is the first 8 of that day; a bare "at 8" is the latest.
    return Past(gone[-1] if gone and day in (None, frame.today) else times[0])


def _within(day: date, at: time, frame: Frame) -> datetime:
    """That time in one of the person's days, whose small hours fall on the next date."""
    return on_day(day + timedelta(days=at < frame.day_starts), at, frame).astimezone(UTC)


def told(event: Happened, frame: Frame) -> str:
    """As in "at 8:12 am, 2 hours ago". A time that wasn't given is never made up."""
    days = (frame.today - frame.day_of(event.at)).days
    day = {0: "today", 1: "yesterday"}.get(days) or day_name(frame.day_of(event.at), frame)
    if event.roughly == EARLIER:
        return f"{day}, some time before {clock(event.at, frame)}"
    if event.roughly:
        part = "" if event.roughly == ALL_DAY else f", {part_named(event.roughly)}"
        return f"{day}{part} (no exact time)"
    date_ = event.at.astimezone(frame.zone).date()
    dates = (frame.now.date() - date_).days
    on = (
        ""
        if not dates or not days
        else "yesterday "
        if dates == 1
        else f"{day_name(date_, frame)} "
    )
    recent = frame.instant - event.at < timedelta(minutes=1)
    ago = "a moment ago" if recent else distance(event.at, frame)
    return f"{on}at {clock(event.at, frame)}, {ago}"


def part_named(part: str) -> str:
    return "at night" if part == "night" else f"in the {part}"


def logged(event: Happened, frame: Frame) -> str:
    """As `told`, for what is being logged: there is no distance to now."""
    is_now = event.at == frame.instant and not event.roughly
    return f"at {clock(event.at, frame)}" if is_now else told(event, frame)
