"""`pattern memory edit`: a block in the person's editor, by way of a draft that can't be lost.

A draft is `drafts/LABEL.VERSION.txt`, after the version that it was made from. It stays until
it's saved, and the next edit of that block takes it up.
"""

import codecs
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click

from constellation.channels.terminal.text import print_note
from constellation.cli.asking import tell
from constellation.cli.memory_blocks import ask, label_argument
from constellation.home import PRIVATE_FILE, PRIVATE_FOLDER, Home
from memory.errors import PatternError


@dataclass(frozen=True)
class Draft:
    folder: Path
    label: str
    base: int

    @property
    def path(self) -> Path:
        return self.folder / f"{self.label}.{self.base}.txt"

    def read(self) -> str:
        raw = self.path.read_bytes()
        is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            return raw.decode("utf-16" if is_wide else "utf-8-sig")
        except UnicodeDecodeError:
            raise PatternError("That wasn't saved as UTF-8, so nothing has changed.") from None

    def write(self, text: str) -> None:
        # By way of another name, so that a full disk can't take an earlier draft with it.
        fresh = self.path.with_suffix(".new")
        fresh.touch(PRIVATE_FILE)
        fresh.write_bytes(_as_file(text))
        fresh.replace(self.path)


@click.command()
@label_argument
def edit(label: str) -> None:
    """Open a block in $VISUAL or $EDITOR.

    Whatever an agent writes meanwhile is merged in.
    """
    block = ask("block.show", label=label).actions[0].result
    folder = Home.find().drafts
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    draft = Draft(folder, block["label"], block["version"])
    if left := _left_behind(draft):
        print_note("This takes up the draft that wasn't saved last time.")
        draft = _caught_up(left, draft)
    else:
        draft.write(block["text"])
    try:
        _edit(draft, block["text"])
    except (PatternError, click.ClickException) as error:
        if not draft.path.exists():
            raise PatternError(_sentence(error)) from error
        raise PatternError(
            f"{_sentence(error)} Your text is safe in {draft.path}, "
            f"and `pattern memory edit {draft.label}` takes it up again."
        ) from error


def _edit(draft: Draft, text: str) -> None:
    try:
        click.edit(filename=str(draft.path))
    finally:
        with suppress(FileNotFoundError):
            if draft.path.read_bytes() == _as_file(text):
                draft.path.unlink()
    if not draft.path.exists():
        click.echo("Nothing has changed.")
        return
    reply = ask("block.write", label=draft.label, text=draft.read(), base=draft.base)
    draft.path.unlink(missing_ok=True)
    tell(reply)


def _left_behind(draft: Draft) -> Draft | None:
    bases = (path.name.split(".")[1] for path in draft.folder.glob(f"{draft.label}.*.txt"))
    base = max((int(base) for base in bases if base.isdecimal()), default=None)
    return None if base is None else Draft(draft.folder, draft.label, base)


def _caught_up(left: Draft, now: Draft) -> Draft:
    """The old draft with all edits since merged in, so that the person sees what has to fit."""
    if left.base > now.base:
        # The block was erased, and another took its label.
        left.path.replace(now.path)
        return now
    try:
        reply = ask("block.preview", label=left.label, text=left.read(), base=left.base)
    except PatternError:
        return left
    merged = reply.actions[0].result
    draft = Draft(left.folder, left.label, merged["base"])
    draft.write(merged["text"])
    if draft != left:
        left.path.unlink(missing_ok=True)
    return draft


def _as_file(text: str) -> bytes:
    return f"{text}\n".encode() if text else b""


def _sentence(error: Exception) -> str:
    if isinstance(error, click.ClickException):
        return "The editor ($VISUAL or $EDITOR) ended with an error, so nothing has changed."
    return str(error)
