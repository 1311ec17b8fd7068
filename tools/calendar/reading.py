"""Tells an event of the person's own from other talk that has a time in it."""

import re
from contextlib import suppress
from datetime import timedelta

from tools import events
from tools.calendar import commitments, spans
from tools.calls import Call
from tools.context import Context
from tools.people import names
from tools.planning import fixed, outings
from tools.refs import NAMED, Candidate, Kind
from tools.reminders import request, schedule
from tools.reminders.tables import ALL_DAY, Reminder
from tools.slots import Heard, Unmatched, fallback, reader, slot_type
from tools.social import kinds
from tools.when import ImpossibleTime, read_duration
from tools.words import HEDGES, VERBS, is_past_tense, words

# A title and a time take no more, and the cap keeps the time grammar off long pastes.
MAX_EVENT_CHARS = 140
# An event is spoken of by name while it is about this close.
IN_MIND_FOR = timedelta(days=14)

_MINE = re.compile(
    r"^(?:(?:i|we)(?:['’]?ve| have)(?: also)?(?: got)?|(?:i |we )?got|there['’]?s"
    r"|(?:(?:i['’]?m|i am|we['’]?re|we are) )?(?:also )?(?:going (?:out )?(?:to|for)|having|off to)"
    r"|i['’]?m|i am|we['’]?re|we are)\s+",
    re.IGNORECASE,
)
_IS_AT = re.compile(r" (?:is|are|starts) (?=(?:at|on|next|this|tomorrow|tonight|\w+day)\b)", re.I)
# With one of these, it is a story, a wish, a change of plan or a feeling about the thing.
_NO_PLAN = (HEDGES - {"tomorrow", "half", "until", "starting", "some"}) | frozenset(
    "is are was were be been has have had can cant wont will want wanna wish hope should need "
    "dreading thinking nervous stressed anxious worried scared excited hate love "
    "skip skipping miss missing "
    "cancelled canceled off moved postponed too many another ugh ago".split()
)
_AT_WORK = re.compile(
    r"(?:\w+ ){0,2}(?:workshop|training|sync|demo|retro|kick[- ]?off|catch[- ]?up|check[- ]?in"
    r"|consultation|chat|one[- ]to[- ]one|1[:-]1)(?: (?:with|at) |$)"
    r"|meet(?:ing)? (?!the deadline)\w",
    re.IGNORECASE,
)
_DETAIL = re.compile(r" (?:with|w/|at|to|for|in|re|about) .*", re.IGNORECASE)
_DOUBT = re.compile(r"\W*(?:\w+\W+)?(?:no|nah|nvm|maybe|idk)\b", re.IGNORECASE)
_JOBS = VERBS - {"design", "research", "study", "work"}
_SOMEONES = re.compile(r"(?:my |our )?(?:\w+ )?\w+['’]s\b|my \w+s \w|(?:his|her|their) ", re.I)


def _timed(ctx: Context, text: str) -> request.Request | None:
    with suppress(ImpossibleTime):
        if len(text) <= MAX_EVENT_CHARS:
            asked = request.parse(spans.without_length(text)[0], ctx.frame)
            return asked if asked.when and asked.subject else None
    return None


def _is_an_event(title: str) -> bool:
    title = spans.as_title(title)
    if kinds.kind_of(title) or _AT_WORK.match(title):
        return True
    # "The vet" is one, and "the vet opens" isn't.
    head = "".join(words(_DETAIL.sub("", title))[-1:])
    return fixed.names_an_appointment(title) and fixed.names_an_appointment(head)


@slot_type
def timed_thing(ctx: Context, text: str) -> float:
    asked = _timed(ctx, text)
    return float(bool(asked and asked.when and asked.when.at))


@slot_type
def timed_meeting(ctx: Context, text: str) -> float:
    """ "Schedule a call with Bo at 3". With no hour, the scheduling is itself the job."""
    asked = _timed(ctx, text)
    is_meeting = asked and _is_an_event(asked.subject) and "list" not in words(text)
    return timed_thing(ctx, text) if is_meeting else 0.0


