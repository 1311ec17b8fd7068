"""Reading blocks, as they are and as they were."""

from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher

from memory.blocks import catalogue, versions
from memory.blocks.catalogue import CORE, Place
from memory.blocks.store import Access, Block
from memory.messages import PERSON
from tools.blocks import moments
from tools.blocks.names import called, named, spoken
from tools.blocks.operations.editing import merged_with
from tools.blocks.operations.placing import in_view
from tools.calls import Call
from tools.context import Context
from tools.facts import facts_of
from tools.operation import operation
from tools.reply import brief
from tools.when import clock, day_name

# A page of history fits on a phone's screen.
EDITS_SHOWN = 10
_CHANGE_CHARS = 60


@dataclass(frozen=True)
class Listed:
    label: str
    place: Place
    access: Access
    characters: int
    limit: int
    version: int
    author: str | None
    edited_at: datetime | None


@dataclass(frozen=True)
class Shown(Listed):
    text: str
    # Lines made from rows just now. They are no part of the text, and take none of its room.
    facts: list[str]


@dataclass(frozen=True)
class Blocks:
    blocks: list[Listed]


@operation("block.list", tool="blocks")
def list_all(ctx: Context) -> Blocks:
    """Every block, archived ones too, without its text."""
    shown = in_view(ctx)
    blocks = [_listed(ctx, block, shown) for block in catalogue.every_block(ctx.blocks)]
    blocks.sort(key=lambda block: ("core", "pinned", "loaded", "archived").index(block.place))
    for block in blocks:
        ctx.say(f"{spoken(block.label)}: {_standing(block)}")
    return Blocks(blocks)


@operation("block.view")
def view(ctx: Context) -> Blocks:
    """All that the agents have in view: the core blocks, and the pinned and loaded ones."""
    core = [block for block in catalogue.every_block(ctx.blocks) if block.label in CORE]
    blocks = [_shown(ctx, block) for block in core + in_view(ctx)]
    for block in blocks:
        ctx.say(f"{spoken(block.label)} ({_standing(block)}):\n{_body(block)}")
    ctx.footnote("That's what is in view. For the rest, say “show everything you hold about me”.")
    return Blocks(list(blocks))


@operation("block.show", tool="blocks")
def show(ctx: Context, label: str, at: str = "") -> Shown:
    """One block, now or as it was at a version or a time."""
    block = named(ctx, label, Call("block.show", {"at": at}))
    if at:
        shown = replace(_shown(ctx, _as_of(ctx, block, at)), facts=[])
        heading = f"version {shown.version}"
    else:
        shown = _shown(ctx, block)
        heading = _standing(shown)
    if shown.author and shown.edited_at:
        heading += f"; {_signed(ctx, shown.author, shown.edited_at)}"
    ctx.say(f"{spoken(block.label)} ({heading}):\n{_body(shown)}")
    return shown


@dataclass(frozen=True)
class Draft:
    text: str
    base: int


@operation("block.preview")
def preview(ctx: Context, label: str, text: str, base: int) -> Draft:
    """A text made from an older version, as `block.write` would merge it, however long."""
    block = named(ctx, label)
    return Draft(merged_with(ctx, block, text, base).text, block.version)


@dataclass(frozen=True)
class Version:
    version: int
    author: str
    at: datetime


@dataclass(frozen=True)
class History:
    label: str
    versions: list[Version]


@operation("block.history")
def history(ctx: Context, label: str, until: str = "") -> History:
    """Who made the last few edits up to a version or a time, and when. The newest is first."""
    block = named(ctx, label, Call("block.history", {"until": until}))
    last = moments.version_meant(ctx, block, until) if until else block.version
    first = max(last - EDITS_SHOWN, 0)
    earlier = versions.leading_to(ctx.blocks, block.label, first)
    steps = list(versions.replay(earlier + ctx.blocks.edits(block.label, first + 1, last)))
    texts = {0: ""} | {edit.version: text for edit, text in steps}
    edits = [edit for edit, _ in reversed(steps) if edit.version > first]
    name = called(block.label)
    ctx.say(f"Versions of {name}:" if edits else f"{name} has no edits to show.")
    for edit in edits:
        change = _in_brief(texts[edit.version - 1], texts[edit.version])
        ctx.say(f"v{edit.version}, {_signed(ctx, edit.author, edit.at)}: {change}")
    return History(block.label, [Version(e.version, e.author, ctx.local(e.at)) for e in edits])


