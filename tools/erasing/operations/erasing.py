"""Erasing, in two steps: show what would go, then remove that and no more."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from memory.archive.store import Filter
from memory.messages import PERSON, Message
from tools.blocks.names import named
from tools.builtin import notes
from tools.builtin.wording import ref_of
from tools.calls import Call, Choice
from tools.context import Context
from tools.erasing import copies, plan, targets, wording
from tools.erasing.conversation import ERASE
from tools.erasing.matching import NOTHING, REF
from tools.erasing.reading import pointed_at
from tools.erasing.targets import Target
from tools.erasing.wording import Group
from tools.floor import FRESH_FOR
from tools.operation import Refusal, operation

# Words in more than this share of the notes and the person's messages are no one subject. In a
# home with fewer than `FEW` of those, one subject may well be all there is.
MOST = 0.8
FEW = 50


@dataclass(frozen=True)
class Preview:
    groups: list[Group]
    beyond_reach: list[str]
    # The arguments of `erase.confirm`. None if there is nothing to erase.
    confirm: dict[str, Any] | None


@dataclass(frozen=True)
class Erased:
    # False if things have changed since the preview, and nothing was erased.
    is_erased: bool
    counts: dict[str, int]
    beyond_reach: list[str]


@operation("erase.preview", intent=ERASE)
def preview(
    ctx: Context, words: str = "", which: str = "", label: str = "", safety_plan: bool = False
) -> Preview:
    """Show what erasing some words, a note, a block or the safety plan would remove, and ask."""
    _begin(ctx)
    if sum(map(bool, (words.strip(), which, label, safety_plan))) != 1:
        raise Refusal("Name one thing to erase, as in “erase everything about Sam”.")
    aim: dict[str, Any]
    if label:
        aim = {"label": named(ctx, label, Call("erase.preview")).label}
    elif which:
        aim = {"things": _things(ctx, which)}
    else:
        aim = {"safety_plan": True} if safety_plan else {"words": words}
    return _ask(ctx, plan.make(ctx, _target(ctx, **aim)), aim)


@operation("erase.confirm", writes=True, intent=ERASE)
def confirm(
    ctx: Context,
    fingerprint: str,
    shown_at: datetime,
    words: str = "",
    things: tuple[str, ...] = (),
    label: str = "",
    safety_plan: bool = False,
) -> Erased:
    """Erase what a preview showed, for good. If that has changed, show it and ask again."""
    _begin(ctx)
    aim: dict[str, Any] = {"words": words, "things": things, "label": label}
    aim["safety_plan"] = safety_plan
    found = plan.make(ctx, _target(ctx, **aim))
    # Much later, an "ok" may be about something else.
    is_stale = abs(ctx.now.timestamp() - shown_at.timestamp()) > FRESH_FOR.total_seconds()
    if is_stale or found.fingerprint != fingerprint:
        reason = "It's been a while" if is_stale else "That has changed"
        ctx.say(f"{reason} since I showed you, so nothing is erased yet.")
        _ask(ctx, found, aim)
        return Erased(False, {}, [])
    counts = {group.kind: group.count for group in wording.groups(found)}
    stuck = plan.carry_out(ctx, found)
    # This reply is kept, so it holds no words and no names of files that might.
    beyond = ["the files that the notes were imported from, named above"] * bool(_files(found))
    beyond += [f"a draft in {ctx.preferences.drafts} that I couldn't delete"] * bool(stuck)
    beyond += copies.beyond_reach(ctx)
    ctx.say("Erased, for good. I can't reach:")
    ctx.say("\n".join(f"  {copy}" for copy in beyond))
    ctx.did("erasing")
    return Erased(True, counts, beyond)


def _begin(ctx: Context) -> None:
    # Whatever comes of it, the request stays out of the history, and leaves the inbox's pages.
    ctx.reply.private = ctx.scrubs = True
    if ctx.actor != PERSON:
        raise Refusal("Only the person can erase anything.")


def _things(ctx: Context, which: str) -> list[str]:
    if shown := pointed_at(ctx, which):
        return list(map(str, shown))
    return [str(ref_of(note)) for note in notes.pick(ctx, None, which, Call("erase.preview"))]


def _target(
    ctx: Context,
    words: str = "",
    things: tuple[str, ...] = (),
    label: str = "",
    safety_plan: bool = False,
) -> Target:
    if label:
        return targets.for_block(label)
    if things:
        return Target(refs=frozenset(filter(REF.fullmatch, things)))
    if safety_plan:
        return targets.for_safety_plan(ctx.person.safety_plan)
    return targets.for_words(words)


def _ask(ctx: Context, found: plan.Plan, aim: dict[str, Any]) -> Preview:
    if found.is_empty:
        how = "" if found.target.words is NOTHING else " I looked for those exact words, together."
        ctx.say(f"I hold nothing like that, so there's nothing to erase.{how}")
        return Preview([], [], None)
    if _is_nearly_everything(ctx, found):
        raise Refusal(targets.TOO_COMMON)
    groups = wording.groups(found)
    ctx.say("This would go:")
    for group in groups:
        ctx.say(wording.line(group))
    files = [f"the imported files: {copies.paths(_files(found))}"] if _files(found) else []
    if files:
        ctx.say(f"I can't reach {files[0]}. Importing them again would bring the notes back.")
    args = aim | {"fingerprint": found.fingerprint, "shown_at": ctx.now.isoformat()}
    ctx.offer(
        Choice("Erase it", Call("erase.confirm", args), affirms=True),
        Choice("Keep it"),
        prompt="This can't be undone, and “undo” won't reach back past it. Erase it?",
    )
    return Preview(groups, files + copies.beyond_reach(ctx), args)


def _files(found: plan.Plan) -> list[str]:
    return sorted({note.origin for _, note in found.notes if note.origin})


def _is_nearly_everything(ctx: Context, found: plan.Plan) -> bool:
    typed = ctx.session.scalar(select(func.count(Message.id)).filter_by(speaker=PERSON)) or 0
    total = typed + ctx.archive.count(Filter())
    going = len(found.notes) + len(found.traces.typed)
    return found.target.words is not NOTHING and total >= FEW and going > MOST * total
