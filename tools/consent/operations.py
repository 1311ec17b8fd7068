"""What a "yes" runs. No model is offered these, so only the person can set them off."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy.dialects.sqlite import insert

from tools import executor
from tools.calls import Call
from tools.consent.tables import UsedConsent
from tools.context import Context
from tools.operation import operation
from tools.reply import brief
from tools.text import printable
from tools.workshop import Workshop

# The person is shown all that would be sent, and one Discord message must hold it.
MAX_SHOWN_CHARS = 1_500


@dataclass(frozen=True)
class Agreed:
    is_done: bool


def question_about(tool: str, args: dict[str, object]) -> str | None:
    """None if the arguments are too long to show."""
    shown = [f"  {brief(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in args.items()]
    text = printable("\n".join([f"This would run {tool}, outside Pattern:", *shown]))
    return f"{text}\nShall I?" if len(text) <= MAX_SHOWN_CHARS else None


@operation("consent.calls", intent="", writes=True)
def calls(ctx: Context, calls: list[Call]) -> Agreed:
    """Run what an agent proposed."""
    for call in calls:
        executor.attempt(ctx, call)
    return Agreed(True)


@operation("consent.outside", intent="", writes=True)
def outside(ctx: Context, agent: str, tool: str, args: dict[str, Any], token: str) -> Agreed:
    """Use an outside tool that writes, once at most for each token."""

    async def use(workshop: Workshop) -> str | None:
        is_first = await workshop.run(partial(_spend, token))
        return await workshop.use_outside(agent, tool, args) if is_first else None

    result = ctx.slowly(f"consent {token}", use)
    if result is None:
        ctx.say(f"I can't tell whether {tool} went through, so please check before asking again.")
    else:
        ctx.say(f"I ran {tool}. It answered: “{brief(printable(result), 300)}”")
    assert ctx.turn is not None
    # "Undo" can't take it back, and must not take back something else in its place.
    ctx.turn.barrier = True
    ctx.did(f"running {tool}")
    return Agreed(result is not None)


def _spend(token: str, ctx: Context) -> bool:
    new = insert(UsedConsent).values(token=token).on_conflict_do_nothing()
    return ctx.session.scalar(new.returning(UsedConsent.id)) is not None
