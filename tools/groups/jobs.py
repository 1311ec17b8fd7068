"""Works off the messages to agents and groups, and the nudges that wait for a second opinion.

A message is marked before a model sees it. If the work is then cut off, no model sees it again,
so an agent never acts on one message twice.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import func, select, update

from memory.messages import PERSON
from memory.outbox import Letter
from tools import signals
from tools.attention import ledger
from tools.attention.nudge import TOPICS
from tools.calls import Ref
from tools.context import Context
from tools.groups import post, roster
from tools.groups.council import Remark
from tools.groups.post import Cause
from tools.groups.tables import Dispatch
from tools.jobs import JOBS, Job
from tools.operation import Refusal
from tools.reply import quote
from tools.workshop import Consulted, Errand, Workshop

# A look-up, a change, one second try, and the answer.
REQUESTS_A_MESSAGE = 4

_OPEN = Dispatch.state.in_(("waiting", "reading"))


@dataclass(frozen=True)
class Taken:
    id: int
    may_ask_model: bool
    # Set if an agent is to read it with a model.
    errand: Errand | None


def next_due(ctx: Context) -> datetime | None:
    at = ctx.session.scalar(select(func.min(Dispatch.at)).where(_OPEN))
    return at and min(at, ctx.now)


async def work(workshop: Workshop) -> None:
    while taken := await workshop.run(_take):
        found = await workshop.consult(taken.errand) if taken.errand else None
        await workshop.run(partial(_finish, taken, found))


JOBS["posts"] = Job(next_due, work)


@signals.restored.listen
def _leave_be(ctx: Context, _until: datetime) -> None:
    """These were seen to after the copy was made."""
    ctx.session.execute(update(Dispatch).where(_OPEN).values(state="done"))


def _take(ctx: Context) -> Taken | None:
    # A nudge is about its moment, so it goes first.
    query = select(Dispatch).where(_OPEN).order_by(Dispatch.kind != "sleeptime", Dispatch.id)
    found = ctx.session.scalar(query.limit(1))
    if found is None:
        return None
    may_ask_model = found.state == "waiting" and ctx.preferences.has_model
    if found.state == "reading" and found.kind == "agent" and ctx.preferences.has_model:
        # The agent may have acted on it, so neither "done" nor "nothing is set" would be true.
        found.state = "done"
        text = f"I was cut off over {quote(found.text)}, so it may be only partly done."
        post.deliver(ctx, found.to, text)
        return _take(ctx)
    found.state = "reading"
    is_read = may_ask_model and found.kind == "agent" and found.to in ctx.council.agents(ctx)
    return Taken(found.id, may_ask_model, _errand(found) if is_read else None)


def _errand(sent: Dispatch) -> Errand:
    sender = "The person" if sent.sender == PERSON else sent.sender.title()
    instructions = (
        f"{sender} has answered your message. In a line or two, tell the person what came of it."
        if sent.is_answer
        else f"{sender} sent you this message. See to it, and answer in a line or two."
    )
    return Errand("messages", sent.to, instructions, sent.text, REQUESTS_A_MESSAGE)


def _finish(taken: Taken, consulted: Consulted | None, ctx: Context) -> None:
    found = ctx.session.get(Dispatch, taken.id)
    if found is None:
        # It has been erased meanwhile.
        return
    found.state, said = "done", consulted.text if consulted else None
    if consulted and consulted.done:
        # A change is always read back, whatever the policy would say, and that ends the chain.
        text = "\n".join(filter(None, [said, consulted.done]))
        post.deliver(ctx, found.to, text, choices=consulted.choices)
    elif found.kind == "sleeptime":
        _release(ctx, found, may_ask_model=taken.may_ask_model)
    elif not found.is_answer:
        _answer(ctx, found, said)
    elif found.is_prompted:
        # The person set this off, so the last word is theirs unless they have had one.
        told = select(Dispatch.id).filter_by(chain=found.chain, kind="person")
        if not ctx.session.scalar(told.limit(1)):
            _tell(ctx, found.to if said else found.sender, said or found.text, found)


def _answer(ctx: Context, asked: Dispatch, said: str | None) -> None:
    speaker = asked.to
    if asked.kind == "agent":
        said = said or ctx.council.view(ctx, asked.to, asked.text)
    elif group := roster.find(ctx, asked.to):
        answer = ctx.council.answer(ctx, group, asked.text)
        speaker, said = (answer.agent, answer.text) if answer else (group.lead, None)
    if asked.sender == PERSON:
        _tell(ctx, speaker, said or "I have your message, and nothing to go on for it.", asked)
    elif said:
        try:
            post.send(ctx, speaker, "agent", asked.sender, said, Cause.of(asked), is_answer=True)
        except Refusal:
            if asked.is_prompted:
                _tell(ctx, speaker, said, asked)


def _tell(ctx: Context, speaker: str, text: str, after: Dispatch) -> None:
    with suppress(Refusal):
        post.send(ctx, speaker, "person", "", text, Cause.of(after))


def _release(ctx: Context, held: Dispatch, *, may_ask_model: bool) -> None:
    """Send the nudge as the group words it, or give its place in the day's budget back."""
    letter = ctx.session.get(Letter, held.letter_id)
    if letter is None or letter.private or letter.subject is None:
        return
    decisions = ledger.sent_with(ctx, Ref.parse(letter.subject).id)
    text: str | None = letter.text
    if group := roster.find(ctx, held.to):
        may_hold = not any(TOPICS[each.topic].must_go for each in decisions)
        nudge = Remark(letter.agent, letter.text)
        text = ctx.council.review(ctx, group, nudge, may_hold=may_hold, may_ask_model=may_ask_model)
    if text is None:
        for decision in decisions:
            decision.sent_at, decision.held_because = None, ledger.JUDGED_NEEDLESS
    else:
        letter.text, letter.send_at = text, ctx.now
