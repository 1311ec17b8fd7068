"""Making, changing, listing and removing groups."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import ValidationError
from sqlalchemy import select

from tools.context import Context
from tools.groups import post, roster, settings
from tools.groups.council import Group
from tools.groups.settings import SHIPPED, Makeup, Pattern
from tools.groups.tables import OwnGroup
from tools.operation import Refusal, ask, operation
from tools.reply import count, quote, series
from tools.words import words

# Far more than anyone can keep apart, and the list still fits one message.
MOST_GROUPS = 20

_EVERYONE = frozenset(["everyone", "everybody", "all"])
_BETWEEN_NAMES = frozenset("and & then plus also with of you the six agents".split())


@dataclass(frozen=True)
class Listed:
    groups: list[Group]


@operation("group.list")
def list_groups(ctx: Context, group: str = "") -> Listed:
    """Name the groups, or one of them, with the members and how they work."""
    groups = [roster.named(ctx, group)] if group else list(roster.everyone(ctx).values())
    for each in groups:
        ctx.say(f"{'' if group else '• '}@{each.name}: {_described(each)}.")
    if not group:
        ctx.say("To make one: “make a voting group called crew with Flux, Anchor and Entropy”.")
    strangers = {
        member
        for name, makeup in roster.makeups(ctx).items()
        for member in makeup.members
        if member not in ctx.council.agents(ctx) and any(each.name == name for each in groups)
    }
    if strangers:
        ctx.say(f"I've left out {series(sorted(map(quote, strangers)))}: there's no such agent.")
    return Listed(groups)


@operation("group.make", writes=True)
def make(
    ctx: Context,
    name: str = "",
    members: str = "",
    pattern: str = "",
    quorum: int | None = None,
    every_hours: int | None = None,
) -> Group:
    """Make a group. `members` are agents' names: the first leads, and a pipeline runs in order."""
    unanswered = "No group was made."
    if not name.strip():
        ask("What shall the group be called?", slot="name", unanswered=unanswered)
    try:
        name = settings.name_of(name)
    except ValueError as error:
        raise _refused(error) from None
    if roster.find(ctx, name) or name in (*ctx.council.agents(ctx), *post.NAMES_FOR_THE_PERSON):
        raise Refusal(f"The name {quote(name)} is taken, so nothing has changed.")
    if len(roster.makeups(ctx)) >= MOST_GROUPS:
        raise Refusal(f"I can keep {MOST_GROUPS} groups. Remove one, and there's room.")
    if not members.strip():
        prompt = f"Who's in it? There's {_names(ctx.council.agents(ctx))}."
        ask(prompt, slot="members", unanswered=unanswered, expects="agent_names")
    parts = {"quorum": quorum, "every_hours": every_hours, "pattern": _pattern(pattern)}
    group = _store(ctx, name, members=agents_in(ctx, members), **parts)
    ctx.say(f"Made @{name}: {_described(group)}.\nTo ask it, begin a message with @{name}.")
    ctx.did(f"making the group {name}")
    return group


@operation("group.change", writes=True)
def change(
    ctx: Context,
    group: str,
    add: str = "",
    drop: str = "",
    lead: str = "",
    members: str = "",
    pattern: str = "",
    quorum: int | None = None,
    every_hours: int | None = None,
) -> Group:
    """Change who is in a group, who leads it, or how it works."""
    before = roster.named(ctx, group)
    old = roster.makeups(ctx)[before.name]
    leaving, leads = agents_in(ctx, drop), agents_in(ctx, lead)[:1]
    seats = [*(agents_in(ctx, members) or before.members), *agents_in(ctx, add)]
    seats = [each for each in dict.fromkeys(seats) if each not in (*leaving, *leads)]
    works_as = _pattern(pattern) or before.pattern
    seats = [*seats, *leads] if works_as == "pipeline" else [*leads, *seats]
    if quorum and works_as != "voting":
        raise Refusal(f"@{before.name} doesn't vote, so it has no quorum. Nothing has changed.")
    after = _store(
        ctx,
        before.name,
        members=seats,
        pattern=works_as,
        quorum=quorum if quorum is not None else old.quorum and min(old.quorum, len(seats)),
        every_hours=old.every_hours if every_hours is None else every_hours,
    )
    if after == before:
        raise Refusal(f"That's how @{after.name} already is: {_described(after)}.")
    ctx.say(f"Changed @{after.name}: {_described(after)}.")
    ctx.did(f"changing the group {after.name}")
    return after


