"""Starting working blocks, moving them in and out of view, and protecting any block."""

from dataclasses import dataclass, replace

from memory.blocks import catalogue
from memory.blocks.catalogue import CORE, LOADED_FOR, Place
from memory.blocks.store import Access, Block
from memory.messages import PERSON
from tools.blocks import changes, names
from tools.blocks.names import MAX_LABEL_CHARS, called, named
from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reply import count, quote
from tools.when import length

_AGENTS_MAY = {
    "open": "Agents can edit {}.",
    "append-only": "Agents can add lines to {}, but not change what's there.",
    "read-only": "Agents can read {}, but only you can change it.",
}


@dataclass(frozen=True)
class Placed:
    label: str
    place: Place
    access: Access


@operation("block.create", writes=True, tool="blocks")
def create(ctx: Context, label: str = "", text: str = "") -> Placed:
    """Start a working block, and load it."""
    if not label.strip():
        ask("What shall I call the block?", slot="label", unanswered="No block was started.")
    new, text = _unused(ctx, label), changes.tidy(text)
    block = changes.start(ctx, Block(new, created_at=ctx.now), text)
    ctx.say(f"Started the block {called(new)}{f': {quote(text)}' if text else ''}.")
    if _is_full_of_pins(ctx):
        ctx.say("It's archived for now, since every place in view is pinned.")
    else:
        _bring_into_view(ctx, block)
    ctx.did(f"starting {called(new)}")
    return _placed(ctx, new)


@operation("block.rename", writes=True)
def rename(ctx: Context, label: str, name: str) -> Placed:
    """Carry a working block on under another name. Its history stays under the old one."""
    old = named(ctx, label, Call("block.rename", {"name": name}))
    if old.label in CORE or ctx.actor != PERSON:
        raise Refusal(f"{called(old.label)} keeps its name, so nothing has changed.")
    new = Block(
        _unused(ctx, name),
        created_at=ctx.now,
        access=old.access,
        pinned=old.pinned,
        loaded_until=old.loaded_until,
    )
    changes.arrange(ctx, old, replace(old, pinned=False, loaded_until=None))
    changes.start(ctx, new, old.text)
    was = called(old.label)
    ctx.say(f"{was} is now {called(new.label)}. Its earlier versions stay archived as {was}.")
    ctx.did(f"renaming {was}")
    return _placed(ctx, new.label)


def _unused(ctx: Context, name: str) -> str:
    label = names.bare_label(name)
    if not 0 < len(label) <= MAX_LABEL_CHARS:
        raise Refusal(f"A block's name takes 1 to {MAX_LABEL_CHARS} letters or digits.")
    if catalogue.find(ctx.blocks, label):
        raise Refusal(f"There's already a block called {called(label)}, so nothing has changed.")
    return label


@operation("block.load", writes=True, tool="blocks", mcp=False)
def load(ctx: Context, label: str) -> Placed:
    """Keep a working block in view for a day. If there's no room, the stalest one leaves."""
    block = _working(ctx, label, Call("block.load"))
    if _placed(ctx, block.label).place == "pinned":
        ctx.say(f"{called(block.label)} is pinned, so it's in view already.")
    else:
        ctx.say(f"Loaded {called(block.label)}: it's in view for {length(LOADED_FOR)}.")
        _bring_into_view(ctx, block)
        ctx.did(f"loading {called(block.label)}")
    return _placed(ctx, block.label)


@operation("block.pin", writes=True)
def pin(ctx: Context, label: str, pinned: bool = True) -> Placed:
    """Keep a working block in view until it's unpinned, which leaves it loaded."""
    block = _working(ctx, label, Call("block.pin", {"pinned": pinned}))
    name = called(block.label)
    if pinned:
        ctx.say(f"Pinned {name}: it stays in view.")
        _bring_into_view(ctx, block, pinned=True)
        ctx.did(f"pinning {name}")
    elif block.pinned:
        _refuse_agents_a_pinned(ctx, block)
        changes.arrange(ctx, block, replace(block, pinned=False, loaded_until=ctx.now + LOADED_FOR))
        ctx.say(f"Unpinned {name}: it leaves view in {length(LOADED_FOR)}.")
        ctx.did(f"unpinning {name}")
    else:
        ctx.say(f"{name} isn't pinned, so nothing has changed.")
    return _placed(ctx, block.label)


