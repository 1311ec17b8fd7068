"""Run the rules along a sentence, and gather what they read into unbroken phrases."""

from dataclasses import dataclass, replace

from tools.when import anchors, clocks, dates, days, holidays, leads, lengths, periods, repeats
from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Meaning, TimedLead
from tools.when.periods import PARTS_OF_DAY
from tools.when.tokens import Token
from tools.when.words import (
    ARRIVALS,
    DETERMINERS,
    LABELS,
    MONTHS,
    NUMBERED,
    PLURAL_WEEKDAYS,
    WEEKDAYS,
    words,
)
from tools.when.zone_words import zone_after

_RULES = (
    *lengths.RULES,
    *leads.RULES,
    *repeats.RULES,
    *days.RULES,
    *dates.RULES,
    *anchors.RULES,
    *clocks.RULES,
    *periods.RULES,
)

_INTROS = Lexicon(
    {word: word for word in ("on", "at", "by", "for", "around", "about", "before", "after")}
    | {
        "at about|at around|at like|at exactly|at maybe|starting at|starting from|for around": "at",
        "sometime|some time|sometime on|some time on|anytime|due|due on": "on",
        "sometime around|by around|round about|around about": "around",
        "no later than|due by": "by",
    }
)

# Every phrase has one of these, or a number, within a few words of its start. Most words of a
# sentence are far from any, and the rules are never tried on them.
_KEYWORDS = frozenset(
    [
        *(*WEEKDAYS, *PLURAL_WEEKDAYS, *MONTHS, *clocks.FIRST_WORDS, *repeats.FIRST_WORDS),
        *(*periods.FIRST_WORDS, *holidays.NAMES.by_first_word, *lengths.UNITS),
    ]
) | words("today tomorrow tonight yesterday overmorrow weekend workday eow eom now twice thrice")
_KEYWORD_REACH = 7  # "in about three quarters of an hour", "for the rest of the week"

# The words of a phrase that can come before its first keyword.
_OPENERS = words(
    "on at by for around about before after sometime some time anytime due round no later than "
    "in within like exactly maybe just say straight the a an another this next last past "
    "previous coming upcoming following current final early late start starting beginning "
    "commencing ending as of from until through up to between during over rest couple few dozen "
    "hundred half quarter quarters more extra full and once per except but not apart other "
    "right excluding alternate again business working same + - / . ½ ¼ ¾"
)

_ASKING = words("remind ping nudge tell wake alert notify buzz poke nag bug warn text message ask")
_REMINDERS = words("reminder reminders alarm timer remind snooze")
_COUNTING = words("take taking took have buy get order need do eat drink use give read add only")
_AGREEING = words("fine ok okay good great best better perfect when the my")
_HEDGES = words("like say maybe roughly probably")
_DAY_WORDS = words("today tomorrow tonight morning afternoon evening night") | frozenset(WEEKDAYS)
_LINKS = words(", of - and then")


@dataclass(frozen=True)
class Phrase:
    """Time words that stand together, from token `start` up to token `end`."""

    meaning: Meaning
    start: int
    end: int
    intro: str
    requested: bool  # straight after "remind me"
    apart: tuple[tuple[int, int], ...] = ()  # its words that stand elsewhere, such as a correction


def scan(tokens: list[Token], frame: Frame, *, lenient: bool = False) -> list[Phrase]:
    tokens = [_as_meant(tokens, index) for index in range(len(tokens))]
    cursor = Cursor(tokens, lenient=lenient)
    phrases: list[Phrase] = []
    for start in _possible_starts(tokens):
        last = phrases[-1] if phrases else None
        if last and start < last.end:
            continue
        follows = last is not None and last.end == start
        if not follows and _is_inside_a_name(tokens, start):
            continue
        requested = _is_requested(tokens, start)
        carried = last is not None and follows and (last.requested or last.start == 0)
        cursor.index = start
        cursor.expected = lenient or requested or start == 0 or carried
        found = cursor.best((_bare, _introduced), frame)
        if found is None:
            continue
        meaning, intro = found
        brief = meaning.lasting is not None and meaning.lasting.seconds > 0
        if meaning.lasting and ((requested and brief) or (lenient and last is None)):
            meaning = Meaning(offset=meaning.lasting)  # "a reminder for ten minutes"
        phrase = Phrase(meaning, start, cursor.index, intro, requested)
        if last and (joined := _joined(last, phrase, tokens, lenient=lenient)):
            phrases[-1] = joined
        else:
            phrases.append(phrase)
        phrases[-1] = _with_zone(phrases[-1], cursor, frame)
    return phrases