@operation("group.remove", writes=True)
def remove(ctx: Context, group: str) -> Group:
    """Remove a group that was made in chat. Any other goes back to how it was given."""
    found = roster.named(ctx, group)
    name, row = found.name, _row(ctx, found.name)
    if row is None:
        why = "I use it myself" if name in SHIPPED else f"it's under [groups.{name}] in the config"
        raise Refusal(f"@{name} stays, since {why}. You can change who's in it.")
    ctx.session.delete(row)
    ctx.session.flush()
    if given := roster.everyone(ctx).get(name):
        ctx.say(f"@{name} stays, and is back to how it began: {_described(given)}.")
    else:
        ctx.say(f"Removed @{name}. Its agents are all still here.")
    ctx.did(f"{'resetting' if given else 'removing'} the group {name}")
    return found


def agents_in(ctx: Context, text: str) -> list[str]:
    """The agents that some words name, in order. Any other word is refused."""
    known, found = ctx.council.agents(ctx), []
    for word in re.findall(r"[\w&-]+", text.lower()):
        if word in _EVERYONE:
            found += known
        elif word not in _BETWEEN_NAMES:
            near = get_close_matches(word[:100], known, n=1, cutoff=0.8)
            if not near:
                raise Refusal(
                    f"There's no agent called {quote(word)}, so nothing has changed. "
                    f"We are {_names(known)}."
                )
            found += near
    return list(dict.fromkeys(found))


def _pattern(typed: str) -> str | None:
    pattern = settings.pattern_in(typed)
    if words(typed) and pattern is None:
        raise Refusal(f"I don't know {quote(typed)}. The kinds are {series(get_args(Pattern))}.")
    return pattern


def _row(ctx: Context, name: str) -> OwnGroup | None:
    return ctx.session.scalar(select(OwnGroup).filter_by(name=name))


def _store(ctx: Context, name: str, **parts: Any) -> Group:
    try:
        makeup = Makeup(**parts)
        settings.check(name, makeup)
    except ValueError as error:
        raise _refused(error) from None
    row = _row(ctx, name) or OwnGroup(name=name)
    row.makeup = makeup.model_dump(mode="json")
    ctx.save(row)
    return roster.everyone(ctx)[name]


def _refused(error: ValueError) -> Refusal:
    reason = str(error)
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ").lower()
        reason = reason.replace("input", str(first["loc"][0])) if first["loc"] else reason
    return Refusal(f"Nothing has changed, since {reason}.")


def _names(agents: list[str] | tuple[str, ...]) -> str:
    return series([name.title() for name in agents])


def _described(group: Group) -> str:
    names, lead = _names(group.members), group.lead.title()
    if group.every_hours:
        return f"{names} check in by turns, at most every {count(group.every_hours, 'hour')}"
    others = _names(group.members[1:]) or "nobody else"
    return {
        "supervisor": f"{lead} asks {others}, then answers",
        "round-robin": f"{names} take turns to answer",
        "pipeline": "a pipeline of " + ", then ".join(name.title() for name in group.members),
        "dynamic": f"whichever of {names} the message suits",
        "voting": f"{names} vote; the quorum is {group.quorum}, and {lead} breaks a tie",
        "sleeptime": f"{lead} looks over each nudge, with {others}",
    }[group.pattern]
