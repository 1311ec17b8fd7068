"""Changing what a block says. No result here holds the text, since receipts outlive it."""

import re
from dataclasses import dataclass

from memory.blocks import versions
from memory.blocks.catalogue import CORE
from memory.blocks.merge import Merged, merge
from memory.blocks.store import Block
from tools.blocks import changes, moments, names
from tools.blocks.names import called, named
from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal, ask, operation
from tools.reply import count, quote

# Letters of the scripts that put spaces between words, which all come before Thai in Unicode.
_LETTER = r"(?=\w)[\x00-\u0dff]"
# With less than this share of a block left, the next line may not fit, so the reply says so.
_TIGHT = 0.2


@dataclass(frozen=True)
class Edited:
    label: str
    version: int
    room: int


@operation("block.append", writes=True, tool="blocks")
def append(ctx: Context, label: str, text: str = "") -> Edited:
    """Add a line to the end of a block."""
    if not names.lookup(ctx, label) and not names.resembling(ctx, label):
        start = Call("block.create", {"label": label, "text": text})
        raise Refusal(
            f"There's no block called {called(names.bare_label(label))} yet. Start one?",
            Choice("Yes", start, affirms=True),
            Choice("No"),
        )
    block = named(ctx, label, Call("block.append", {"text": text}))
    line = changes.tidy(text) or ask(
        f"What shall I add to {called(block.label)}?",
        slot="text",
        unanswered=f"Nothing was added to {called(block.label)}.",
    )
    whole = f"{block.text}\n{line}" if block.text else line
    return _save(ctx, block, whole, f"Added to {called(block.label)}: {quote(line)}.")


@operation("block.replace", writes=True, tool="blocks")
def replace(ctx: Context, label: str, old: str, new: str = "") -> Edited:
    """Put other words, or none, in place of some that occur once in a block."""
    block = named(ctx, label, Call("block.replace", {"old": old, "new": new}))
    name = called(block.label)
    if not (found := _occurrences(block.text, old)):
        # In chat, the words may come in quotation marks that aren't part of them.
        old, new = (words.strip("\"'“”‘’") for words in (old, new))
        found = _occurrences(block.text, old)
    if not found:
        raise Refusal(f"I can't find {quote(old)} in {name}, so nothing has changed.")
    if len(found) > 1:
        raise Refusal(
            f"{quote(old)} is in {name} {len(found)} times, so nothing has changed: "
            "add a word or two from around the one you mean."
        )
    before, after = block.text[: found[0].start()], block.text[found[0].end() :]
    if new.strip():
        said = f"In {name}, {quote(found[0][0])} is now {quote(new)}."
        return _save(ctx, block, changes.tidy(before + new + after), said)
    # Close the gap, so that neither a blank line nor a double space is left.
    if after[:1].isspace() and before[-1:] in ("", "\n", after[0]):
        after = after[1:]
    return _save(ctx, block, changes.tidy(before + after), f"Took {quote(old)} out of {name}.")


@operation("block.write", writes=True)
def write(ctx: Context, label: str, text: str, base: int | None = None) -> Edited:
    """Set a block's whole text. Given the version it was made from, later edits are merged in."""
    block = named(ctx, label, Call("block.write", {"text": text, "base": base}))
    merged = merged_with(ctx, block, text, base)
    name = called(block.label)
    if merged.clashed:
        said = f"Saved {name}. The same words had been changed meanwhile, so it holds both."
    elif merged.text != changes.tidy(text):
        said = f"Saved {name}, along with what was written meanwhile."
    else:
        said = f"{name} now says {quote(merged.text)}." if merged.text else f"Emptied {name}."
    return _save(ctx, block, merged.text, said)


@operation("block.rollback", writes=True)
def rollback(ctx: Context, label: str, to: str = "") -> Edited:
    """Bring back the text of a version or a time, as a new edit. By default, the one before."""
    block = named(ctx, label, Call("block.rollback", {"to": to}))
    if (
        not to
        and block.version == 1
        and block.edited_at == block.created_at
        and block.label not in CORE
    ):
        raise Refusal(f"{called(block.label)} has no earlier text, so nothing has changed.")
    version = moments.version_then(ctx, block, to) if to else max(block.version - 1, 0)
    text = versions.text_at(ctx.blocks, block.label, version)
    said = f"{called(block.label)} is back to version {version}: "
    return _save(ctx, block, text, said + (f"{quote(text)}." if text else "empty."), "rolling back")


def merged_with(ctx: Context, block: Block, text: str, base: int | None) -> Merged:
    if base is None:
        return Merged(changes.tidy(text))
    was = versions.text_at(ctx.blocks, block.label, moments.existing(block, base))
    merged = merge(was, changes.tidy(text), block.text)
    return Merged(changes.tidy(merged.text), merged.clashed)


def _occurrences(text: str, words: str) -> list[re.Match[str]]:
    """As typed if there are any, or else in any case. "Art" is never found inside "party"."""
    if not (words := words.strip()):
        return []
    pattern = r"\s+".join(map(re.escape, words.split()))
    if re.match(_LETTER, words[0]):
        pattern = f"(?<!{_LETTER}){pattern}"
    if re.match(_LETTER, words[-1]):
        pattern = f"{pattern}(?!{_LETTER})"
    return list(re.finditer(pattern, text)) or list(re.finditer(pattern, text, re.IGNORECASE))


def _save(ctx: Context, block: Block, text: str, said: str, deed: str = "the edit to") -> Edited:
    edited = changes.edit(ctx, block, text)
    room = changes.room_in(ctx, edited)
    if edited is block:
        ctx.say(f"{called(block.label)} is like that already, so nothing has changed.")
    else:
        is_tight = room < _TIGHT * (room + len(text))
        ctx.say(f"{said} It has room for {count(room, 'more character')}." if is_tight else said)
        ctx.did(f"{deed} {called(block.label)}")
    return Edited(edited.label, edited.version, room)
