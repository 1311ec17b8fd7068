"""All that is held about the person, from the same places that erasing looks in."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from memory.archive.store import INSIGHT, NOTE, PERSON, Filter
from memory.messages import Message
from memory.person import Person
from tools.blocks.names import spoken
from tools.calls import Call, Choice
from tools.context import Context
from tools.erasing import plan, rows
from tools.erasing.conversation import HELD
from tools.operation import Refusal, operation
from tools.reply import brief, quote, series

# Two screens of a terminal.
PAGE = 50


@dataclass(frozen=True)
class Held:
    counts: dict[str, int]
    # One page of the kind that was asked for, in full, the newest first.
    texts: list[str]


@operation("held", intent=HELD)
def held(ctx: Context, kind: str = "", page: Annotated[int, Field(ge=1)] = 1) -> Held:
    """How much of each kind is held, or one kind's words, with the finished and removed ones."""
    ctx.reply.private = True
    if ctx.actor != PERSON:
        raise Refusal("Only the person can list all that is held.")
    kinds = {name: texts for name, texts in _everything(ctx).items() if texts}
    counts = {name: len(texts) for name, texts in kinds.items()}
    if not kind:
        _say_overview(ctx, kinds)
        return Held(counts, [])
    wanted = kind.lower().replace("_", " ")
    name = next((name for name in kinds if name in (wanted, f"{wanted}s")), None)
    if name is None:
        raise Refusal(f"I hold nothing of that kind. I have {series(list(kinds)) or 'none'}.")
    first = (page - 1) * PAGE
    texts = kinds[name][first : first + PAGE]
    if not texts:
        raise Refusal(f"There aren't that many pages of {name}.")
    ctx.say(f"{name.capitalize()}, {first + 1:,} to {first + len(texts):,} of {counts[name]:,}:")
    ctx.say("\n".join(f"  {brief(text)}" for text in texts))
    if first + PAGE < counts[name]:
        ctx.offer(Choice("More", Call("held", {"kind": name, "page": page + 1})))
    return Held(counts, texts)


def _everything(ctx: Context) -> dict[str, list[str]]:
    said = select(Message.speaker, Message.text).order_by(Message.id.desc())
    kinds = {
        f"{kind}s": [note.text for note in ctx.archive.listed(Filter(kind=kind))]
        for kind in (NOTE, INSIGHT)
    }
    kinds["blocks"] = [f"{spoken(b.label)}: {b.text}" for b in ctx.blocks.all() if b.version]
    for swept in rows.swept_tables():
        if swept.columns and swept.table is not Person.__table__:
            kinds[swept.heading] = rows.texts(ctx, swept)
    kinds["safety plan"] = [ctx.person.safety_plan] if ctx.person.safety_plan else []
    kinds["messages"] = [
        f"{'You' if speaker == PERSON else speaker.capitalize()}: {text}"
        for speaker, text in ctx.session.execute(said)
    ]
    kinds["drafts"] = [path.name for path in plan.drafts(ctx)]
    return kinds


def _say_overview(ctx: Context, kinds: dict[str, list[str]]) -> None:
    ctx.say(f"I have your zone as {ctx.person.zone}, and {'these:' if kinds else 'nothing else.'}")
    for name, texts in kinds.items():
        is_quoted = name not in ("safety plan", "messages")
        ctx.say(f"  {name.capitalize()} ({len(texts):,}){f': {quote(texts[0])}' * is_quoted}")
    if kinds:
        ctx.say(
            f"“Show all the {next(iter(kinds))} you hold” lists a kind, "
            "and “erase everything about …” removes a subject for good."
        )
