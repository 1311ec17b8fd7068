"""Works out which stored thing is meant by "it", "the second one" or "the dentist thing"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from tools.caching import cached
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.operation import Refusal
from tools.reply import brief, quote
from tools.words import HEDGES, VERB_STEMS, gist, is_typo_of, stem, words

# More quick answers than this are a list to read, not a tap.
MAX_CHOICES = 5

# More words than this are not the name of a thing.
MAX_NAME_WORDS = 40
# The score of a thing whose label holds every word that the person used.
NAMED = 0.85

_AND = re.compile(r",|&|\band\b", re.IGNORECASE)
_EXACT = re.compile(r"[a-z]+:\d{1,15}(?: [a-z]+:\d{1,15})*")
_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_AROUND_PLACES = frozenset(
    ["the", "one", "ones", "number", "numbers", "no", "and", "&", "item", "task", "reminder"]
)
_EVERYTHING = frozenset({"all", "both", "everything", "lot"})
_POINTING = frozenset("it that this one the thing them those these last next my rest".split())
# A "yes" says what it will do, where that can't be taken for granted.
_DEEDS = {deed: f", {deed} it" for deed in ("cancel", "remove", "delete", "shelve", "skip", "stop")}
_DEEDS["done"] = ", it's done"
_SAME_DEED = {"ring": "call", "phone": "call", "mail": "post", "grab": "buy"}


@dataclass(frozen=True)
class Candidate:
    ref: Ref
    label: str
    # It has rung and has had no answer, so words that name nothing are likely about it.
    ringing: bool = False


@dataclass(frozen=True)
class Match:
    """The best readings of some words. Several things are rivals, unless `together` is set."""

    things: tuple[Candidate, ...] = ()
    # From 0 to 1, to weigh this reading against one that takes the words for another kind.
    score: float = 0.0
    sure: bool = False
    together: bool = False


@dataclass(frozen=True)
class Kind:
    """A kind of thing that people refer to."""

    name: str
    # Completes "I can't find … ".
    where: str
    candidates: Callable[[Context], list[Candidate]]
    # For a kind that piles up: those worth weighing, given the words and the things in view.
    shortlist: Callable[[Context, str, list[Ref]], list[Candidate]] | None = None

    def all(self, ctx: Context) -> list[Candidate]:
        return list(_by_ref(ctx, self, None).values())

    def match(self, ctx: Context, text: str) -> Match:
        said = words(text)
        is_all = _is_all(text, said)
        things = _by_ref(ctx, self, text if self.shortlist and not is_all else None)
        if _EXACT.fullmatch(text):
            return _exactly([Ref.parse(ref) for ref in text.split()], things)
        if len(said) > MAX_NAME_WORDS:
            return Match()
        if places := _places(said, len(ctx.floor.listed)):
            return _exactly([ctx.floor.listed[place] for place in places], things)
        # A number that is on no list names nothing, and "an alarm" is not one that exists.
        if said and (said[0] in ("a", "an", "another") or _places(said, 99)):
            return _by_words(text, [t for t in things.values() if words(t.label) == said], [])
        if is_all:
            shown = [ref for ref in ctx.floor.focus if ref in things]
            return _exactly(list(things) if _reaches_past_the_shown(ctx, said) else shown, things)
        if self._only_points(said):
            return self._pointed_at(ctx, said, things)
        candidates = list(things.values())
        whole = _by_words(text, candidates, ctx.floor.focus)
        parts = [part for part in _AND.split(text) if gist(part)]
        if whole.score < NAMED and len(parts) > 1:
            each = [_by_words(part, candidates, ctx.floor.focus) for part in parts]
            if all(m.sure and m.score >= NAMED and len(m.things) == 1 for m in each):
                return _exactly([m.things[0].ref for m in each], things)
        return whole

    def pick(self, ctx: Context, text: str, call: Call, *, sure: bool = True) -> list[int]:
        """The ids that are meant. In doubt, offer `call` for each rival as its `which`."""
        match = self.match(ctx, text)
        if not match.things:
            if gist(text) and not _EXACT.fullmatch(text) and not self._only_points(words(text)):
                raise Refusal(f"I can't find {quote(text)} {self.where}, so nothing has changed.")
            raise Refusal(f"I can't tell what that means {self.where}, so nothing has changed.")
        if match.sure and sure and (match.together or len(match.things) == 1):
            return [thing.ref.id for thing in match.things]
        if len(match.things) == 1:
            [thing] = match.things
            deed = _DEEDS.get(call.op.rpartition(".")[2], "")
            yes = Choice(f"Yes{deed}", call.having(which=str(thing.ref)), affirms=True)
            raise Refusal(f"Do you mean {quote(thing.label)}?", yes, Choice("No"))
        rivals = match.things[:MAX_CHOICES]
        choices = [Choice(brief(t.label, 70), call.having(which=str(t.ref))) for t in rivals]
        raise Refusal("Which one do you mean?", *choices, Choice("None of these"))

    def _only_points(self, said: list[str]) -> bool:
        return all(word in _POINTING or word.removesuffix("s") == self.name for word in said)

    def _pointed_at(self, ctx: Context, said: list[str], things: dict[Ref, Candidate]) -> Match:
        together = not {"them", "those", "these", "rest"}.isdisjoint(said)
        # "The vet rang back, so cancel it" is about the vet, whatever was shown last.
        nouns = _meaning(ctx.lead_up) - VERB_STEMS
        if mentioned := tuple(thing for thing in things.values() if nouns & _meaning(thing.label)):
            return Match(mentioned, 1.0, sure=True)
        if shown := tuple(things[ref] for ref in ctx.floor.focus if ref in things):
            ringing = tuple(thing for thing in shown if thing.ringing)
            return Match(ringing or shown, 0.95 if ringing else 0.8, sure=True, together=together)
        if ringing := tuple(thing for thing in things.values() if thing.ringing):
            return Match(ringing, 0.6, sure=True, together=together)
        # "The reminder" names the only one there is; "it" doesn't.
        named = self.name in (word.removesuffix("s") for word in said)
        return Match(tuple(things.values()), 0.6 * named, sure=named)


# The kinds that a reminder can be about, such as tasks. Their features add them.
DOABLE: list[Kind] = []


def names_every_one(ctx: Context, text: str) -> bool:
    """ "Everything" or "it all", unless that means those which were just shown."""
    said = words(text)
    return _is_all(text, said) and _reaches_past_the_shown(ctx, said)


def _is_all(text: str, said: list[str]) -> bool:
    return not _EVERYTHING.isdisjoint(said) and not gist(text) - set(map(stem, _EVERYTHING))


def _reaches_past_the_shown(ctx: Context, said: list[str]) -> bool:
    return "both" not in said and "them" not in said and not ctx.floor.unprompted


def _exactly(refs: list[Ref], things: dict[Ref, Candidate]) -> Match:
    if not refs or any(ref not in things for ref in refs):
        return Match()
    return Match(tuple(things[ref] for ref in dict.fromkeys(refs)), 1.0, sure=True, together=True)


def place_named(said: list[str], length: int) -> int | None:
    """The one place in a list, from 0, that "2" or "the second one" names."""
    places = _places(said, length)
    return places[0] if len(places) == 1 else None


def _places(said: list[str], length: int) -> list[int]:
    """The places in the last list, from 0, that words such as "1 and the last one" name."""
    places = []
    for word in (part for each in said if each not in _AROUND_PLACES for part in each.split(",")):
        if number := re.fullmatch(r"([0-9]{1,4})(?:st|nd|rd|th)?", word):
            places.append(int(number[1]) - 1)
        elif word in _PLACES:
            places.append(_PLACES.index(word))
        elif word in ("top", "last", "bottom"):
            places.append(0 if word == "top" else length - 1)
        else:
            return []
    return places if all(0 <= place < length for place in places) else []


def _by_words(text: str, things: list[Candidate], focus: list[Ref]) -> Match:
    asked = _meaning(text)
    said = words(text)
    labels = [_meaning(thing.label) for thing in things]
    unknown = asked - (known := frozenset().union(*labels))
    meant = asked | {word for word in known for typed in unknown if is_typo_of(typed, word)}
    scored = [
        (_likeness(asked, label & meant, label) if asked else said == words(thing.label), thing)
        for thing, label in zip(things, labels, strict=True)
    ]
    best = max((score for score, _ in scored), default=0.0)
    if not best:
        return Match()
    rivals = tuple(thing for score, thing in scored if score == best)
    if HEDGES.intersection(said) - set(words(rivals[0].label)):
        return Match(rivals)
    # Between kinds, a thing that is ringing or was just shown wins a tie.
    bonus = 0.01 * any(thing.ringing or thing.ref in focus for thing in rivals)
    return Match(rivals, best - 0.01 + bonus, sure=best >= 0.8)


@lru_cache(maxsize=5_000)
def _meaning(text: str) -> frozenset[str]:
    return frozenset(_SAME_DEED.get(word, word) for word in gist(text))


def _likeness(asked: frozenset[str], shared: frozenset[str], known: frozenset[str]) -> float:
    """1 for the same words, 0.8 or more where one holds all of the other, less for an overlap."""
    if len(shared) >= len(asked):
        return 1.0 if shared == known else 0.9
    # "Call dad" has nothing to do with "call mum".
    if not shared - VERB_STEMS:
        return 0.0
    # "Filed the taxes" is the task "taxes"; "worrying about the taxes" may not be.
    if shared == known and len(asked - shared - VERB_STEMS) < len(shared):
        return 0.8
    return 0.3 + 0.4 * len(shared) / len(asked)


@cached
def _by_ref(ctx: Context, kind: Kind, text: str | None) -> dict[Ref, Candidate]:
    if text is None or kind.shortlist is None:
        found = kind.candidates(ctx)
    elif _EXACT.fullmatch(text):
        found = kind.shortlist(ctx, "", [Ref.parse(ref) for ref in text.split()])
    else:
        found = kind.shortlist(ctx, text, [*ctx.floor.focus, *ctx.floor.listed])
    return {thing.ref: thing for thing in found}
