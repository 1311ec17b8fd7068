"""Second thoughts in mid-sentence: "at 5, no wait 6", "tomorrow, actually Thursday"."""

from dataclasses import replace

from tools.when.cursor import Cursor, Lexicon
from tools.when.frame import Frame
from tools.when.lengths import UNITS
from tools.when.meaning import Clock, Meaning
from tools.when.scan import Phrase, scan
from tools.when.tokens import Token
from tools.when.words import LABELS, MEASURES, MONTHS, STREETS, WEEKDAYS, words

# How plainly each takes something back. Away from the time, it takes `_PLAIN` to do so.
_MARKERS = Lexicon(
    {
        "no|nope|nah|wait|sorry|oops|whoops|actually|rather|or rather|or actually|hang on": 1,
        "make it|make that|better make it|better make that|let's say|lets say|change to": 1,
        "i mean|i meant|scratch that|scrap that|correction|change that to|on second thought": 2,
        "on second thoughts": 2,
        "um|uh|er|hmm|oh|ugh|ok|maybe": 0,
    }
)
_PLAIN = 2
_MARKS = words(", . ; : - … ! ? (")

# "At 5, sorry tomorrow is busy" and "at 5, sorry 2 bother you" take nothing back.
_GOES_ON = words("is was isn't isnt won't wont doesn't doesnt can't bother bug")

_LONGEST_PHRASE = 16
_FURTHEST_BACK = 4  # phrases
_UNCLEAR = "I couldn't tell which time you settled on; tell me only that one."


def corrected(phrases: list[Phrase], tokens: list[Token], frame: Frame) -> list[Phrase]:
    """The phrases, with each correction folded into the one that it corrects."""
    kept: list[Phrase] = []
    waiting = phrases[::-1]
    cursor = Cursor(tokens)
    while not cursor.done:
        start = cursor.index
        if waiting and waiting[-1].start <= start:
            if waiting[-1].start == start:
                kept.append(waiting[-1])
                cursor.index = waiting[-1].end
            waiting.pop()
            continue
        weight = _markers(cursor) if kept else 0
        if not (weight and _apply(kept, cursor, start, weight, frame)):
            cursor.index = max(
                start + 1, min(cursor.index, waiting[-1].start if waiting else start)
            )
    return kept


def _markers(cursor: Cursor) -> int:
    weight = 0
    for _ in range(_LONGEST_PHRASE):
        if cursor.word == "no" and cursor.peek(1).word == "later":
            break
        found = 0 if cursor.take(*_MARKS) else cursor.longest(_MARKERS)
        if found is None:
            break
        weight += found
    return weight


def _apply(kept: list[Phrase], cursor: Cursor, start: int, weight: int, frame: Frame) -> bool:
    """Read what follows the markers, and change the phrase in `kept` that it takes back."""
    tokens = cursor.tokens
    markers = [token.word for token in tokens[start : cursor.index] if not token.is_mark]
    adjoins = start == kept[-1].end
    set_off = tokens[start].is_mark and markers not in (["no"], ["sorry"])
    if not (adjoins or set_off or weight >= _PLAIN):
        return False
    said = _replacement(cursor, frame)
    cursor.index += len(said)
    cursor.take("instead")
    if not said or cursor.word in _GOES_ON or not (adjoins or cursor.at_pause):
        return False
    is_bare = len(said) == 1 and said[0].number is not None
    if is_bare:
        counted = any(token.number is not None for token in tokens[kept[-1].end : start])
        if counted or cursor.word in MEASURES | LABELS or cursor.peek(1).word in STREETS:
            return False  # "buy 2 eggs, no wait 3", "at 5, no 6 bus"
    if markers == ["wait"] and any(token.word in UNITS for token in said[1:2]):
        return False  # "at 5, wait 10 minutes and rinse"
    new = _read(said, frame)
    if new and new.cadence and markers == ["no"] and said[0].word != "every":
        return False  # "every day, no weekends"
    place = _target(kept, new)
    if is_bare and any(t.number or t.ordinal for t in tokens[kept[-1].start : kept[-1].end]):
        place = len(kept) - 1
    old = kept[place]
    if is_bare and not cursor.at_pause and not (old.meaning.clocks or old.meaning.offset):
        return False  # "tomorrow, actually 2 things"
    if said[0].word in ("am", "pm") and not (old.meaning.clocks and _is_a_half(cursor, markers)):
        return False
    meaning = _reworded(old, tokens, said, frame)
    if meaning is None and said[0].word in WEEKDAYS and (rest := _read(said[1:], frame)):
        moved = None if _names_a_day(rest) else _reworded(old, tokens, said[:1], frame)
        meaning = moved and _overlaid(moved, rest)  # "every Monday, no Tuesday at 9"
    meaning = meaning or (new and _overlaid(old.meaning, new))
    if meaning is None:
        meaning = replace(old.meaning, refusal=_UNCLEAR)
    meaning = replace(meaning, leans=old.meaning.leans)
    if start == old.end:
        kept[place] = replace(old, meaning=meaning, end=cursor.index)
    else:
        kept[place] = replace(old, meaning=meaning, apart=(*old.apart, (start, cursor.index)))
    return True


