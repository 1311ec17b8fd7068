"""Decides whether a message needs a model. One that the phrases settle never waits for one."""

import re

from agents.model import doses
from agents.offline import answers, learning, requests
from agents.offline.matching import Tier
from agents.offline.requests import Found
from agents.offline.utterance import Utterance
from tools.calls import Call
from tools.context import Context
from tools.meds.names import mentions_medicine
from tools.operation import OPERATIONS
from tools.words import gist

# Words that are to be erased, a safety plan and the person's code are never sent out.
_PRIVATE = ("code.", "erase.", "held", "safety_plan.")
_QUOTED = re.compile(r"""(?<!\w)['"“‘].{8,2000}?['"”’](?!\w)""", re.DOTALL)


def likely_operations(ctx: Context, text: str) -> list[str] | None:
    """None if no model is needed. Otherwise what the message may be about, to choose an agent."""
    said = Utterance(text)
    if answers.chosen(ctx, said) or learning.known_calls(ctx, said):
        return None
    reading, ctx.lead_up = requests.read(ctx, said), ""
    for question in answers.open_questions(ctx)[:1]:
        if (
            (answers.is_no(said) and not question.passed_over)
            or answers.fitting_answer(ctx, said, question)
            or answers.loose_answer(ctx, said, question, reading)
        ):
            return None
    if any(map(_is_for_the_rows_alone, reading.calls)):
        return None
    is_whole = bool(reading.requests) and not any(map(gist, reading.leftovers))
    if reading.calls:
        if is_whole and all(f.fit.tier >= Tier.IMPLIED and not f.doubted for f in reading.calls):
            return None
    elif is_whole and not any(found.fit.free_words for found in reading.requests):
        # Small talk, unless this "yes" answers what a model has asked.
        return [] if ctx.floor.asked_by and not ctx.floor.unprompted else None
    likely = [found.fit.phrase.call for found in reading.calls]
    return likely or ["care.ask"] * mentions_medicine(text)


def _is_for_the_rows_alone(found: Found) -> bool:
    phrase = found.fit.phrase
    is_of_doses = doses.concerns_them(Call(phrase.call, phrase.args))
    return phrase.call.startswith(_PRIVATE) or (is_of_doses and not OPERATIONS[phrase.call].writes)


def was_passed_over(ctx: Context, text: str, wrote: list[str]) -> bool:
    """Whether a model did nothing about a plain request, which must work as well as without it."""
    # A model may have seen rightly that quoted words are someone else's.
    reading, ctx.lead_up = requests.read(ctx, Utterance(_QUOTED.sub("that", text))), ""
    plain = [f.fit.phrase.call for f in reading.calls if f.fit.tier is Tier.PLAIN and not f.doubted]
    is_begun = any(found.fit.phrase.call in wrote for found in reading.calls)
    return not is_begun and any(OPERATIONS[op].writes for op in plain)
