"""Sleeptime: the group that nobody asks. A rule sets it off, and it looks over the nudge."""

import re

from pydantic import BaseModel
from sqlalchemy import select

from agents.groups import views
from agents.groups.round_robin import starting_at
from agents.groups.sitting import Sitting, Words
from memory.messages import Message
from tools.context import Context
from tools.groups.council import Group, Remark
from tools.reply import brief
from tools.when import distance

# Enough to see that they are out, or have already seen to it.
RECENT_MESSAGES = 6

_FACT = re.compile(r"“[^”]*”|\d+(?:[:.,]\d+)*")


class Judgement(BaseModel):
    send: bool
    reason: str


def check_in(ctx: Context, group: Group, turn: int) -> str | None:
    found = (views.of(ctx, agent, "") for agent in starting_at(group.members, turn))
    return next((view.text for view in found if view), None)


def review(sitting: Sitting, nudge: Remark, *, may_hold: bool) -> str | None:
    """The lead judges whether it is needed, and the agent whose subject it is words it."""
    lead = sitting.group.lead
    writer = nudge.agent if nudge.agent in sitting.group.members else lead
    sitting.note(writer, " ".join(nudge.text.splitlines()), by_model=False)
    # The quick answers belong to the question, so that stays as it is.
    *lines, last = nudge.text.splitlines()
    plain, question = (" ".join(lines), last) if lines and last.endswith("?") else (nudge.text, "")
    material = f"Nudge: {plain}\n{_lately(sitting.ctx)}" if sitting.may_ask_model else ""
    task = "A rule proposes this nudge. Send it, unless the messages show it is needless now."
    verdict = sitting.ask_model(lead, task, material, Judgement) if may_hold else None
    if verdict:
        sitting.note(lead, sitting.vetted(verdict.reason) or "No reason given.", by_model=True)
        if not verdict.send:
            sitting.close(lead, "It was held back.")
            return None
    task = "Word this nudge afresh, in one or two sentences. Keep each name and number as it is, "
    words = sitting.ask_model(writer, f"{task}add no fact, and ask no question.", material, Words)
    sitting.sources += [fact.strip("“”") for fact in _FACT.findall(plain)]
    fresh = words and sitting.vetted(words.text)
    if fresh and _says_the_same(fresh, plain):
        sitting.note(writer, fresh, by_model=True)
        sitting.close(lead)
        return "\n".join(filter(None, [fresh, question]))
    sitting.close(lead, "It was passed in those words.")
    return nudge.text


def _says_the_same(fresh: str, plain: str) -> bool:
    """As far as code can tell: every quoted name and number is kept, and no number is new."""
    kept = all(fact.strip("“”").lower() in fresh.lower() for fact in _FACT.findall(plain))
    numbers = set(re.findall(r"\d+", fresh)) <= set(re.findall(r"\d+", plain))
    return kept and numbers and fresh.count("?") <= plain.count("?")


def _lately(ctx: Context) -> str:
    newest = ctx.session.scalars(select(Message).order_by(Message.id.desc()).limit(RECENT_MESSAGES))
    return "\n".join(
        f"{each.speaker}, {distance(each.at, ctx.frame)}: {brief(each.text)}"
        for each in reversed(newest.all())
    )