def _is_a_half(cursor: Cursor, markers: list[str]) -> bool:
    """Not the verb of "sorry am driving"."""
    return cursor.peek(-1).word == "pm" or cursor.at_pause or markers[-1] in ("mean", "meant")


def _replacement(cursor: Cursor, frame: Frame) -> list[Token]:
    ahead = cursor.tokens[cursor.index : cursor.index + _LONGEST_PHRASE]
    if cursor.word in ("am", "pm") and cursor.peek(1).word != "i":
        return ahead[:1]
    found = scan(ahead, frame, lenient=True)
    if found and found[0].start == 0:
        return ahead[: found[0].end]
    if cursor.word == "the" and cursor.peek(1).ordinal and cursor.peek(1).digits:
        return ahead[:2]
    return ahead[:1] if cursor.peek().digits in (1, 2) else []


def _read(said: list[Token], frame: Frame) -> Meaning | None:
    found = scan(said, frame, lenient=True)
    return found[0].meaning if found and (found[0].start, found[0].end) == (0, len(said)) else None


def _target(kept: list[Phrase], new: Meaning | None) -> int:
    """The latest phrase that says the same kind of thing; failing that, the latest."""
    for place in reversed(range(len(kept))[-_FURTHEST_BACK:]):
        old = kept[place].meaning
        if new and (_names_a_day(old) if _names_a_day(new) else old.clocks or old.offset):
            return place
    return len(kept) - 1


def _names_a_day(meaning: Meaning) -> bool:
    in_days = meaning.offset is not None and not meaning.offset.seconds
    return bool(meaning.day or meaning.stretch or in_days)


def _reworded(old: Phrase, tokens: list[Token], said: list[Token], frame: Frame) -> Meaning | None:
    """One word in place of its like, as in "next Tuesday, no Wednesday" or "in 2 hours, no 3"."""
    *lead_in, word = said
    if any(token.word not in ("on", "the") for token in lead_in):
        return None
    if word.word in ("am", "pm") and len(old.meaning.clocks) == 1:
        clock = old.meaning.clocks[0]
        hour = clock.hour % 12 + 12 * (word.word == "pm")
        return replace(old.meaning, clocks=(replace(clock, hour=hour, settled=True),), periods=())
    before = tokens[old.start : old.end]
    if word.word in WEEKDAYS or word.word in MONTHS:
        names = WEEKDAYS if word.word in WEEKDAYS else MONTHS
        like = [token for token in before if token.word in names]
    elif word.ordinal or (word.number is not None and not old.meaning.clocks):
        numbers = [token for token in before if token.number is not None and token.digits <= 2]
        like = [token for token in before if token.ordinal] or numbers[
            : 1 if word.ordinal else None
        ]
        if not (word.ordinal or old.meaning.offset or any(t.word in MONTHS for t in before)):
            return None  # "on the 3rd, no 4" may be an hour
        if word.ordinal and like and not any(t.ordinal or t.word in MONTHS for t in before):
            return None
    else:
        return None
    if len(like) != 1 or old.apart:
        return None
    swapped = word._replace(glued=like[0].glued)
    return _read([swapped if token is like[0] else token for token in before], frame)


def _overlaid(old: Meaning, new: Meaning) -> Meaning | None:
    """The new meaning, with whatever of the old one it doesn't contradict."""
    if new.offset and new.offset.seconds:
        return None if old.cadence else new
    if old.cadence and _names_a_day(new):
        return None
    if old.offset and old.offset.seconds:
        old = replace(old, offset=None)
    if _names_a_day(new) or new.cadence:
        old = replace(old, day=None, stretch=None, offset=None, shift=None, side=0, cadence=None)
    if new.periods:
        fits = old.periods and not any(clock.settled for clock in old.clocks)
        old = replace(old, periods=(), clocks=old.clocks if fits else (), closes=None)
    if new.clocks:
        if len(old.clocks) > 1 and len(new.clocks) == 1:
            return None
        if old.clocks and not new.periods:
            new = replace(new, clocks=tuple(_near(each, old.clocks[0]) for each in new.clocks))
        periods = () if new.clocks[0].settled else old.periods
        old = replace(old, clocks=(), closes=None, periods=periods)
    return replace(
        old, zone=None if new.zone else old.zone, leads=() if new.leads else old.leads
    ).joined(new)


def _near(clock: Clock, old: Clock) -> Clock:
    """After "5pm", a bare 6 is the 6 that is nearest to it."""
    if clock.settled or clock.fault or not old.settled:
        return clock
    hours = (clock.hour % 12, clock.hour % 12 + 12)
    return replace(clock, hour=min(hours, key=lambda hour: abs(hour - old.hour)), settled=True)