def _as_meant(tokens: list[Token], index: int) -> Token:
    """In "tonight, like 10" and "Friday, say 7", the hedge is an "around"."""
    token = tokens[index]
    if token.word not in _HEDGES or index + 1 == len(tokens) or tokens[index + 1].number is None:
        return token
    before = [each.word for each in tokens[max(index - 2, 0) : index] if each.word != ","]
    return token._replace(word="around") if before and before[-1] in _DAY_WORDS else token


def _with_zone(phrase: Phrase, cursor: Cursor, frame: Frame) -> Phrase:
    """As in "3pm in Tokyo", "3pm tomorrow EST"."""
    meaning = phrase.meaning
    if not meaning.clocks or meaning.zone or meaning.leans:
        return phrase
    zone = cursor.attempt(zone_after, frame)
    joined = zone and meaning.joined(zone)
    return replace(phrase, meaning=joined, end=cursor.index) if joined else phrase


def _possible_starts(tokens: list[Token]) -> list[int]:
    starts: list[int] = []
    for index, token in enumerate(tokens):
        if token.word in _KEYWORDS or token.number is not None or token.ordinal is not None:
            first = index
            while first > max(0, index - _KEYWORD_REACH) and tokens[first - 1].word in _OPENERS:
                first -= 1
            starts.extend(range(max(first, starts[-1] + 1 if starts else 0), index + 1))
    return starts


def _bare(cursor: Cursor, frame: Frame) -> tuple[Meaning, str] | None:
    cursor.intro = ""
    meaning = _whole_words(cursor, frame)
    return (meaning, "") if meaning else None


def _introduced(cursor: Cursor, frame: Frame) -> tuple[Meaning, str] | None:
    intro = cursor.intro = cursor.longest(_INTROS) or ""
    meaning = _whole_words(cursor, frame) if intro else None
    if meaning is None or (intro == "about" and not (meaning.clocks or meaning.offset)):
        return None
    if intro in ("before", "after") and meaning.day and not meaning.clocks:
        meaning = replace(meaning, side=-1 if intro == "before" else 1)
    return meaning, intro


def _whole_words(cursor: Cursor, frame: Frame) -> Meaning | None:
    """The longest reading, unless it stops inside something longer: "20mg", "monday.com"."""
    meaning = cursor.best(_RULES, frame)
    last, following, beyond = cursor.peek(-1), cursor.peek(), cursor.peek(1)
    if meaning is None or not following.glued:
        return meaning
    if following.word == "at" and beyond.digits:
        return meaning  # "tomorrow@6"
    if not following.is_mark:
        return meaning if following.digits and not last.digits else None
    if not beyond.glued or beyond.is_mark or following.word in ",;!?)":
        return meaning
    if following.word == "." and not beyond.digits:
        return None if beyond.word in ("com", "org", "net", "io", "txt", "pdf", "md") else meaning
    return None


def _is_inside_a_name(tokens: list[Token], index: int) -> bool:
    """As in "$12", "A320", "room 4", or part of a link."""
    if index == 0:
        return False
    token, before = tokens[index], tokens[index - 1]
    if token.glued and not token.is_mark and before.word not in "([,;!?\"“'‘*…":
        ends_a_word = before.glued and index > 1 and tokens[index - 2].word.isalpha()
        if before.word == ":" or (before.word == "." and not token.digits):
            return before.glued and not ends_a_word  # only a space is missing
        return before.word != "-" or before.glued or bool(token.digits)
    if token.digits > 2 and before.word in NUMBERED:
        is_described = index > 1 and tokens[index - 2].word in DETERMINERS  # "the invoice 930"
        return not is_described and all(t.word not in ("am", "pm") for t in tokens[index:][:2])
    return token.number is not None and before.word in LABELS


