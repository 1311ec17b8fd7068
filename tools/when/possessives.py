"""Days that own an event, and so date its hour: "tomorrow's meeting at 10"."""

from dataclasses import replace

from tools.when.frame import Frame
from tools.when.scan import Phrase, scan
from tools.when.tokens import Token
from tools.when.words import MONTHS, SPELLINGS, WEEKDAYS, words

_NEAR_DAYS = words("today tomorrow tonight")

# After any other word the event is what a task is done to, and the hour may be the task's:
# "pack tomorrow's lunch at 9".
_BRINGS_IN_AN_EVENT = words("about of re that before me btw ok so oh and forget remember")
_LONGEST_NAME = 4


def dated_by_owners(phrases: list[Phrase], tokens: list[Token], frame: Frame) -> list[Phrase]:
    floors = [0, *(phrase.end for phrase in phrases)]
    return [
        _dated(each, floor, tokens, frame) for each, floor in zip(phrases, floors, strict=False)
    ]


def _dated(phrase: Phrase, floor: int, tokens: list[Token], frame: Frame) -> Phrase:
    meaning = phrase.meaning
    if not (meaning.clocks or meaning.day) or meaning.cadence or phrase.requested:
        return phrase
    for index in reversed(range(max(floor, phrase.start - _LONGEST_NAME - 1), phrase.start)):
        name = (_owning_stretch if meaning.day else _owning_day)(tokens[index].word)
        if name is None:
            continue
        start = index - (index > floor and tokens[index - 1].word in ("this", "next"))
        opens = start == floor or tokens[start - 1].is_mark
        adjoins = index + 1 == phrase.start
        is_a_date = adjoins and not phrase.intro if name in MONTHS else start < index
        if meaning.day and not is_a_date:
            break  # "April's party on Friday", "a week's shopping on Friday"
        if not (
            opens or (adjoins and meaning.day) or tokens[start - 1].word in _BRINGS_IN_AN_EVENT
        ):
            break
        said = [*tokens[start:index], tokens[index]._replace(word=name)]
        days = scan(said, frame, lenient=True)
        joined = meaning.joined(replace(days[0].meaning, leans=meaning.leans)) if days else None
        if joined is None:
            break
        if not adjoins:
            return replace(phrase, meaning=joined, apart=(*phrase.apart, (start, index + 1)))
        return replace(
            phrase, meaning=joined, start=start if phrase.intro or meaning.day else phrase.start
        )
    return phrase


def _owning_stretch(word: str) -> str | None:
    """As in "next week's meeting on Thursday"."""
    name = word.removesuffix("'s")
    return name if name != word and name in ("week", "month", "year", *MONTHS) else None


def _owning_day(word: str) -> str | None:
    """Without its apostrophe, "Fridays" is a repeat; "tomorrows" can only be this."""
    if not word.endswith("s"):
        return None
    stem = word[:-1].removesuffix("'")
    name = SPELLINGS.get(stem, stem)
    return name if name in _NEAR_DAYS or (name in WEEKDAYS and word.endswith("'s")) else None
