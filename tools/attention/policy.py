"""Decides whether a nudge may be sent now. Pure: values in, a reason or None out."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from tools.attention.nudge import Topic

# Spreads a day's few nudges out, and gives later findings a chance to merge.
LEAST_GAP = timedelta(minutes=90)
# Three in a row with no response is a pattern, and not a busy afternoon.
IGNORED_IN_A_ROW = 3
# An ignored topic rests this long, and twice as long each time it is ignored again.
FIRST_REST = timedelta(days=7)
LONGEST_REST = timedelta(days=56)
GAP_IN_SILENCE = timedelta(days=7)


@dataclass(frozen=True)
class Moment:
    """What is true of the person now, whatever the nudge."""

    now: datetime
    after_crisis: bool
    asked_for_quiet: bool
    bad_week: bool
    night: bool
    in_flow: bool
    silent_since: datetime | None
    budget_left: int
    last_sent_at: datetime | None


@dataclass(frozen=True)
class Record:
    """How one topic has fared."""

    wanted: bool
    days_apart: int
    last_sent_at: datetime | None
    ignored_in_a_row: int


def why_nothing(moment: Moment) -> str | None:
    """Why no nudge of any kind may be sent."""
    reasons = {
        "resting after a crisis message": moment.after_crisis,
        "asked for quiet": moment.asked_for_quiet,
        "a bad week": moment.bad_week,
        "quiet hours": moment.night,
        "in the middle of something": moment.in_flow,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def why_not(topic: Topic, record: Record, moment: Moment) -> str | None:
    if not record.wanted:
        return "turned off"
    if reason := why_nothing(moment):
        return reason
    if moment.silent_since and not topic.promised:
        last = moment.last_sent_at
        too_soon = last and last >= moment.silent_since and moment.now - last < GAP_IN_SILENCE
        return "no word for days" if too_soon or not topic.for_silence else None
    if record.last_sent_at and moment.now - record.last_sent_at < timedelta(record.days_apart):
        return "asked for less of it"
    if topic.opt_in:
        return None
    if not topic.promised and (until := rests_until(record)) and moment.now < until:
        return "resting, since it went unanswered"
    if moment.budget_left <= 0:
        return "the day's budget is spent"
    if moment.last_sent_at and moment.now - moment.last_sent_at < LEAST_GAP:
        return "too soon after the last one"
    return None


def rests_until(record: Record) -> datetime | None:
    over = record.ignored_in_a_row - IGNORED_IN_A_ROW
    if over < 0 or record.last_sent_at is None:
        return None
    rest: timedelta = FIRST_REST * 2 ** min(over, 8)
    return record.last_sent_at + min(rest, LONGEST_REST)
