"""Which groups there are: those shipped, then the config's, then those made or changed in chat."""

import re
from difflib import get_close_matches

from sqlalchemy import select

from tools.context import Context
from tools.groups.council import Group
from tools.groups.settings import SHIPPED, Groups, Makeup
from tools.groups.tables import OwnGroup
from tools.operation import Refusal
from tools.reply import quote, series
from tools.words import words

# Waking hours then hold about as many check-ins as the day's budget of nudges.
USUAL_HOURS_APART = 4

_AROUND_A_NAME = frozenset(["the", "my", "our", "group", "team"])


def given(ctx: Context) -> dict[str, Makeup]:
    """The groups that chat didn't make, and so can't remove."""
    shipped = {name: Makeup(members=members) for name, (_, members) in SHIPPED.items()}
    return shipped | ctx.settings(Groups).root


def makeups(ctx: Context) -> dict[str, Makeup]:
    rows = ctx.session.scalars(select(OwnGroup).order_by(OwnGroup.id))
    return given(ctx) | {row.name: Makeup.model_validate(row.makeup) for row in rows}


def everyone(ctx: Context) -> dict[str, Group]:
    return {name: _seated(ctx, name, makeup) for name, makeup in makeups(ctx).items()}


def _seated(ctx: Context, name: str, makeup: Makeup) -> Group:
    """An agent that the config no longer has is left out. Pattern stands in if none is left."""
    agents = ctx.council.agents(ctx)
    members = tuple(each for each in makeup.members if each in agents) or ("pattern",)
    pattern = SHIPPED[name][0] if name in SHIPPED else makeup.pattern or "supervisor"
    usual = None if name in SHIPPED else USUAL_HOURS_APART
    return Group(
        name,
        pattern,
        members,
        quorum=min(makeup.quorum or len(members) // 2 + 1, len(members)),
        every_hours=(makeup.every_hours or usual) if pattern == "sleeptime" else None,
    )


def find(ctx: Context, typed: str, *, forgiving: bool = False) -> Group | None:
    """ "The what now group" and "@whatnow" are what-now. If `forgiving`, so is a typo."""
    groups = {name.replace("-", ""): group for name, group in everyone(ctx).items()}
    said = words(typed.replace("_", " "))
    bare = "".join(word for word in said if word not in _AROUND_A_NAME)
    # "The A team" may be a group called a-team.
    spellings = ["".join(said), re.sub("^(?:the|my|our)|group$", "", "".join(said)), bare]
    if forgiving:
        spellings += get_close_matches(bare[:100], groups, n=1, cutoff=0.8)
    return next((groups[each] for each in spellings if each in groups), None)


def named(ctx: Context, typed: str, *, forgiving: bool = False) -> Group:
    if group := find(ctx, typed, forgiving=forgiving):
        return group
    raise Refusal(
        f"There's no group called {quote(typed)}, so nothing has changed. "
        f"We have {series(list(everyone(ctx)))}."
    )
