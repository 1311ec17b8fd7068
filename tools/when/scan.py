"""Run the rules along a sentence, and gather what they read into unbroken phrases."""

from dataclasses import dataclass, replace

from tools.when import clocks, dates, days, holidays, lengths, repeats
from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.meaning import Meaning
from tools.when.tokens import Token
from tools.when.words import ARRIVALS, LABELS, MONTHS, PLURAL_WEEKDAYS, WEEKDAYS, words

_RULES = (*days.RULES, *dates.RULES, *clocks.RULES, *lengths.RULES, *repeats.RULES)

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
        *(*clocks.PLURAL_PARTS_OF_DAY, *holidays.NAMES.by_first_word, *lengths.UNITS),
    ]
) | words("today tomorrow tonight yesterday overmorrow weekend workday eow eom now twice thrice")
_KEYWORD_REACH = 7  # "in about three quarters of an hour", "for the rest of the week"

_ASKING = words("remind ping nudge tell wake alert notify buzz poke nag bug warn text message ask")
_REMINDERS = words("reminder reminders alarm timer remind snooze")
_LINKS = words(", of - and then")


@dataclass(frozen=True)
class Phrase:
    """Time words that stand together, from token `start` up to token `end`."""

    meaning: Meaning
    start: int
    end: int
    intro: str
    requested: bool  # straight after "remind me"


def scan(tokens: list[Token], frame: Frame, *, lenient: bool = False) -> list[Phrase]:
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
        phrase = Phrase(found[0], start, cursor.index, found[1], requested)
        if last and (joined := _joined(last, phrase, tokens, lenient=lenient)):
            phrases[-1] = joined
        else:
            phrases.append(phrase)
    return phrases


def _possible_starts(tokens: list[Token]) -> list[int]:
    starts: list[int] = []
    for index, token in enumerate(tokens):
        if token.word in _KEYWORDS or token.number is not None or token.ordinal is not None:
            first = index
            while first > max(0, index - _KEYWORD_REACH) and tokens[first - 1].word in _OPENERS:
                first -= 1
            starts.extend(range(max(first, starts[-1] + 1 if starts else 0), index + 1))
    return starts


_OPENERS = words(
    "on at by for around about before after sometime some time anytime due round no later than "
    "in within like exactly maybe just say right straight the a an another this next last past "
    "previous coming upcoming following current final early late start starting beginning "
    "commencing ending as of from until through up to between during over rest couple few dozen "
    "hundred half quarter quarters more extra full and once per except but not apart other "
    "excluding alternate again business working + - / . ½ ¼ ¾"
)


def _bare(cursor: Cursor, frame: Frame) -> tuple[Meaning, str] | None:
    cursor.intro = ""
    meaning = _whole_words(cursor, frame)
    return meaning and (meaning, "")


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
    if not following.is_mark:
        return meaning if following.digits and not last.digits else None
    if not beyond.glued or beyond.is_mark or following.word in ",;!?)":
        return meaning
    if following.word == "." and not beyond.digits:
        return None if beyond.word in ("com", "org", "net", "io", "txt", "pdf", "md") else meaning
    return meaning if following.word == "at" and beyond.digits else None


def _is_inside_a_name(tokens: list[Token], index: int) -> bool:
    """As in "$12", "A320", "room 4", or part of a link."""
    if index == 0:
        return False
    token, before = tokens[index], tokens[index - 1]
    if token.glued and not token.is_mark and before.word not in "([,;!?\"“'‘*…":
        return not (before.word in ".:-" and not token.digits and not before.glued)
    return token.number is not None and before.word in LABELS


def _is_requested(tokens: list[Token], index: int) -> bool:
    before = [token.word for token in tokens[max(0, index - 4) : index]]
    while before and before[-1] in ("up", "again", "please", "pls", ",", ":"):
        before.pop()
    if before[-1:] in (["me"], ["us"]):
        return len(before) > 1 and before[-2] in _ASKING
    return bool(before) and before[-1] in _REMINDERS


def _joined(first: Phrase, second: Phrase, tokens: list[Token], *, lenient: bool) -> Phrase | None:
    if second.start - first.end > 2:
        return None
    between = [token.word for token in tokens[first.end : second.start]]
    one, two = first.meaning, second.meaning
    if not _LINKS.issuperset(between):
        return None
    if "and" in between or "then" in between:
        continues = two.leads or (two.cadence and two.cadence.unit == "minute")
        if not continues:
            return None
    if one.leads and not one.names_a_time and not between and not second.intro:
        # "Two days before Christmas" is one time, and not an event with a warning.
        is_a_point = (two.day or two.clocks) and not two.leans
        if is_a_point and len(one.leads) == 1 and tokens[first.end - 1].word in ("before", "to"):
            one = Meaning(shift=-one.leads[0])
    if one.leans and one.clocks and not one.periods and not lenient:
        # A number before a day usually counts something: "buy 2 tomorrow".
        before = tokens[first.start - 1].word if first.start else ""
        if not (first.requested or before in ARRIVALS or not before or one.closes):
            return None
    if two.leans and two.clocks and second.intro == "for" and not two.clocks[0].minute:
        return None  # "tomorrow for 4" is a table
    meaning = one.joined(two)
    if meaning is None:
        return None
    if meaning.leans and (meaning.clocks and meaning.periods or meaning.day and meaning.stretch):
        meaning = replace(meaning, leans=False)
    return replace(first, meaning=meaning, end=second.end)
