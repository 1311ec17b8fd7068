"""Answers a crisis before anything else sees the message, and sets what follows from one."""

import re
from datetime import timedelta

from agents.safety import Concern, assess, crisis_line, respond
from agents.safety.likeness import resembles_a_crisis
from tools.calls import Choice
from tools.context import Context
from tools.person.operations import THEIR_PLAN
from tools.words import words

# Long enough to be left in peace, short enough that a routine isn't lost.
REST = timedelta(days=1)

_NO = frozenset({"no", "nope", "nah", "2", "n"})
_YES = frozenset(
    ["yes", "yeah", "yep", "yea", "y", "1", "maybe", "sometimes", "kinda", "idk", "dunno", "unsure"]
)
_YES_PHRASES = (
    "i am",
    "i think so",
    "a bit",
    "a little",
    "kind of",
    "sort of",
    "not sure",
    "i dont know",
)
_ALL_RIGHT = frozenset(f"im {how}" for how in "fine ok okay alright good safe not".split())
# A safety plan names the very feelings that the check looks for. The colon tells the plan
# itself from "my safety plan isn't working and I want to die".
_STORES_A_PLAN = re.compile(
    r"^\W*(?:[\w'’]+\s+){0,5}(?:safety|crisis)\s+plan(?:\s+(?:is|to|as))?"
    r"\s*(?::|\n|\s[-–—]\s|\s(?=(?:if|when)\s+i\b))",
    re.IGNORECASE,
)
_ASKS_FOR_THE_LINE = re.compile(r"\b(?:crisis\s+(?:line|number|hotline)|helpline)\b", re.IGNORECASE)


def screen(ctx: Context, text: str) -> str | None:
    """The text that may be handled as usual, or None if the reply is already complete."""
    held, ctx.floor.held = ctx.floor.held, None
    concern = assess(text)
    ctx.scrubs = held is not None or concern is not None
    if held is not None and concern in (None, Concern.UNSURE):
        said = words(text)
        if " ".join(said).startswith(_YES_PHRASES) or _YES.intersection(said[:1]):
            concern = Concern.SUICIDE
        elif concern is None and (_NO.intersection(said[:1]) or " ".join(said[:2]) in _ALL_RIGHT):
            ctx.say("I'm glad, and thank you for telling me.")
            ctx.person.resting_until, ctx.floor.choices = None, []
            return held
        elif concern is None:
            ctx.footnote("I haven't kept or acted on your message before this one.")
    if _is_a_plan(ctx, text, concern):
        ctx.reply.private = True
        ctx.footnote(crisis_line(ctx.country))
        return text
    if concern is None and resembles_a_crisis(ctx, text):
        concern, ctx.scrubs = Concern.UNSURE, True
    if concern is not None:
        _respond(ctx, concern, text)
        return None
    if _ASKS_FOR_THE_LINE.search(text) and "remind" not in text.lower():
        ctx.say(crisis_line(ctx.country))
        return None
    # However it is worded, it may hold some of the plan.
    ctx.reply.private |= bool(THEIR_PLAN.search(text))
    return text


def _is_a_plan(ctx: Context, text: str, concern: Concern | None) -> bool:
    if concern in (Concern.ATTEMPT, Concern.OVERDOSE):
        return False
    asked_for = any(q.call.op == "safety_plan.set" for q in ctx.floor.questions[:1])
    foresees = not {"if", "when"}.isdisjoint(words(text))
    return bool(_STORES_A_PLAN.match(text)) or (asked_for and (concern is None or foresees))


def _respond(ctx: Context, concern: Concern, text: str) -> None:
    assert ctx.turn is not None
    if concern is Concern.UNSURE and ctx.person.is_resting(ctx.now):
        # So soon after a crisis, there is no benefit of the doubt to give.
        concern = Concern.SUICIDE
    ctx.say(respond(concern, ctx.country, ctx.person.safety_plan))
    if concern is Concern.UNSURE:
        ctx.floor.held = text
        ctx.offer(Choice("Yes"), Choice("No"))
    ctx.reply.intents, ctx.reply.private, ctx.turn.barrier = ["crisis"], True, True
    ctx.person.resting_until = ctx.now + REST
    ctx.floor.choices, ctx.floor.questions = [], []
    ctx.floor.turn_to([], ctx.now)
