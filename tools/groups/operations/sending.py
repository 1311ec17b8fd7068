"""`send_message`."""

from dataclasses import dataclass
from typing import Literal

from memory.messages import PERSON
from tools import targets
from tools.calls import Call, Choice
from tools.context import Context
from tools.groups import post, roster
from tools.groups.tables import Addressee
from tools.operation import Refusal, operation
from tools.reply import quote, series

# What one Discord message holds.
LONGEST = 2000

_PROPOSED = "That will go out if there's a good moment for it within a day."


@dataclass(frozen=True)
class Sent:
    to: str
    # "proposed": the attention policy has yet to let it through, and may not.
    state: Literal["queued", "proposed"]


@operation("send_message", writes=True, tool="messages")
def send_message(ctx: Context, to: str, text: str) -> Sent:
    """Send a message to "person", an agent, a group or a channel. An answer comes later."""
    text = text.strip()
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"A message takes from 1 to {LONGEST:,} characters, so nothing was sent.")
    kind, name = _addressee(ctx, to)
    if kind != "person" and ctx.actor not in (PERSON, *ctx.council.agents(ctx)):
        # An agent would answer with tools and memories that the program wasn't given.
        raise Refusal("Another program can write only to the person, so nothing was sent.")
    if name == ctx.actor:
        raise Refusal("That message is addressed to its own sender, so it wasn't sent.")
    if kind == "person" and ctx.actor != PERSON:
        if objection := ctx.council.objection(text):
            raise Refusal(f"That wasn't sent, since {objection}.")
        if targets.is_shared(name):
            send = Call("send_message", {"to": name, "text": text})
            raise Refusal(
                f"Others can read {name}. Shall I post this there?\n{text}",
                Choice("Post it", send, affirms=True),
                Choice("No"),
            )
    after = post.cause(ctx)
    is_proposed = post.send(ctx, ctx.actor, kind, name, text, after).state == "proposed"
    # How agents pass a thing along among themselves is no news to the person.
    if not after.hops:
        ctx.say(_PROPOSED if is_proposed else f"I'm sending that to {_called(kind, name)}.")
    return Sent(name or PERSON, "proposed" if is_proposed else "queued")


def _called(kind: Addressee, name: str) -> str:
    if kind == "person":
        return targets.called(name) if name else "you"
    return name.title() if kind == "agent" else f"@{name}"


def _addressee(ctx: Context, to: str) -> tuple[Addressee, str]:
    """It may say which kind it means, as in "group:planning"."""
    kind, _, name = (part.strip(" @") for part in to.lower().rpartition(":"))
    if name in post.NAMES_FOR_THE_PERSON or kind in post.NAMES_FOR_THE_PERSON:
        return "person", ""
    if kind in ("", "agent") and name in ctx.council.agents(ctx):
        return "agent", name
    if kind in ("", "group") and not name.startswith("#") and (group := roster.find(ctx, name)):
        return "group", group.name
    if kind == "channel" or name.lstrip("#") in (x.lstrip("#") for x in targets.known(ctx)):
        return "person", targets.named(ctx, name) or ""
    known = [PERSON, *ctx.council.agents(ctx), *roster.everyone(ctx), *targets.known(ctx)]
    raise Refusal(f"I can't send to {quote(to)}, so nothing was sent. There's {series(known)}.")