@operation("block.archive", writes=True, tool="blocks", mcp=False)
def archive(ctx: Context, label: str) -> Placed:
    """Put a working block out of view. It keeps its text and its history."""
    block = _working(ctx, label, Call("block.archive"))
    _refuse_agents_a_pinned(ctx, block)
    _put_away(ctx, block)
    ctx.say(f"Archived {called(block.label)}. It keeps, and can be loaded again.")
    ctx.did(f"archiving {called(block.label)}")
    return _placed(ctx, block.label)


@operation("block.swap", writes=True, tool="blocks", mcp=False)
def swap(ctx: Context, out: str, label: str) -> Placed:
    """Archive the block `out`, and load another in its place."""
    leaving = _working(ctx, out, None)
    coming = _working(ctx, label, Call("block.swap", {"out": out}))
    if leaving.label == coming.label:
        raise Refusal("A swap takes two different blocks, so nothing has changed.")
    _refuse_agents_a_pinned(ctx, leaving)
    if not leaving.pinned:
        _refuse_without_room(ctx, coming)
    ctx.say(f"Archived {called(leaving.label)}, and {called(coming.label)} is in view.")
    _put_away(ctx, leaving)
    _bring_into_view(ctx, coming, pinned=coming.pinned)
    ctx.did(f"swapping {called(leaving.label)} for {called(coming.label)}")
    return _placed(ctx, coming.label)


@operation("block.protect", writes=True)
def protect(ctx: Context, label: str, access: Access) -> Placed:
    """Say what agents may do to a block's text."""
    if ctx.actor != PERSON:
        raise Refusal("Only the person can say what agents may do to a block.")
    block = named(ctx, label, Call("block.protect", {"access": access}))
    changes.arrange(ctx, block, replace(block, access=access))
    ctx.say(_AGENTS_MAY[access].format(called(block.label)))
    ctx.did(f"making {called(block.label)} {access}")
    return _placed(ctx, block.label)


def _working(ctx: Context, name: str, retry: Call | None) -> Block:
    block = named(ctx, name, retry)
    if block.label in CORE:
        raise Refusal(f"{called(block.label)} is a core block, so it's always in view.")
    return block


def in_view(ctx: Context) -> list[Block]:
    return catalogue.in_view(ctx.blocks, ctx.preferences.block_limits, ctx.now)


def _is_full_of_pins(ctx: Context) -> bool:
    return sum(block.pinned for block in in_view(ctx)) >= ctx.preferences.block_limits.in_view


def _refuse_without_room(ctx: Context, block: Block) -> None:
    if _is_full_of_pins(ctx) and block not in in_view(ctx):
        places = count(ctx.preferences.block_limits.in_view, "working block")
        raise Refusal(
            f"There's room in view for {places}, and pins take all of it: unpin one first."
        )


def _refuse_agents_a_pinned(ctx: Context, block: Block) -> None:
    if block.pinned and ctx.actor != PERSON:
        raise Refusal(f"{called(block.label)} is pinned, so only the person can put it away.")


def _bring_into_view(ctx: Context, block: Block, *, pinned: bool = False) -> None:
    _refuse_without_room(ctx, block)
    others = [other for other in in_view(ctx) if other.label != block.label]
    if len(others) >= ctx.preferences.block_limits.in_view:
        _put_away(ctx, others[-1])
        ctx.say(f"{called(others[-1].label)} went to the archive to make room.")
    changes.arrange(ctx, block, replace(block, pinned=pinned, loaded_until=ctx.now + LOADED_FOR))


def _put_away(ctx: Context, block: Block) -> None:
    changes.arrange(ctx, block, replace(block, pinned=False, loaded_until=None))


def _placed(ctx: Context, label: str) -> Placed:
    block = named(ctx, label)
    return Placed(label, catalogue.place_of(block, in_view(ctx)), block.access)
