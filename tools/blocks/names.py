"""From the words that name a block to the block, and back."""

from difflib import get_close_matches

from memory.blocks import catalogue
from memory.blocks.store import Block
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal
from tools.reply import quote

# A few words. At four bytes a character it still fits in the name of a draft's file.
MAX_LABEL_CHARS = 40
# From 0 to 1. This finds a slip in a four-letter name, and little else.
_LIKENESS = 0.75


def spoken(label: str) -> str:
    return label.replace("_", " ")


def called(label: str) -> str:
    return quote(spoken(label))


def bare_label(name: str) -> str:
    """ "My trip block" is `trip`."""
    label = catalogue.label_of(name)
    for article in ("my_", "the_", "your_", "our_"):
        label = label.removeprefix(article)
    return label.removesuffix("_memory_block").removesuffix("_block")


def lookup(ctx: Context, name: str) -> Block | None:
    exact = catalogue.find(ctx.blocks, catalogue.label_of(name))
    return exact or catalogue.find(ctx.blocks, bare_label(name))


def resembling(ctx: Context, name: str) -> str | None:
    """The label that a slip, or a part of a name, was probably meant for."""
    label = bare_label(name)[:MAX_LABEL_CHARS]
    labels = [block.label for block in catalogue.every_block(ctx.blocks)]
    partial = [other for other in labels if f"_{label}_" in f"_{other}_"]
    close = get_close_matches(label, labels, n=1, cutoff=_LIKENESS)
    return next(iter(partial if len(partial) == 1 else close), None)


def named(ctx: Context, name: str, retry: Call | None = None) -> Block:
    """The block of this name. In doubt, offer `retry` with the likeliest as its `label`."""
    if block := lookup(ctx, name):
        return block
    missing = f"There's no block called {called(bare_label(name) or name)}"
    if not (meant := resembling(ctx, name)):
        raise Refusal(f"{missing}.")
    offer = [Choice("Yes", retry.having(label=meant), affirms=True), Choice("No")] if retry else []
    raise Refusal(f"{missing}. Did you mean {called(meant)}?", *offer)