def _is_requested(tokens: list[Token], index: int) -> bool:
    before = [token.word for token in tokens[max(0, index - 4) : index]]
    while before and before[-1] in ("up", "again", "please", "pls", ",", ":"):
        before.pop()
    if before[-1:] in (["me"], ["us"]):
        return len(before) > 1 and before[-2] in _ASKING
    return bool(before) and before[-1] in _REMINDERS


def _joined(first: Phrase, second: Phrase, tokens: list[Token], *, lenient: bool) -> Phrase | None:
    """The two as one phrase, if only small words part them and they can be said together."""
    if second.start - first.end > 2:
        return None
    between = {token.word for token in tokens[first.end : second.start]}
    one, two = first.meaning, second.meaning
    carries_on = two.leads or (two.cadence and two.cadence.unit == "minute")
    if not between <= _LINKS or (between & {"and", "then"} and not carries_on):
        return None
    if not lenient and (_is_a_count(first, tokens) or _is_a_party_size(second)):
        return None
    if first.intro and not second.intro and two.day and _opens_a_clause(second, tokens):
        return None
    if two.leans and two.cadence and not one.cadence:
        return None
    if _is_only_a_limit(one) and not two.is_limited_by(one):
        return None
    if _is_only_a_limit(two) and not one.is_limited_by(two):
        if not (first.requested or lenient) or not _implies_daily(one, two):
            return None
        one = replace(one, cadence=repeats.DAILY)
    if not between and _counts_back_from(first, second, tokens):
        lead = one.leads[0]
        part = (lead.period,) if isinstance(lead, TimedLead) and lead.period else ()
        if part and not two.day:  # "in the morning before 9"
            return None
        one = Meaning(shift=-lead, periods=part)
    meaning = one.joined(two)
    if meaning is None:
        return None
    if (meaning.clocks and meaning.periods) or (meaning.day and meaning.stretch):
        meaning = replace(meaning, leans=False)
    return replace(first, meaning=meaning, end=second.end)


def _opens_a_clause(phrase: Phrase, tokens: list[Token]) -> bool:
    """As in "remind me at 8 tomorrow is bin day", but not "at 8 tomorrow is fine"."""
    following = [token.word for token in tokens[phrase.end : phrase.end + 2]]
    return following[:1] == ["is"] and not _AGREEING.intersection(following)


def _is_a_count(phrase: Phrase, tokens: list[Token]) -> bool:
    """A bare number before a day usually counts something: "buy 2 tomorrow"."""
    meaning = phrase.meaning
    if not (meaning.leans and meaning.clocks) or meaning.closes or meaning.clocks[0].minute:
        return False
    if phrase.requested or phrase.start == 0 or tokens[phrase.start].number is None:
        return False
    before = tokens[phrase.start - 1].word
    following = {token.word for token in tokens[phrase.end : phrase.end + 4]}
    if following & {*PARTS_OF_DAY, "lunchtime", "dinnertime"}:
        return before in _COUNTING  # "8 in the morning" is an hour, but not after "take"
    return before not in ARRIVALS


def _is_a_party_size(phrase: Phrase) -> bool:
    """As in "a table tomorrow for 4"."""
    hours = phrase.meaning.clocks
    return phrase.meaning.leans and phrase.intro == "for" and bool(hours) and not hours[0].minute


def _is_only_a_limit(meaning: Meaning) -> bool:
    return meaning.limits_a_repeat and not meaning.names_a_time


def _implies_daily(time: Meaning, limit: Meaning) -> bool:
    """As in "remind me at 9 for 10 days"."""
    spans_days = limit.until or limit.skipped or (limit.lasting and not limit.lasting.seconds)
    return bool(spans_days and (time.clocks or time.periods) and not time.cadence)


def _counts_back_from(first: Phrase, second: Phrase, tokens: list[Token]) -> bool:
    """As in "two days before Christmas", which is one time and not an event with a warning."""
    one, two = first.meaning, second.meaning
    is_a_gap = len(one.leads) == 1 and not one.names_a_time
    is_a_point = bool(two.day or two.clocks) and not two.leans and not second.intro
    return is_a_gap and is_a_point and tokens[first.end - 1].word in ("before", "to", "of")
