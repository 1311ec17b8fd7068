"""Asking a group, and asking who said what."""

import re
from dataclasses import dataclass

from tools import executor
from tools.calls import Call, Choice
from tools.context import Context
from tools.groups import minutes, roster
from tools.groups.council import Remark
from tools.groups.settings import PLANNING, SLEEPTIME, WHAT_NOW
from tools.operation import Refusal, operation
from tools.reply import series
from tools.when import distance
from tools.words import gist

_STRETCH = re.compile(
    r"\b(?:(?P<when>today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
    r"|(?P<part>morning|afternoon|evening)|(?:my|the) day"
    r"|(?:until|till|before|by) (?P<until>\d[\d:.]*\s?(?:[ap]m)?))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answered:
    group: str
    agent: str
    text: str


@operation("group.ask", intent="")
def ask_group(ctx: Context, group: str, question: str = "") -> Answered:
    """Put a question to a group, and give its one answer."""
    asked, said = roster.named(ctx, group, forgiving=True), len(ctx.reply.lines)
    if call := _its_own_work(ctx, asked.name, question):
        ctx.lead_up, ctx.reply.speaker = question, asked.lead
        executor.run(ctx, call)
        return Answered(asked.name, asked.lead, "\n".join(x.text for x in ctx.reply.lines[said:]))
    ctx.reply.intents.append("group.ask")
    answer = ctx.council.answer(ctx, asked, question)
    if answer is None:
        ctx.reply.speaker = asked.lead
        raise Refusal(
            f"Nobody in @{asked.name} has anything to go on for that, and nothing is set. "
            "Naming a task, or giving us two to choose from, would help."
        )
    ctx.reply.speaker = answer.agent
    ctx.say(answer.text)
    if task := answer.task:
        is_listed = task in ctx.session
        ctx.show(*([task.ref] if is_listed else []))
        start = Call("task.breakdown", {"which": str(task.ref) if is_listed else task.title})
        ctx.offer(Choice("First step", start), Choice("Who said what?", Call("group.minutes")))
    return Answered(asked.name, answer.agent, answer.text)


def _its_own_work(ctx: Context, group: str, question: str) -> Call | None:
    """The operation that a shipped group is there for, if that is what it is being asked."""
    stretch = list(_STRETCH.finditer(question))
    if group == PLANNING and (stretch or not gist(question)):
        return Call("plan.day", {k: v for m in stretch for k, v in m.groupdict().items() if v})
    if group == WHAT_NOW and not gist(question) and not ctx.preferences.has_model:
        return Call("task.next")
    return None


@dataclass(frozen=True)
class Sat:
    group: str
    remarks: list[Remark]
    outcome: str


@operation("group.minutes", tool="messages", mcp=False)
def who_said_what(ctx: Context, group: str = "") -> Sat:
    """Say who said what when a group of agents last met."""
    latest = minutes.latest(ctx)
    if group:
        sitting = latest.get(roster.named(ctx, group, forgiving=True).name)
    else:
        # After a plan and then a nudge, it is about whichever is on the screen.
        wanted = (x for name, x in latest.items() if name != SLEEPTIME or ctx.floor.unprompted)
        sitting = next(wanted, None) or latest.get(SLEEPTIME)
    if sitting is None:
        raise Refusal("I have no group's talk to show. “Plan my day” and “what now?” both ask one.")
    remarks = [Remark(**each) for each in sitting.remarks]
    ago = distance(sitting.at, ctx.frame)
    ctx.say(f"In @{sitting.group}, {'a moment ago' if ago == 'now' else ago}:")
    for each in remarks:
        ballot = f" voted for “{each.vote}”" if each.vote else ""
        ctx.say(f"• {each.agent.title()}{ballot}: {each.text}")
    if sitting.outcome:
        ctx.say(sitting.outcome)
    by_rule = list(dict.fromkeys(each.agent.title() for each in remarks if not each.by_model))
    if by_rule and any(each.by_model for each in remarks):
        ctx.say(f"{series(by_rule)} went by rules, without the model.")
    if minutes.gave_the_last_reply(ctx):
        # Asking is an aside, so what the group offered is still on offer.
        ctx.offer(*(c for c in ctx.floor.choices if not c.call or c.call.op != "group.minutes"))
    return Sat(sitting.group, remarks, sitting.outcome)