@slot_type
def web_calendar(_ctx: Context, text: str) -> float:
    return float(bool(re.search(r"webcal://|\.ics\b", text, re.IGNORECASE)))


def _coming(ctx: Context) -> list[Candidate]:
    coming = events.between(ctx, ctx.now, ctx.now + IN_MIND_FOR)
    return [Candidate(e.ref, e.title) for e in coming if e.ref.kind != "date"]


_ON_THE_CALENDAR = Kind("event", "on your calendar", _coming)


@slot_type
def calendar_event(ctx: Context, text: str) -> float:
    """Just enough to count, so that a reminder or a task in the same words comes first."""
    match = _ON_THE_CALENDAR.match(ctx, text)
    return 0.755 if match.sure and match.score >= NAMED - 0.1 else 0.0


@slot_type
def booked_event(ctx: Context, text: str) -> float:
    """As `calendar_event`, but further ahead, and with every word in its title."""
    found = commitments.named(ctx, text) if len(text) <= MAX_EVENT_CHARS else []
    return 0.755 * any(event.ref.kind != "reminder" for event in found)


@slot_type
def told_event(ctx: Context, text: str) -> float:
    match = schedule.REMINDERS.match(ctx, text)
    if not match.things or not (match.sure or ctx.floor.fresh("reminder", ctx.now)):
        return 0.0
    reminder = ctx.session.get_one(Reminder, match.things[0].ref.id)
    return float(match.score > 0 and reminder.event_minutes not in (None, ALL_DAY))


@slot_type
def event_length(_ctx: Context, text: str) -> float:
    """With its unit, since "make it 4" is an hour of the day."""
    has_unit = re.search(r"(?:hours?|hrs?|\dh\d*|\dm|minutes|mins?|half)$", text, re.IGNORECASE)
    is_a_time = re.match(r"(?:in|at|after)\b", text, re.IGNORECASE)
    return float(bool(has_unit and not is_a_time and read_duration(text)))


@slot_type
def planned_with(ctx: Context, text: str) -> float:
    """Someone whom a coming plan names."""
    return float(bool(names.read(text) and commitments.named(ctx, text)))


@reader
def one_event(_ctx: Context, heard: Heard) -> list[Call]:
    """The time may come after "to my calendar", and the event before "add it"."""
    text, tail = heard.call.args.get("text", ""), heard.call.args.get("tail", "")
    if text.lower() in ("it", "that", "this"):
        text = _plainly(heard.before)
    return [Call("event.add", {"text": f"{text} {tail}".strip()})]


def _plainly(text: str) -> str:
    return _IS_AT.sub(" ", _MINE.sub("", text), count=1)


@fallback
def as_an_event(ctx: Context, said: Unmatched) -> Call | None:
    """ "Dinner with Jo on Friday at 7", "I have a client call tomorrow at 3"."""
    text = _plainly(said.core)
    if said.is_question or not _NO_PLAN.isdisjoint(words(text)) or _DOUBT.match(said.text):
        return None
    asked = _timed(ctx, text)
    if asked is None or asked.when is None or not outings.is_a_place(asked.subject):
        return None
    when, title = asked.when, spans.as_title(asked.subject)
    is_social = bool(kinds.kind_of(title))
    if not _is_an_event(title) or is_past_tense(words(title)[0]):
        return None
    opens_as_a_job = words(title)[0] in _JOBS and not is_social and "with" not in words(title)[:3]
    # "Jo's party" is one to go to, and "Jo's interview" isn't.
    if opens_as_a_job or (_SOMEONES.match(title) and not is_social):
        return None
    # "The dentist is at 4" may be news of one that is set.
    if _IS_AT.search(said.core) and schedule.REMINDERS.match(ctx, title).score >= NAMED:
        return None
    is_dated = when.day and when.day >= ctx.frame.today and is_social
    is_ahead = when.at > ctx.now if when.at else is_dated
    return Call("event.add", {"text": text}) if is_ahead else None
