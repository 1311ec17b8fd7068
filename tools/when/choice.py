"""Choose, among a sentence's time phrases, those that say when to act."""

from dataclasses import replace
from itertools import pairwise

from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.meaning import Meaning
from tools.when.repeats import CANT_KEEP, DAILY
from tools.when.scan import Phrase
from tools.when.tokens import Token
from tools.when.words import CONNECTIVES, DETERMINERS, PLURAL_WEEKDAYS, words

_SUBJECT_OPENERS = words("about that re regarding whether if because")
_NOT_A_WHEN = words("since from about of re to not")
_CONDITIONS = words("except unless excluding apart until during starting through")
_PLURAL_DAYS = words("weekends weekdays") | frozenset(PLURAL_WEEKDAYS)
_OCCASIONS = words("on in during when if holidays bank")
# "Until I do it" asks for nagging, which is not the grammar's business.
_NAGGING = words("i i've i'm ive im it it's its they they're done you further we")

# Enough for a day, a time, a repeat and its limits that all stand apart, many times over.
MOST_PHRASES = 40


def choose(
    phrases: list[Phrase], tokens: list[Token], frame: Frame
) -> tuple[Meaning, list[Phrase]]:
    """The meaning, and the phrases that it was taken from; none if the sentence has no time."""
    sentence = _Sentence(tokens, frame)
    phrases = [phrase for phrase in phrases if not phrase.meaning.leans or phrase.meaning.closes]
    warned = any(phrase.meaning.leads or phrase.meaning.shift for phrase in phrases)
    candidates = [phrase for phrase in phrases if sentence.could_lead(phrase, warned=warned)]
    if not candidates:
        leads = next((phrase for phrase in phrases if phrase.meaning.leads), None)
        return (leads.meaning, [leads]) if leads else (Meaning(), [])
    main = max(candidates, key=sentence.rank)
    meaning, chosen = main.meaning, [main]
    nearest = sorted(phrases, key=lambda phrase: abs(phrase.start - main.start))[:MOST_PHRASES]
    # Repeats first, since limits such as "until Friday" only join one.
    for phrase in sorted(nearest, key=lambda phrase: phrase.meaning.cadence is None):
        if phrase.requested and phrase.meaning.lasting and not meaning.cadence:
            meaning = replace(meaning, cadence=DAILY)  # "remind me for 10 days to … at 9"
        if phrase is main or not sentence.may_join(main, meaning, phrase):
            continue
        if joined := meaning.joined(phrase.meaning):
            meaning = joined
            chosen.append(phrase)
        elif meaning.cadence and phrase.meaning.cadence:
            raise ImpossibleTime("That is two repeats; tell me them one at a time.")
    sentence.refuse_what_would_be_lost(meaning, chosen, phrases)
    # An event keeps its name: "an hour before my 3pm meeting".
    kept = [phrase for phrase in chosen if not sentence.describes_a_thing(phrase)]
    return replace(meaning, leans=False), sorted(kept or chosen, key=lambda phrase: phrase.start)


