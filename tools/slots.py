"""What a feature adds to understanding besides its phrases: slot types, readers, suggestions."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from tools.calls import Call, Choice
from tools.context import Context
from tools.refs import Kind
from tools.words import FINISHING_VERBS, gist, is_past_tense, stem, tokens, words

F = TypeVar("F", bound=Callable[..., Any])

# "An hour and a half" and "my 20mg morning ritalin dose" are as long as a value gets.
LONGEST_FIT = 5
# "Mum called" is her doing, where "mum is called" and "rent paid" are the person's.
_THEY_DID = re.compile(
    r"(?<!\bis)(?<!\bare)(?<!\bbeen) "
    r"(?:called|rang|phoned|texted|emailed|messaged|replied|answered|visited|asked|wrote)\W*$",
    re.IGNORECASE,
)
_PASSIVE = re.compile(
    r"(.+?)(?: (?:is|are|r|got|ha(?:s|ve) been))?(?: (?:all|now|finally))? (\w+)(?: now)?", re.I
)
_LEADS_ON = frozenset("and & of the a an my this".split())

# How well some words fit a slot, from 0 (not at all) to 1.
SlotType = Callable[[Context, str], float]


@dataclass(frozen=True)
class Heard:
    """A phrase that matched."""

    call: Call
    # The words just before it that matched nothing: "dentist thursday at 2, (remind me)".
    before: str = ""
    # The words after it, up to the next request.
    after: str = ""
    # The message asks for nothing else.
    alone: bool = True
    # All the words, where it was the classifier that read them and not a phrase.
    whole: str = ""


# Turns a matched phrase into calls, when the time comes to run it.
Reader = Callable[[Context, Heard], list[Call]]

# Offers something to do with words that matched no phrase. It `affirms` if that seems likely.
Suggester = Callable[[Context, str], Choice | None]


@dataclass(frozen=True)
class Unmatched:
    """A message that matched no phrase."""

    text: str
    # Without the fillers around it.
    core: str
    is_question: bool
    # The classifier is sure that it is neither something to keep nor a question about what is.
    seems_otherwise: bool = False


# Makes a call of such a message. Coming last, it can't take one from another feature.
Fallback = Callable[[Context, Unmatched], Call | None]

FALLBACKS: list[Fallback] = []
# Those that also read a clause which stood beside a request, and was no part of it.
ASIDES: list[Fallback] = []
SUGGESTERS: list[Suggester] = []
SLOT_TYPES: dict[str, SlotType] = {}
OPEN_SLOT_TYPES: set[str | None] = {None}
READERS: dict[str, Reader] = {}


def slot_type(fits: SlotType) -> SlotType:
    """Let phrases write `{argument:name}`, where the name is this function's."""
    return _register(SLOT_TYPES, fits)


def open_slot_type(fits: SlotType) -> SlotType:
    """A slot type that only rules words out, so a fit says no more than a slot with no type."""
    OPEN_SLOT_TYPES.add(fits.__name__)
    return slot_type(fits)


def reader(read: Reader) -> Reader:
    """Let a phrase set `reader` to this function's name."""
    return _register(READERS, read)


def _register(known: dict[str, F], function: F) -> F:
    """Every feature shares these names, so a second one would change the first one's phrases."""
    if function.__name__ in known:
        raise ValueError(f"{function.__name__} is taken by {known[function.__name__].__module__}.")
    known[function.__name__] = function
    return function


def suggester(suggest: Suggester) -> Suggester:
    SUGGESTERS.append(suggest)
    return suggest


def fallback(read: Fallback) -> Fallback:
    FALLBACKS.append(read)
    return read


def aside(read: Fallback) -> Fallback:
    ASIDES.append(read)
    return read


def longest_fit(ctx: Context, type_: str, text: str) -> str:
    """The first of the longest runs of words that fit a slot type, as typed. It may be empty."""
    said = tokens(text)
    for size in range(min(len(said), LONGEST_FIT), 0, -1):
        for first, last in zip(said, said[size - 1 :], strict=False):
            run = text[first.start : last.end]
            if last.word not in _LEADS_ON and SLOT_TYPES[type_](ctx, run):
                return run
    return ""


def in_the_active(text: str) -> str:
    """ "Plants r watered" as "watered plants". Empty for words of any other shape."""
    found = _PASSIVE.fullmatch(text) if len(text) < 100 and not _THEY_DID.search(text) else None
    return f"{found[2]} {found[1]}" if found and is_past_tense(found[2].lower()) else ""


def reports_finishing(ctx: Context, kind: Kind, text: str) -> float:
    """How well words such as "called the dentist" report a thing of this kind as done.

    The verb must be the thing's own, or one that ends any job: "missed the dentist" and
    "looked at the taxes" finish nothing.
    """
    verb, *rest = words(text) or [""]
    if not (is_past_tense(verb) or verb in FINISHING_VERBS or verb == "put"):
        return 0.0
    match = kind.match(ctx, text)
    # One word, "ate", is enough only for what is ringing.
    if not match.things or not (rest or match.things[0].ringing):
        return 0.0
    # "Got it" names nothing. "Sent it" names only what is ringing or was last shown.
    in_view = match.things[0].ringing or match.things[0].ref in ctx.floor.focus
    if len(gist(text)) == 1 and (verb == "got" or not in_view):
        return 0.0
    own_verb = stem(verb) in gist(match.things[0].label)
    # "Put the bins out" may be a request as well as a report.
    if verb == "put" and not (own_verb and match.things[0].ringing):
        return 0.0
    return match.score if own_verb or verb in FINISHING_VERBS else 0.0
