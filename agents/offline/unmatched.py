"""Answers a message that matched no phrase: with a call, one question, or a kind word."""

import re
from contextlib import suppress

from agents.offline import answers, guessing, learning
from agents.offline.classifying import Likely
from agents.offline.guards import Doubt
from agents.offline.guessing import SURE, Guess
from agents.offline.meanings import meanings
from agents.offline.utterance import Utterance
from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal
from tools.slots import FALLBACKS, SUGGESTERS, Unmatched

# Occasions on which the message asked for nothing, and only its words are kept.
UNKNOWN = "unknown"
UNSURE = "unsure"
UNKNOWN_QUESTION = "unknown_question"
_TELLING = frozenset([UNKNOWN, UNSURE, *"venting good_news hard_news not_yet in_doubt".split()])
_LONGEST_NO = 5
_STATES = re.compile(r"(?:\S+ ){1,2}(?:is|are|was|were|costs?) ", re.IGNORECASE)

# A kind word that misses the mood is worse than a plain "I've kept that".
SMALL_TALK = 0.45

_OF_THE_ARCHIVE = ("recall", "note.add")


def answer(ctx: Context, said: Utterance) -> str | None:
    """Act on it. If it called for no operation, name the occasion for an agent's line."""
    core = said.core() if said.words else ""
    if core.isdigit() and len(core) < 3:
        return "nothing_ringing"
    if learning.act_on_a_like_wording(ctx, said):
        return None
    asks = answers.is_question(said.text, core)
    [ranking] = guessing.rankings(ctx, [said])
    best = next(iter(ranking), None)
    # Embedding its parts means starting the turn again, which plain talk isn't worth.
    is_talk = best is None or (not best.meaning.intent and best.chance >= SURE)
    parts = [] if is_talk else guessing.several(ctx, said)
    is_placed = bool(best and best.own_chance >= SURE and best.meaning.key != UNKNOWN)
    is_other = is_placed and bool(best and best.meaning.intent not in _OF_THE_ARCHIVE)
    for fallback in () if parts else FALLBACKS:
        if call := fallback(ctx, Unmatched(said.text, core, asks, is_other)):
            executor.attempt(ctx, call)
            return None
    learning.note_guess(ctx)
    found = guessing.guesses(ctx, said, ranking)
    leader = found[0] if found and best and found[0].meaning is best.meaning else None
    if to_run := parts or ([leader] if leader and leader.is_safe else []):
        for each in to_run:
            guessing.act_on(ctx, each)
        if ctx.reply.tried:
            return None
    if leader and leader.doubt is Doubt.DENIED:
        return _not_yet(ctx, core) if leader.meaning.is_claim else "left"
    if leader and leader.is_likely:
        return _confirm(ctx, leader, found[1:], core)
    # "I can't look things up" is no answer to someone who is stating a fact.
    unfit = ("", UNKNOWN, *["cannot_know"] * bool(not asks and _STATES.match(core)))
    if best and best.meaning.talk not in unfit and best.own_chance >= SMALL_TALK:
        return _small_talk(ctx, best, core)
    # A report that is asked about, imagined or someone else's is not even offered.
    near = [each for each in found if not (each.doubt and each.meaning.is_claim)]
    ctx.offer(*_distinct([*([] if asks else suggestions(ctx, core)), *_choices(ctx, near)]))
    if asks:
        return UNKNOWN_QUESTION
    return UNSURE if any(choice.affirms for choice in ctx.reply.choices) else UNKNOWN


def is_telling(occasion: str | None, text: str) -> bool:
    """Whether the person has told of something, which a search should find."""
    # A real "leave it" is short. A longer one may be a story with a "don't" in it.
    return occasion in _TELLING or (occasion == "left" and len(text.split()) > _LONGEST_NO)


def suggestions(ctx: Context, text: str) -> list[Choice]:
    offered = [choice for suggest in SUGGESTERS if (choice := suggest(ctx, text))]
    return sorted(offered, key=lambda choice: not choice.affirms)


def _confirm(ctx: Context, leader: Guess, rivals: list[Guess], core: str) -> str | None:
    others = [*_choices(ctx, rivals), *(Choice(c.label, c.call) for c in suggestions(ctx, core))]
    try:
        choices = _distinct([*guessing.choices_for(ctx, leader, affirms=True), *others])
        ctx.offer(*choices, Choice("No"), prompt="Is this what you meant?")
    except Refusal as refusal:
        ctx.say(str(refusal))
        ctx.offer(*_distinct(others))
    guessing.take_for(ctx, leader)
    return "in_doubt" if ctx.reply.prompt else None


def _choices(ctx: Context, found: list[Guess]) -> list[Choice]:
    choices = []
    for each in found:
        with suppress(Refusal):
            choices += guessing.choices_for(ctx, each, affirms=False)
    return choices


def _distinct(choices: list[Choice]) -> list[Choice]:
    """One for each operation, and few enough to take in at a glance."""
    first = {choice.call and choice.call.op: choice for choice in reversed(choices)}
    return [choice for choice in choices if choice in first.values()][:3]


def _not_yet(ctx: Context, core: str) -> str:
    """If what they haven't done stands ticked off, putting that right must be one tap away."""
    ctx.offer(*(choice for choice in suggestions(ctx, core) if choice.affirms))
    return "not_yet"


def _small_talk(ctx: Context, best: Likely, core: str) -> str:
    if best.meaning.talk == "not_yet":
        return _not_yet(ctx, core)
    if offered := meanings().get(best.meaning.offers):
        ctx.offer(Choice(offered.label, Call(offered.call, {offered.slot: core}), affirms=True))
    elif best.own_chance < SURE and not answers.is_question(core, core):
        # It may yet be a job to do, which must be one tap from being held.
        ctx.offer(*(choice for choice in suggestions(ctx, core) if choice.affirms))
    return best.meaning.talk