class _Sentence:
    """What the words around a phrase say about its job."""

    def __init__(self, tokens: list[Token], frame: Frame) -> None:
        self.words = [token.word for token in tokens]
        self.frame = frame
        self.request = self.words.index("remind") if "remind" in self.words else None

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def pauses_after(self, phrase: Phrase) -> bool:
        following = self.word(phrase.end)
        return not following[:1].isalnum() or following in CONNECTIVES

    def describes_a_thing(self, phrase: Phrase) -> bool:
        """As in "the 6pm dinner", "the Sunday Times"."""
        if self.word(phrase.end) in ("reminder", "alarm", "nudge") or phrase.intro:
            return False
        if self.word(phrase.start) in ("in", "this", "today", "tomorrow", "tonight"):
            return False
        before = self.word(phrase.start - 1)
        owned = before in DETERMINERS - {"her"} or (before.endswith("'s") and before != "it's")
        return owned and not self.pauses_after(phrase)

    def is_a_topic(self, phrase: Phrase) -> bool:
        """As in "book the table for Friday", "the email from Monday", "today was awful"."""
        if phrase.requested:
            return False
        if self.word(phrase.end) in ("was", "has", "is", "sucked") and not phrase.intro:
            return True
        if phrase.intro:
            return phrase.intro == "for"
        # A weekday in the thick of other words is part of a name: "watch Saturday Night Live".
        day = phrase.meaning.day
        embedded = phrase.start > 0 and not self.pauses_after(phrase) and not phrase.meaning.clocks
        return self.word(phrase.start - 1) in _NOT_A_WHEN or bool(
            embedded and day and day.is_weekday
        )

    def is_past(self, phrase: Phrase) -> bool:
        day, offset = phrase.meaning.day, phrase.meaning.offset
        if offset:
            return offset.roughly.total_seconds() < 0
        try:
            return day is not None and day.is_fixed and day.on(self.frame.today) < self.frame.today
        except ImpossibleTime:
            return False

    def is_chatter(self, phrase: Phrase) -> bool:
        """It comes well before the request: "rough day today. anyway, remind me…"."""
        return self.request is not None and phrase.start > 0 and phrase.end < self.request

    def could_lead(self, phrase: Phrase, *, warned: bool) -> bool:
        meaning = phrase.meaning
        if not meaning.names_a_time or meaning.leans:
            return False
        if self.describes_a_thing(phrase):
            return warned and bool(meaning.clocks)
        asked = self.request is not None and not warned
        if asked and self.is_chatter(phrase) and self.is_behind(phrase):
            return False
        # "Remind me to book the table for Friday" doesn't say when to book it.
        return not (asked and self.is_a_topic(phrase) and not self.is_chatter(phrase))

    def is_behind(self, phrase: Phrase) -> bool:
        day = phrase.meaning.day
        earlier_today = day is not None and day.is_today and not phrase.meaning.clocks
        return self.is_past(phrase) or (earlier_today and "tonight" not in self.said(phrase))

    def said(self, phrase: Phrase) -> list[str]:
        return self.words[phrase.start : phrase.end]

    def rank(self, phrase: Phrase) -> tuple[bool, ...]:
        """Among equals, the first in the sentence wins."""
        opens_request = self.request is not None and phrase.end in (self.request, self.request - 1)
        return (
            phrase.requested,
            not self.describes_a_thing(phrase),
            not self.is_a_topic(phrase),
            not self.is_past(phrase),
            not self.is_chatter(phrase),
            opens_request,
            not any(period.is_event for period in phrase.meaning.periods),
        )

    def may_join(self, main: Phrase, meaning: Meaning, phrase: Phrase) -> bool:
        other = phrase.meaning
        ahead = phrase.start < main.start
        if (other.leads or other.shift) and not other.names_a_time:
            # In "take it 30 minutes before food", the half hour is part of the task.
            return ahead or phrase.requested or bool(other.leads and self.pauses_after(phrase))
        if self.describes_a_thing(phrase):
            return bool(meaning.leads and other.clocks and not meaning.clocks)
        if other.leans:
            return meaning.cadence is not None and meaning.cadence.unit == "minute"
        if not other.names_a_time:
            return meaning.is_limited_by(other)
        if self.is_a_topic(phrase) or self.is_past(phrase):
            return False
        if self.is_chatter(phrase) and (self.is_behind(phrase) or not other.day or other.clocks):
            return False
        between = self.words[main.end : phrase.start]
        if not meaning.leads and not other.cadence and _SUBJECT_OPENERS.intersection(between):
            return bool(meaning.cadence and other.clocks and not meaning.periods)
        if main.requested and not meaning.leads and other.day and "is" in between:
            return False  # "remind me at 5 to say the party is Friday"
        if other.cadence and "that" in between:
            return False
        if meaning.clocks and any(period.is_event for period in other.periods):
            return False
        return not _disagree(meaning, other) and not _disagree(other, meaning)

    def refuse_what_would_be_lost(
        self, meaning: Meaning, chosen: list[Phrase], phrases: list[Phrase]
    ) -> None:
        for first, second in pairwise(phrases):
            again = (self.word(second.start - 2), self.word(second.start - 1)) == ("and", "again")
            linked = again or (second.start == first.end + 1 and self.word(first.end) == "and")
            both_times = first.meaning.names_a_time and second.meaning.names_a_time
            whole = self.word(second.end) in ("", "to", ".", "about", "that")
            if linked and both_times and whole and first in chosen and second not in chosen:
                raise ImpossibleTime("That is two different times; tell me them one at a time.")
        if not meaning.cadence:
            return
        taken = {index for phrase in chosen for index in range(phrase.start, phrase.end)}
        for index, pair in enumerate(pairwise(self.words)):
            if pair[0] == "except" and pair[1] in _OCCASIONS and index not in taken:
                raise ImpossibleTime(CANT_KEEP)
        for phrase in chosen:
            index = phrase.end + (self.word(phrase.end) in (",", "("))
            word, following = self.word(index), self.word(index + 1)
            limited = word in _CONDITIONS or (word, following) == ("but", "not")
            limited = limited or (word == "no" and following in _PLURAL_DAYS)
            if limited and index not in taken and not (word == "until" and following in _NAGGING):
                raise ImpossibleTime(CANT_KEEP)


def _disagree(one: Meaning, other: Meaning) -> bool:
    """Whether one names a part of the day that the other's hour lies outside."""
    if len(one.periods) != 1 or not other.clocks or not other.clocks[0].settled:
        return False
    return (other.clocks[0].hour - one.periods[0].opens) % 24 >= 12
