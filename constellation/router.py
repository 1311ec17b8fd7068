"""Decides which of the agents answers, and gives them their words."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from agents.personas import HOST, Persona, cast, owner_of, voice_of
from tools.context import Context
from tools.reply import series
from tools.when.wording import own_clock
from tools.words import words

# "@flux …", or "flux, …". Without the "@" it takes the comma: "archive the taxes" is a request.
_ADDRESS = re.compile(r"\s*(?:(?:hey|hi|ok)\s+)?(?:@(\w+)[,:]?|(\w+)[,:])(?:\s+|$)", re.IGNORECASE)
# "Tell Flux to remind me at 3".
_RELAYED = re.compile(r"\s*(?:tell|ask)\s+@?(\w+)[,:]?\s+(?:(?:to|that)\s+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Addressed:
    text: str
    agent: Persona | None = None
    # It was addressed to a name that no agent has.
    to_stranger: bool = False


def address(ctx: Context, text: str) -> Addressed:
    agents = cast(ctx.preferences)
    if (relayed := _RELAYED.match(text)) and relayed[1].lower() in agents:
        return Addressed(text[relayed.end() :], agents[relayed[1].lower()])
    found = _ADDRESS.match(text)
    if found is None:
        return Addressed(text)
    rest = text[found.end() :]
    if found[2]:
        agent = agents.get(found[2].lower())
        return Addressed(rest, agent) if agent else Addressed(text)
    # "@5pm remind me" names a time.
    if not found[1].isalpha():
        return Addressed(text)
    near = get_close_matches(found[1].lower(), agents, n=1, cutoff=0.7)
    return Addressed(rest, agents[near[0]]) if near else Addressed(rest, to_stranger=True)


def named(ctx: Context, name: str | None) -> Persona | None:
    return cast(ctx.preferences).get(name or "")


def route(ctx: Context, message: Addressed, tried: list[str]) -> Persona:
    """The agent addressed; else the one whose operation ran; else the one whose topic it is."""
    if message.agent:
        return message.agent
    if tried:
        return owner_of(tried[0])
    said, agents = words(message.text), cast(ctx.preferences)
    keenest = max(agents.values(), key=lambda agent: len(agent.topics.intersection(said)))
    return keenest if keenest.topics.intersection(said) else agents[HOST]


def line(ctx: Context, agent: Persona, occasion: str) -> str:
    frame = ctx.frame
    names = series([f"@{name}" for name in cast(ctx.preferences)])
    wording = ctx.vary(*voice_of(ctx.preferences, agent).wordings(occasion))
    return wording.format(zone=frame.zone.key, clock=own_clock(frame), names=names)
