"""Recognises a message as the answer to what Pattern last offered or asked."""

import re
from datetime import timedelta

from agents.offline.matching import Tier
from agents.offline.requests import Reading
from agents.offline.utterance import Utterance
from tools.calls import Choice, Question
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.refs import place_named
from tools.slots import SLOT_TYPES
from tools.words import gist, stem, words

# An answer can come after a night's sleep. Later than that, "5pm" is about something else.
OPEN_FOR = timedelta(hours=18)

_NODS = frozenset("sure ok okay k right 👍".split())
_YES = _NODS | frozenset("yes yeah yep yup ya y yea correct".split())
_YES_PHRASES = (["do", "it"], ["go", "ahead"], ["go", "on"], ["please", "do"], ["that", "one"])
_NO = frozenset(["no", "nope", "nah", "n", "nvm", "nevermind", "neither", "none", "cancel"])
_NO_PHRASES = frozenset(
    "never mind, forget it, leave it, dont bother, dont, i didnt, i havent, i did not".split(", ")
)
_COURTESY = frozenset(
    ["please", "pls", "thanks", "thank", "you", "oh", "actually", "um", "ugh", "lol"]
)
_AROUND_A_NAME = frozenset("the a my one thing that it its was i meant mean".split())
# An answer to one of these takes the place of what was kept.
_REWRITES_A_NOTE = frozenset(["recall.amend", "recall.correct"])
_OVERWRITES = _REWRITES_A_NOTE | {"routine.set", "safety_plan.set"}

_OPENS_A_QUESTION = re.compile(
    r"(?:what|where|when|who|how)s?|why|which|is|are|do|does|did|can|could|should|will|would|have|am"
    r"|wo|wann|donde|ou|quand|onde|waar|где|когда|сколько"
)
# Chinese, Japanese and Korean ask with a word inside the sentence, and often with no mark.
_MARKS_A_QUESTION = re.compile(
    r"[?？؟]\s*$|^\s*¿|哪(?!怕)|(?<![没沒])什[么麼]|多少|[几幾][点點号號]|怎[么麼]|[谁誰]"
    r"|[吗嗎呢]\W*$|どこ|いつ(?!も)|[でま]すか\W*$|어디|언제"
)


def is_question(text: str, core: str) -> bool:
    """`core` is the text without the fillers around it."""
    opening = "".join(words(core)[:1])
    return bool(_MARKS_A_QUESTION.search(text) or _OPENS_A_QUESTION.fullmatch(opening))


def _plain(said: Utterance) -> list[str]:
    return [word for word in said.words if word not in _COURTESY]


def is_yes(said: Utterance) -> bool:
    rest = [word for word in _plain(said) if word not in _YES]
    return bool(said.words) and (rest in _YES_PHRASES or (not rest and bool(_plain(said))))


def is_no(said: Utterance) -> bool:
    plain = [word for word in _plain(said) if word not in ("wait", "sorry", "oops")]
    rest = [word for word in plain if word not in _NO]
    return " ".join(rest) in _NO_PHRASES or (not rest and bool(plain))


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
        is_a_nod = _NODS.issuperset(_plain(said))
        return next((c for c in choices if c.affirms and not (is_a_nod and c.attests)), None)
    label = ["no"] if is_no(said) and any(c.label == "No" for c in choices) else said.words
    named = [choice for choice in choices if words(choice.label) == label]
    if not named and (meaning := gist(said.core())):
        named = [c for c in choices if meaning <= gist(c.label) and _says_no_more(said, c)]
    return named[0] if len(named) == 1 else None


def _says_no_more(said: Utterance, choice: Choice) -> bool:
    """ "The dentist one" picks a choice. "Did I take it?" and "I'm out of it" only share a word."""
    label = {stem(word) for word in words(choice.label)}
    rest = {word for word in words(said.core()) if stem(word) not in label}
    return rest <= _AROUND_A_NAME and not said.text.rstrip().endswith("?")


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
    if question.call.op in _OVERWRITES and _is_something_else(ctx, said, question, reading):
        return None
    if question.expects is None:
        # "What shall I remember?" takes any words, short of a plain request for something else.
        unsure = any(f.fit.tier < Tier.PLAIN or f.fit.phrase.is_claim for f in reading.calls)
        return said.text.strip() if reading.leftovers or unsure else None
    clauses = [] if reading.calls else reading.leftovers
    return next(filter(None, (fitting_answer(ctx, Utterance(c), question) for c in clauses)), None)


def _is_something_else(ctx: Context, said: Utterance, question: Question, reading: Reading) -> bool:
    """A question, small talk or a request must never be written over what was kept."""
    if question.call.op == "safety_plan.set":
        # A plan may read like any of them, and must not end up on a list or in the history.
        return len(said.words) < 8 and said.text.rstrip().endswith("?")
    if question.call.op not in _REWRITES_A_NOTE:
        # Steps read like requests, and may open as a question does: "have breakfast, do teeth".
        is_a_list = len(said.pauses) > 1
        return not is_a_list and (_asks_for_more(reading) or is_question(said.text, said.core()))
    is_late = ctx.now - question.asked_at > FRESH_FOR
    return is_late or _asks_for_more(reading) or is_question(said.text, said.core())


def _asks_for_more(reading: Reading) -> bool:
    return any(found.fit.tier >= Tier.IMPLIED for found in reading.calls)
