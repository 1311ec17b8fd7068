"""A message that begins with a group's name, as in "@planning my afternoon"."""

import re
from dataclasses import dataclass

from agents.offline import requests
from agents.offline import turn as offline
from agents.offline.utterance import Utterance
from tools.calls import Call
from tools.context import Context
from tools.groups import roster
from tools.groups.council import Group
from tools.groups.settings import PLANNING, WHAT_NOW
from tools.operation import OPERATIONS

_ADDRESS = re.compile(
    r"\s*(?:(?:hey|hi|ok)\s+)?@(what now|[^\W\d_][\w-]*)[,:?]?(?:\s+|$)", re.IGNORECASE
)
# Matters of judgement, which a group can weigh. Any other request has one right outcome.
_WEIGHED = frozenset(["task.next", "plan.day", "task.breakdown", "estimate.ask"])


@dataclass(frozen=True)
class ToGroup:
    group: Group
    text: str


def addressed(ctx: Context, text: str, *, forgiving: bool) -> ToGroup | None:
    """If `forgiving`, the name may have a typo."""
    found = _ADDRESS.match(text)
    if found is None or found[1].lower() in ctx.council.agents(ctx):
        return None
    group = roster.find(ctx, found[1], forgiving=forgiving)
    return ToGroup(group, text[found.end() :].strip()) if group else None


def respond(ctx: Context, message: ToGroup) -> str | None:
    """As `offline.respond`. The group weighs a question; its lead carries out a plain request."""
    group, text = message.group, message.text
    ops = requested(ctx, text)
    own = {PLANNING: "plan.day", WHAT_NOW: "task.next"}.get(group.name)
    is_a_vote = group.pattern == "voting" and " or " in text.lower() and not would_write(ops)
    if _is_small_talk(ctx, text) or (not is_a_vote and (own in ops or ops - _WEIGHED)):
        ctx.reply.speaker = group.lead
        return offline.respond(ctx, text)
    offline.carry_out(ctx, Call("group.ask", {"group": group.name, "question": text}))
    return None


def requested(ctx: Context, text: str) -> set[str]:
    """The operations that the phrases find in a text."""
    return {found.fit.phrase.call for found in requests.read(ctx, Utterance(text)).calls}


def _is_small_talk(ctx: Context, text: str) -> bool:
    reading = requests.read(ctx, Utterance(text))
    return bool(reading.requests) and not reading.calls and not reading.leftovers


def would_write(ops: set[str]) -> bool:
    return any(OPERATIONS[op].writes for op in ops - _WEIGHED)