@dataclass(frozen=True)
class Difference:
    label: str
    since: int
    until: int
    # Each begins with "- " or "+ ".
    lines: list[str]


@operation("block.diff")
def diff(ctx: Context, label: str, since: str = "", until: str = "") -> Difference:
    """The lines that differ between two versions or times. By default, the last edit's."""
    block = named(ctx, label, Call("block.diff", {"since": since, "until": until}))
    last = moments.version_meant(ctx, block, until) if until else block.version
    first = moments.version_meant(ctx, block, since) if since else max(last - 1, 0)
    lines = _changed_lines(*(versions.text_at(ctx.blocks, block.label, v) for v in (first, last)))
    heading = f"{called(block.label)}, from version {first} to {last}:"
    ctx.say("\n".join([heading, *lines]) if lines else f"{heading} no difference.")
    return Difference(block.label, first, last, lines)


def _as_of(ctx: Context, block: Block, moment: str) -> Block:
    version = moments.version_meant(ctx, block, moment)
    past = replace(block, text="", version=0, author=None, edited_at=None)
    for edit in ctx.blocks.edits(block.label, version, version):
        text = versions.text_at(ctx.blocks, block.label, version)
        past = replace(block, text=text, version=version, author=edit.author, edited_at=edit.at)
    return past


def _listed(ctx: Context, block: Block, shown: list[Block]) -> Listed:
    return Listed(
        label=block.label,
        place=catalogue.place_of(block, shown),
        access=block.access,
        characters=len(block.text),
        limit=ctx.preferences.block_limits.of(block.label),
        version=block.version,
        author=block.author,
        edited_at=block.edited_at and ctx.local(block.edited_at),
    )


def _shown(ctx: Context, block: Block) -> Shown:
    listed = _listed(ctx, block, in_view(ctx))
    return Shown(**vars(listed), text=block.text, facts=facts_of(ctx, block.label))


def _standing(block: Listed) -> str:
    access = "" if block.access == "open" else f", {block.access} to agents"
    return f"{block.place}{access}, {block.characters} of {block.limit} characters"


def _body(block: Shown) -> str:
    lines = [*block.text.splitlines(), *(f"· {fact}" for fact in block.facts)]
    return "\n".join(f"  {line}".rstrip() for line in lines or ["(empty)"])


def _signed(ctx: Context, author: str, at: datetime) -> str:
    who = "you" if author == PERSON == ctx.actor else author.capitalize()
    return f"by {who}, {day_name(ctx.local(at).date(), ctx.frame)}, {clock(at, ctx.frame)}"


def _changed_lines(old_text: str, new_text: str) -> list[str]:
    old, new = old_text.splitlines(), new_text.splitlines()
    lines = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if action != "equal":
            lines += [f"- {line}" for line in old[start:end]]
            lines += [f"+ {line}" for line in new[new_start:new_end]]
    return lines


def _in_brief(old: str, new: str) -> str:
    lines = _changed_lines(old, new)
    sides = [" / ".join(line[2:] for line in lines if line[0] == sign) for sign in "-+"]
    # Of a long line, the start may be the same on both sides, and would crowd the change out.
    differs = (at for at, (a, b) in enumerate(zip(*sides, strict=False)) if a != b)
    same = sides[0].rfind(" ", 0, next(differs, min(map(len, sides)))) + 1
    if same > _CHANGE_CHARS // 2:
        sides = [f"…{side[same:]}" for side in sides]
    signed = zip("-+", sides, strict=True)
    return (
        " ".join(f"{sign} {brief(side, _CHANGE_CHARS)}" for sign, side in signed if side)
        or "(erased)"
    )
