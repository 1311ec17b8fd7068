"""The one way in which a block changes: checked first, then stored, with its undo."""

from dataclasses import replace
from datetime import datetime

from memory.blocks import catalogue, versions
from memory.blocks.merge import merge
from memory.blocks.store import Access, Block
from memory.messages import PERSON
from tools.blocks.names import called
from tools.context import Context
from tools.operation import Refusal
from tools.reply import count
from tools.text import printable, storable
from tools.undo.reversals import on_undo, reverser


def tidy(text: str) -> str:
    """Without what editors add unseen, which would cost room and count as a change."""
    lines = printable(storable(text)).split("\n")
    return "\n".join(line.rstrip() for line in lines).strip("\n")


def room_in(ctx: Context, block: Block) -> int:
    return max(ctx.preferences.block_limits.of(block.label) - len(block.text), 0)


def check(ctx: Context, block: Block, text: str) -> None:
    """Refuse a text that the block can't take from whoever is acting."""
    name = called(block.label)
    if ctx.actor != PERSON:
        if block.access == "read-only":
            raise Refusal(f"{name} is read-only to agents, so nothing has changed.")
        if block.access == "append-only" and block.text and not text.startswith(f"{block.text}\n"):
            raise Refusal(f"Agents can only add lines to {name}, so nothing has changed.")
    limit = ctx.preferences.block_limits.of(block.label)
    # Under a limit that was lowered since, a block may still get shorter.
    if len(text) > max(limit, len(block.text) - 1):
        room = f"has {room_in(ctx, block)} of its {limit} left" if block.text else f"holds {limit}"
        raise Refusal(
            f"That's {count(len(text) - limit, 'character')} too long for {name}, which {room}, "
            "so nothing has changed."
        )


def edit(ctx: Context, block: Block, text: str) -> Block:
    if text == block.text:
        return block
    block = _record(ctx, block, text)
    on_undo(ctx, revert_block_edit, **_identity(block), version=block.version)
    return block


def arrange(ctx: Context, before: Block, after: Block) -> Block:
    """Store a change of place or of access."""
    ctx.blocks.put(after)
    on_undo(
        ctx,
        restore_block_place,
        **_identity(before),
        access=before.access,
        pinned=before.pinned,
        loaded_until=_iso(before.loaded_until),
    )
    return after


def start(ctx: Context, block: Block, text: str) -> Block:
    check(ctx, block, text)
    ctx.blocks.put(block)
    on_undo(ctx, withdraw_block, **_identity(block))
    return _record(ctx, block, text) if text else block


@reverser
def revert_block_edit(ctx: Context, label: str, created: str | None, version: int) -> None:
    """Take out what one edit did, and keep whatever has been written since."""
    if block := _surviving(ctx, label, created):
        before, after = (versions.text_at(ctx.blocks, label, v) for v in (version - 1, version))
        merged = merge(after, before, block.text)
        if merged.clashed:
            raise Refusal(
                f"I can't take back the edit to {called(label)}: those words have changed since. "
                f"You can still roll it back to version {version - 1}."
            )
        if merged.text != block.text:
            _record(ctx, block, merged.text)


@reverser
def restore_block_place(
    ctx: Context,
    label: str,
    created: str | None,
    access: Access,
    pinned: bool,
    loaded_until: str | None,
) -> None:
    if block := _surviving(ctx, label, created):
        if ctx.actor != PERSON and (block.pinned or block.access != access):
            raise Refusal(f"Only the person can take back that change to {called(label)}.")
        until = datetime.fromisoformat(loaded_until) if loaded_until else None
        ctx.blocks.put(replace(block, access=access, pinned=pinned, loaded_until=until))


@reverser
def withdraw_block(ctx: Context, label: str, created: str | None) -> None:
    """A block that has been edited since it was started keeps its history, in the archive."""
    if block := _surviving(ctx, label, created):
        edits = ctx.blocks.edits(label, 1, 2)
        if all(edit.version == 1 and edit.at == block.created_at for edit in edits):
            ctx.blocks.delete(label)
        else:
            ctx.blocks.put(replace(block, pinned=False, loaded_until=None))
            ctx.footnote(f"{called(label)} has a history by now, so it's archived.")


def _record(ctx: Context, block: Block, text: str) -> Block:
    check(ctx, block, text)
    if block.loaded_until and block.loaded_until > ctx.now:
        block = replace(block, loaded_until=ctx.now + catalogue.LOADED_FOR)
    return versions.record(ctx.blocks, block, text, ctx.actor, ctx.now)


def _identity(block: Block) -> dict[str, str | None]:
    return {"label": block.label, "created": _iso(block.created_at)}


def _surviving(ctx: Context, label: str, created: str | None) -> Block | None:
    """None if the block has been erased, even if another has taken its label."""
    block = ctx.blocks.get(label)
    born = datetime.fromisoformat(created) if created else None
    return block if block and block.created_at == born else None


def _iso(instant: datetime | None) -> str | None:
    return instant.isoformat() if instant else None
