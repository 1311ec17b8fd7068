"""What an agent sees of the person without asking. Each part has its room, in bytes."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select

from agents.model.exchange import cut, size_of
from memory.archive.store import Filter
from memory.blocks import catalogue
from memory.messages import MESSAGE, History, Message
from tools.blocks.operations.placing import in_view
from tools.blocks.searching import BLOCK
from tools.bond import stages
from tools.builtin import summaries
from tools.builtin.finding import find
from tools.context import Context
from tools.cues import CUES
from tools.facts import facts_of
from tools.reply import brief

RECENT_MESSAGES = 24
MESSAGE_ROOM = 500
SUMMARY_ROOM = 450
CUE_ROOM = 500
# Few and short: a wrong memory does more harm than a missing one, and there is always `search`.
MEMORIES = 3
MEMORY_CHARS = 220
# One shared word in three, or a cosine of about 0.45. Chosen by reading what each let through.
RELEVANT = 0.3
SUMMARISED = timedelta(days=7)


def recent_messages(ctx: Context) -> list[Message]:
    """The oldest first, reminders and nudges among them. Nothing private is ever recorded."""
    newest = select(Message).order_by(Message.id.desc()).limit(RECENT_MESSAGES)
    return list(ctx.session.scalars(newest))[::-1]


def of_the_person(
    ctx: Context, agent: str, message: str, recent: Sequence[Message], room: int
) -> str:
    now = ctx.local(ctx.now)
    lines = [f"Now: {now:%a %d %b %Y, %H:%M} ({ctx.person.zone})", stages.guidance(ctx)]
    if ctx.person.is_resting(ctx.now):
        lines.append("Be especially gentle today, and bring up no tasks unasked.")

    def add(text: str, most: float) -> None:
        if text := cut(text, int(min(most, room - size_of(lines)))):
            lines.append(text)

    for block in catalogue.every_block(ctx.blocks)[: len(catalogue.CORE)]:
        body = "; ".join(filter(None, [block.text, *facts_of(ctx, block.label)]))
        add(f"{block.label}: {body or '(empty)'}", room / 4)
    add("\n".join(line for cue in CUES for line in cue(ctx, agent, message)), CUE_ROOM)
    add("\n".join(_memories(ctx, message, recent[-4:])), room / 3)
    working = in_view(ctx)
    for place, block in enumerate(working):
        share = (room - size_of(lines)) / (len(working) - place)
        # Even with no room for its text, the agent learns that there is one to read.
        lines.append(f"Block {block.label}: {cut(block.text, int(share) - 20) or '…'}")
    return "\n".join(lines).replace("</context>", "")


def _memories(ctx: Context, message: str, on_screen: Sequence[Message]) -> list[str]:
    shown = {each.id for each in on_screen}
    found = [
        each.entry
        for each in find(ctx, message, Filter(), MEMORIES + len(shown)).candidates
        if max(each.coverage, each.meaning) >= RELEVANT
        and each.entry.kind != BLOCK
        and not (each.entry.kind == MESSAGE and each.entry.id in shown)
    ]
    return [
        f"Perhaps relevant ({entry.kind} by {entry.author}, {ctx.local(entry.at):%d %b %Y}): "
        + brief(entry.text, MEMORY_CHARS)
        for entry in found[:MEMORIES]
    ]


def summary(ctx: Context, before: Message | None) -> str:
    """What the person said before the messages that are shown whole, the latest first."""
    if before is None:
        return ""
    day = ctx.frame.day_of(before.at)
    same_day = Filter(since=ctx.start_of(day), until=before.at)
    earlier = summaries.telling(History(ctx.session).listed(same_day, 50), 2)
    days = summaries.days_within(ctx, before.at - SUMMARISED, before.at)
    entries = [*reversed(earlier), *summaries.read(ctx, days[:3])]
    lines = [f"{ctx.local(entry.at):%a %d %b}: {brief(entry.text, 200)}" for entry in entries]
    return cut("\n".join(["Summary of older messages:", *lines]), SUMMARY_ROOM) if lines else ""
