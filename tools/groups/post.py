"""Takes a message in for sending, within the limits that stop agents from talking for ever."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select

from memory import inbox
from memory.messages import PERSON
from memory.outbox import Letter
from tools import floor
from tools.attention.state import presence
from tools.calls import Choice
from tools.context import Context
from tools.groups import roster
from tools.groups.settings import MOST_MEMBERS
from tools.groups.tables import Addressee, Dispatch
from tools.operation import Refusal

NAMES_FOR_THE_PERSON = (PERSON, "user", "me", "you", "human")

# A question, a second agent's help with it, and the answer. Past that, the point has been lost.
MOST_HOPS = 3
# The agents' turns that may follow from one turn: the largest group, and one more.
TURN_BUDGET = MOST_MEMBERS + 1
# Several days of the nudge budget, so more than this could never go out.
MOST_PROPOSED = 10
# A message that the policy has held for this long is about a day that is over.
KEEPS_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Cause:
    """What a new message follows from."""

    chain: int
    hops: int
    is_prompted: bool

    @classmethod
    def of(cls, post: Dispatch) -> "Cause":
        return cls(post.chain, post.hop, post.is_prompted)


def cause(ctx: Context) -> Cause:
    """The message that the acting agent is reading, or else this turn."""
    assert ctx.turn is not None
    reading = select(Dispatch).filter_by(state="reading", kind="agent", to=ctx.actor)
    if post := ctx.session.scalar(reading.limit(1)):
        return Cause.of(post)
    is_answering = ctx.actor in ctx.council.agents(ctx) and bool(inbox.unhandled(ctx.session))
    return Cause(ctx.turn.id, 0, ctx.actor == PERSON or is_answering)


def send(
    ctx: Context,
    sender: str,
    kind: Addressee,
    to: str,
    text: str,
    after: Cause,
    *,
    is_answer: bool = False,
) -> Dispatch:
    """Store a message for the job, the outbox or the attention policy, or raise `Refusal`."""
    post = Dispatch(at=ctx.now, sender=sender, kind=kind, to=to, text=text, is_answer=is_answer)
    post.chain, post.hop, post.is_prompted = after.chain, after.hops + 1, after.is_prompted
    earlier = ctx.session.scalars(select(Dispatch).filter_by(chain=after.chain)).all()
    for each in earlier:
        # A model may repeat a call.
        if (each.sender, each.kind, each.to, each.text) == (sender, kind, to, text):
            return each
    if kind != "person":
        post.state = "waiting"
        post.turns = len(roster.named(ctx, to).members) if kind == "group" else 1
        if post.hop > MOST_HOPS:
            raise Refusal(f"That wasn't sent: it has been passed on {MOST_HOPS} times already.")
        if post.turns + sum(each.turns for each in earlier) > TURN_BUDGET:
            raise Refusal(f"That wasn't sent: one request gets {TURN_BUDGET} turns in all.")
    elif sender == PERSON or (after.is_prompted and all(x.kind != "person" for x in earlier)):
        post.state = "done"
        deliver(ctx, sender, text, target=to or None)
    else:
        _propose(ctx, post)
    return ctx.save(post)


def deliver(
    ctx: Context, sender: str, text: str, target: str | None = None, choices: Sequence[Choice] = ()
) -> None:
    """Straight into the outbox, for what the person set off."""
    letter = Letter(kind="nudge", agent=voice_of(ctx, sender), text=text, target=target)
    letter.choices = floor.choices_to_json(list(choices))
    letter.due_at = letter.send_at = ctx.now
    ctx.save(letter)


def _propose(ctx: Context, post: Dispatch) -> None:
    waiting = select(func.count()).where(
        Dispatch.state == "proposed", Dispatch.at > ctx.now - KEEPS_FOR
    )
    if (ctx.session.scalar(waiting) or 0) >= MOST_PROPOSED:
        raise Refusal(f"That wasn't sent: {MOST_PROPOSED} messages are waiting for a good moment.")
    post.state = "proposed"
    presence(ctx).sleeptime_at = ctx.now


def voice_of(ctx: Context, sender: str) -> str:
    return sender if sender in ctx.council.agents(ctx) else "pattern"
