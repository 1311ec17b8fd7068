"""Tells a plain statement of fact from other talk, and finds what it is about."""

import re

from tools.builtin.query import WORD_LISTS
from tools.words import gist, words

# Longer than this, a message is a story in which something happens to be put somewhere.
MAX_FACT_WORDS = 30

# What follows "in", "on" or "at" where they tell a time and not a place.
A_TIME = (
    r"(?:\d+(?:st|nd|rd|th|\s?[ap]m|:\d\d)\b(?! (?:floor|shelf|st|street|ave))|(?:19|20)\d\d\b"
    r"|(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|january|february|march|april|may|june|july"
    r"|august|september|october|november|december|jan|feb|aug|sept?|oct|nov|dec|noon|midnight"
    r"|tomorrow|next (?:week|month|year)|the (?:morning|afternoon|evening|weekend|spring|summer"
    r"|autumn|winter|past|\d+(?:st|nd|rd|th)(?! [a-z])))\b)"
)
PLACE = (
    r"(?:in|on|at|under|underneath|behind|inside|into|by|beside|near|next to|on top of|outside)"
    rf"(?! {A_TIME})"
)
DETAIL = (
    r"(?:password|passcode|code|pin|number|combination|combo|address|size|birthday|locker|login)"
)
_THING = r"(?:(?!not\b|never\b)[\w'’-]+ ){1,5}?"
_WE = r"(?:(?:i|we)(?:['’]?ve| have|['’]?m| am)? )?(?:just |now |also )?"
_NO_OPINION = r"(?!(?:now )?(?:not|so|too|wrong|broken|a |an |really|coming|soon|ruin))"
_NO_PRONOUN = r"(?!(?:it|this|that|he|she|they|there|you|who|what|nothing|everything)\b)"
_FACT = re.compile(
    rf"{_WE}(?:put|left|hid|hidden|stashed|stored|moved|keep|kept|keeping|putting|leaving|tucked)"
    rf" (?:the|my|our|\w+['’]s) {_THING}(?:{PLACE}|to|with) (?!{A_TIME}|\d+\W*$)\w"
    rf"|(?:i|we) (?:put|left|hid|stashed|moved) (?!it\b|off\b){_THING}(?:{PLACE}|to) (?:the|my) \w"
    rf"|(?:{_WE}|(?:the |my )?(?:car|bike|van)(?: is|['’]?s)? )parked (?:\w+ ){{0,2}}?"
    rf"(?:{PLACE}|level|row|floor|bay|opposite|round|around) \w"
    rf"|{_WE}(?:lent|loaned) \w+ \w"
    rf"|(?:[\w'’-]+ ){{0,4}}{DETAIL}(?: (?:for|to|at) {_THING}| )(?:is|are) {_NO_OPINION}\S"
    rf"|{_NO_PRONOUN}{_THING}(?:is|are|lives?) (?:now |back )?{PLACE} (?:the|my|our|\w+['’]s) \w",
    re.IGNORECASE,
)
_STATES = re.compile(
    rf"{_NO_PRONOUN}(?P<subject>{_THING})(?:is|are|weighs?|costs?|ends?|expires?|go(?:es)? out"
    rf"|(?:has |have )?(?:changed|moved|(?:went|gone) (?:up|down)) to) {_NO_OPINION}(?P<value>.+)",
    re.IGNORECASE | re.S,
)
_LASTS = re.compile(
    rf"(?!to\b|about\b){_THING}(?:is|are|am|has|have|likes?|loves?|hates?|prefers?|lives?|weighs?"
    r"|costs?|owes?|can['’]?t|doesn['’]?t)\b|(?:i['’]?m|\w+['’]?s) (?:allergic|vegan|vegetarian)\b",
    re.IGNORECASE,
)
# "The oven is on" and "I have to ring Sam" call for something to be done.
_PASSES = re.compile(
    r"\b(?:(?:need|needs|have|has|got|meant|supposed) to|due|coming|waiting|oven|hob|washing"
    r"|machine|later|soon|(?:i|we) have an?)\b|\b(?:on|open|running|unlocked|charging|out)\W*$",
    re.IGNORECASE,
)


def is_fact(text: str) -> bool:
    """It says where a thing is, or gives a code."""
    spoken = words(text)
    is_plain = len(spoken) <= MAX_FACT_WORDS and WORD_LISTS["figurative"].isdisjoint(spoken)
    return is_plain and bool(_FACT.match(text))


def is_lasting(text: str) -> bool:
    """It says how something is, and leaves nothing to do."""
    return bool(_LASTS.match(text) or is_fact(text)) and not _PASSES.search(text)


def restates(text: str, note: str) -> bool:
    """It gives another value for the very thing that the note is about."""
    new, old = _STATES.match(text), _STATES.match(note)
    if not new or not (subject := gist(new["subject"])):
        return False
    is_same = subject == gist(old["subject"]) if old else subject <= gist(note)
    # "The rent is killing me" gives no new rent.
    has_figures = all(re.search(r"\d", each) for each in (new["value"], note))
    has_places = all(re.search(rf"\b{PLACE} ", each, re.I) for each in (new["value"], note))
    has_times = all(re.search(rf"\b{A_TIME}", each, re.I) for each in (new["value"], note))
    return is_same and (has_figures or has_places or has_times)
