"""Ends a turn that a model had a hand in, so that the reply says what is true."""

import re

from agents.model import gate
from agents.model.draft import Draft
from agents.offline import turn as offline
from agents.offline.answers import is_question
from tools import executor
from tools.calls import Call
from tools.context import Context
from tools.reminders.medication import names_in
from tools.reply import Reply, quote, series
from tools.slots import SUGGESTERS

_TOLD = "model trouble"
_NUMBERED = re.compile(r"^[^\w\n]*1[.)] ", re.MULTILINE)


def conclude(ctx: Context, draft: Draft, text: str) -> bool:
    """Finish what a model began. True if the message only told of something."""
    reply = ctx.reply
    has_asked = bool(reply.prompt or reply.questions)
    if draft.stage == "cut off":
        ctx.say(f"I was cut off there, so that is all I did about {quote(text)}.")
        ctx.say("If anything is missing, tell me that part again.")
    elif not (has_asked or draft.has_acted) and gate.was_passed_over(ctx, text, draft.wrote):
        ctx.floor.asked_by = None
        offline.respond(ctx, text)
        return False
    else:
        _put_right(ctx, draft, text)
    asks = _asks(reply) and not reply.choices and not has_asked
    ctx.floor.asked_by = draft.agent if asks else None
    if not reply.shown:
        # The talk has moved on, so a bare "4pm" no longer corrects the last reminder.
        ctx.floor.turn_to([], ctx.now)
        if _NUMBERED.search(reply.render()[0]):
            # A "2" would now mean the model's list, which only the model can read.
            ctx.floor.listed = []
    ctx.floor.questions = [q for q in ctx.floor.questions if q.call.op not in reply.tried]
    offline.carry_out(ctx, None)
    return draft.stage == "cut off" or not (reply.tried or is_question(text, text))


def _put_right(ctx: Context, draft: Draft, text: str) -> None:
    """Say what stands in place of the sentences that the claims check took out."""
    reply = ctx.reply
    has_the_record = any(op.startswith(("care.", "meds.")) for op in reply.tried)
    which = series(names_in(text))
    if draft.spoke_of_doses == "meds.advice" and "meds.advice" not in reply.tried:
        executor.attempt(ctx, Call("meds.advice", {"which": which}))
    elif draft.spoke_of_doses and not has_the_record and not draft.wrote:
        executor.attempt(ctx, Call("care.ask", {"need": "dose", "which": which}))
    if reply.prompt or reply.questions:
        return
    if draft.claimed_falsely and draft.wrote:
        ctx.say("That is all that I've done.")
    elif draft.claimed_falsely:
        ctx.say("I haven't set or changed anything. If you'd like me to, tell me what and when.")
    elif not reply.lines:
        ctx.say("Done." if draft.wrote else "I've kept your words, and changed nothing.")
    elif not reply.tried:
        _offer_what_was_left(ctx, text)


def _offer_what_was_left(ctx: Context, text: str) -> None:
    """No check knows every way to promise. So where one may have been wanted, say there is none."""
    offered = (suggest(ctx, text) for suggest in SUGGESTERS)
    likely = [choice for choice in offered if choice and choice.affirms]
    if likely and not is_question(text, text):
        ctx.footnote("Nothing is set yet.")
        if not _asks(ctx.reply):
            ctx.offer(*likely)


def _asks(reply: Reply) -> bool:
    return any("?" in line.text for line in reply.lines[-3:])


def wind_up(ctx: Context, draft: Draft) -> None:
    """For every turn. Trouble is told of once, until a model has answered again."""
    if draft.stage == "open":
        ctx.floor.asked_by = None
    if draft.was_reached and not draft.trouble and _TOLD in ctx.floor.told:
        ctx.floor.told.remove(_TOLD)
    if draft.trouble and not draft.is_hurried and ctx.floor.first_time(_TOLD):
        ctx.footnote(
            f"Conversation is limited for now: {draft.trouble}. "
            "Reminders, tasks, meds and notes all still work."
        )
