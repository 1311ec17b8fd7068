"""Tells an appointment, which others wait on, from a reminder that can slide."""

from datetime import timedelta
from itertools import pairwise

from tools.reminders.tables import ALL_DAY, Reminder
from tools.words import gist, words

# Nothing says how long an appointment lasts, so a plan assumes the usual slots.
USUAL_LENGTH = timedelta(hours=1)
SHORT_LENGTH = timedelta(minutes=30)

_SHORT = gist("standup huddle call zoom pickup")
_EVENTS = gist(
    "appointment appt meeting meet interview standup huddle zoom webinar class lecture lesson "
    "seminar exam shift session therapy therapist dentist doctor gp vet physio optician haircut "
    "train flight ferry pickup viewing rehearsal party concert wedding funeral"
)
# A title that opens with one of these is a job to do about the event: "book the dentist".
_ABOUT_IT = frozenset(
    "book rebook cancel call ring phone email text message ask tell pay buy order prepare prep "
    "schedule reschedule confirm check send write print find study revise plan".split()
)
_WITH_SOMEONE = frozenset(["call", "lunch", "dinner", "coffee", "breakfast", "drinks", "chat"])
_FETCHED = gist("kids kid school nursery daycare son daughter children")


def is_appointment(reminder: Reminder) -> bool:
    if reminder.event_minutes is not None:
        return reminder.event_minutes != ALL_DAY
    is_no_event = reminder.is_timer or reminder.nags or reminder.counts_down
    return not is_no_event and names_an_appointment(reminder.text)


def is_a_plan(reminder: Reminder) -> bool:
    """An appointment, or an event that takes the whole day."""
    return reminder.event_minutes is not None or is_appointment(reminder)


def names_an_appointment(text: str) -> bool:
    said, meaning = words(text), gist(text)
    if not said:
        return False
    if said[:2] in (["be", "at"], ["leave", "for"]) or said[-1] == "call":
        return True
    if said[0] in _WITH_SOMEONE and said[1:2] == ["with"]:
        return True
    if said[0] in ("pick", "collect", "drop", "fetch", "school") and meaning & _FETCHED:
        return True
    is_a_call = ("call", "with") in pairwise(said)
    return said[0] not in _ABOUT_IT and (is_a_call or bool(meaning & _EVENTS))


def as_appointment(place: str) -> str:
    """The words of its reminder: "the interview" says it all, and "the office" doesn't."""
    return place if gist(place) & _EVENTS else f"be at {place}"


def assumed_length(reminder: Reminder) -> timedelta:
    if reminder.event_minutes:
        return timedelta(minutes=reminder.event_minutes)
    return SHORT_LENGTH if gist(reminder.text) & _SHORT else USUAL_LENGTH
