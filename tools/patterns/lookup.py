"""How people refer to a pattern or a plan."""

import re

from sqlalchemy import select

from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal
from tools.patterns import plans, showing, store
from tools.patterns.tables import Pattern
from tools.refs import Candidate, Kind

_EXACT = re.compile(r"pattern:(\d{1,15})")


def may_see(ctx: Context, pattern: Pattern) -> bool:
    """Another program sees a pattern only if it may see all that its evidence is drawn from."""
    if ctx.visible is None:
        return True
    if pattern.source == "echo":
        has_notes = any(sign.place.startswith("note:") for sign in store.evidence(ctx, pattern))
        return ctx.may_see("messages") and (ctx.may_see("notes") or not has_notes)
    areas = {"code"} if pattern.area == "code" else {"health", "tasks"}
    return areas <= ctx.visible


def _patterns(ctx: Context) -> list[Candidate]:
    shown = Pattern.id.in_([ref.id for ref in ctx.floor.focus if ref.kind == "pattern"])
    patterns = dict.fromkeys(
        [*store.ranked(ctx), *ctx.session.scalars(select(Pattern).where(shown))]
    )
    return [
        Candidate(each.ref, f"{each.category}: {showing.wording(each, store.evidence(ctx, each))}")
        for each in patterns
        if may_see(ctx, each)
    ]


PATTERNS = Kind("pattern", "among your patterns", _patterns)
PLANS = Kind(
    "plan",
    "among your plans",
    lambda ctx: [Candidate(plan.ref, plans.name(plan)) for plan in plans.active(ctx)],
)


def without(noun: str, text: str) -> str:
    """ "The lunch plan" is "the lunch"; a bare "the plan" stays as it is."""
    rest = re.sub(rf"\b{noun}s?\b(?!:)", "", text, flags=re.IGNORECASE).strip()
    return text if rest.lower() in ("", "the", "my", "that", "this") else rest


def picked(ctx: Context, which: str, call: Call) -> list[Pattern]:
    """A ref reaches any pattern, even a rejected one or one of code."""
    if exact := _EXACT.fullmatch(which):
        pattern = ctx.session.get(Pattern, int(exact[1]))
        if pattern is None or not may_see(ctx, pattern):
            raise Refusal("I don't have that pattern, or no longer, so nothing has changed.")
        return [pattern]
    ids = PATTERNS.pick(ctx, without("pattern", which), call)
    return [ctx.session.get_one(Pattern, id_) for id_ in ids]
