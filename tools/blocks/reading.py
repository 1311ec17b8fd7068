"""Tells the name of a block from the name of a task, a reminder or a block of flats."""

from memory.blocks.catalogue import CORE, label_of
from tools.blocks import moments, names
from tools.context import Context
from tools.slots import slot_type

# A longer run of words before "block" is a sentence, not a name.
_NAME_WORDS = 5
# These put the block in a sentence of its own: "walk around the block".
_JOINING = frozenset(["to", "in", "on", "from", "around", "round", "for", "with", "my", "the"])


@slot_type
def block(ctx: Context, text: str) -> float:
    """A core block's name, or a working block's with "block" after it.

    Without that word, "archive taxes" is about the task, even if a block has the same name.
    """
    if names.bare_label(text) in CORE:
        return 1.0
    if not _ends_as_a_block(text):
        return 0.0
    if names.lookup(ctx, text):
        return 1.0
    return 0.9 if _is_a_name(text) and names.resembling(ctx, text) else 0.0


@slot_type
def any_block(ctx: Context, text: str) -> float:
    """As `block`, or "my … block" where there's none of that name."""
    is_theirs = label_of(text).startswith("my_") and _ends_as_a_block(text) and _is_a_name(text)
    return block(ctx, text) or 0.8 * is_theirs


@slot_type
def block_name(_ctx: Context, text: str) -> float:
    """Words that a new block could be called."""
    return float(len(text.split()) <= _NAME_WORDS and ":" not in text)


@slot_type
def block_version(ctx: Context, text: str) -> float:
    return float(moments.names_a_version(text, ctx.frame))


def _ends_as_a_block(text: str) -> bool:
    return label_of(text).endswith("_block") and names.bare_label(text) != "block"


def _is_a_name(text: str) -> bool:
    words = names.bare_label(text).split("_")
    return len(words) <= _NAME_WORDS and _JOINING.isdisjoint(words)
