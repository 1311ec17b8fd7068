"""Recognises a message as the answer to what Pattern last offered or asked."""

from datetime import timedelta

from agents.offline.matching import Tier
from agents.offline.requests import Reading
from agents.offline.utterance import Utterance
from tools.calls import Choice, Question
from tools.context import Context
from tools.refs import place_named
from tools.slots import SLOT_TYPES
from tools.words import gist, words

# An answer can come after a night's sleep. Later than that, "5pm" is about something else.
OPEN_FOR = timedelta(hours=18)

_YES = frozenset(
    [
        "yes",
        "yeah",
        "yep",
        "yup",
        "ya",
        "y",
        "yea",
        "sure",
        "ok",
        "okay",
        "k",
        "correct",
        "right",
        "👍",
    ]
)
_YES_PHRASES = (["do", "it"], ["go", "ahead"], ["go", "on"], ["please", "do"], ["that", "one"])
_NO = frozenset(["no", "nope", "nah", "n", "nvm", "nevermind", "neither", "none", "cancel"])
_NO_PHRASES = (["never", "mind"], ["forget", "it"], ["leave", "it"], ["dont", "bother"])
_ASKS = frozenset(["did", "do", "have", "had", "can", "could", "when", "was"])
_NOT_YET = frozenset(["will", "ill", "should", "would", "id", "if", "about"])
_COURTESY = frozenset(
    ["please", "pls", "thanks", "thank", "you", "oh", "actually", "um", "ugh", "lol"]
)


def _plain(said: Utterance) -> list[str]:
    return [word for word in said.words if word not in _COURTESY]


def is_yes(said: Utterance) -> bool:
    rest = [word for word in _plain(said) if word not in _YES]
    return bool(said.words) and (rest in _YES_PHRASES or (not rest and bool(_plain(said))))


def is_no(said: Utterance) -> bool:
    rest = [word for word in _plain(said) if word not in _NO]
    return rest in _NO_PHRASES or (not rest and bool(_plain(said)))


def chosen(ctx: Context, said: Utterance) -> Choice | None:
    """The quick answer picked by its number, its label or a plain "yes"."""
    choices = ctx.floor.choices
    place = place_named(said.words, len(choices))
    if ctx.floor.unprompted and all(ref.kind != "nudge" for ref in ctx.floor.focus):
        # Words such as "done" are read as words, since several reminders may be on the screen.
        return choices[place] if place is not None and said.words[0].isdigit() else None
    if place is not None:
        return choices[place]
    if is_yes(said):
        return next((choice for choice in choices if choice.affirms), None)
    named = [choice for choice in choices if words(choice.label) == said.words]
    if not named and (meaning := gist(said.core())):
        named = [c for c in choices if meaning <= gist(c.label) and not _only_wonders(said, c)]
    return named[0] if len(named) == 1 else None


def _only_wonders(said: Utterance, choice: Choice) -> bool:
    """ "Did I take it?" and "I'll take it" share their one word with "Taken", and don't pick it."""
    core = words(said.core())
    asks = said.text.rstrip().endswith("?") or (core[1:2] == ["i"] and core[0] in _ASKS)
    return asks or not _NOT_YET.isdisjoint(set(core) - set(words(choice.label)))


def open_questions(ctx: Context) -> list[Question]:
    return [q for q in ctx.floor.questions if ctx.now - q.asked_at <= OPEN_FOR]


def fitting_answer(ctx: Context, said: Utterance, question: Question) -> str | None:
    """The words that fill the question's slot, if the message is no more than that."""
    # Once they have moved on to setting something else, a bare time corrects that instead.
    if question.expects is None or (ctx.floor.changed and ctx.floor.fresh("reminder", ctx.now)):
        return None
    fits = SLOT_TYPES[question.expects]
    return next((text for text in (said.text.strip(), said.core()) if fits(ctx, text)), None)


def loose_answer(ctx: Context, said: Utterance, question: Question, reading: Reading) -> str | None:
    """An answer among other words, straight after the question."""
    if question.passed_over:
        return None
    if question.expects is None:
        # "What shall I remember?" takes any words, short of a plain request for something else.
        unsure = any(f.fit.tier < Tier.PLAIN or f.fit.phrase.is_claim for f in reading.calls)
        return said.text.strip() if reading.leftovers or unsure else None
    clauses = [] if reading.calls else reading.leftovers
    return next(filter(None, (fitting_answer(ctx, Utterance(c), question) for c in clauses)), None)
