"""Keeping, reading, correcting and deleting notes, and taking any of that back."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from memory.archive.indexed import checksum
from memory.archive.store import INSIGHT, NOTE, PERSON, Entry, Filter
from memory.journal import ChangedSince
from memory.messages import History
from tools import signals
from tools.builtin import history, notes
from tools.builtin.query import tells_a_time
from tools.builtin.results import Deleted, Hit, Kept, Notes
from tools.builtin.wording import day_of, ref_of, say_list
from tools.calls import Call, Choice
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.operation import Refusal, ask, operation
from tools.reply import QUOTE_CHARS, count, quote, series
from tools.slots import SUGGESTERS
from tools.text import printable
from tools.undo.reversals import on_undo, reverser

MAX_TAGS = 20
MAX_TAG_CHARS = 50
MAX_LISTED = 1000

Limit = Annotated[int, Field(ge=1, le=MAX_LISTED)]

_HASHTAG = re.compile(r"(?<![\w#&/])#([^\W\d_][\w/-]*)")
_IS_AT = re.compile(r" (?:is|are) (?=(?:at|on|in|next|tomorrow|today|tonight|\w+day)\b)", re.I)
_ENTRY = TypeAdapter(Entry)


def tags_for(text: str, given: Iterable[str] = ()) -> tuple[str, ...]:
    """Those given, and the hashtags in the text."""
    tags = (as_tag(tag) for tag in (*given, *_HASHTAG.findall(text)))
    return tuple(dict.fromkeys(filter(None, tags)))[:MAX_TAGS]


def as_tag(text: str) -> str:
    return " ".join(printable(text).split()).lstrip("#").lower()[:MAX_TAG_CHARS]


@operation("recall.insert", writes=True, intent="note.add", tool="notes")
def insert(ctx: Context, text: str = "", tags: tuple[str, ...] = ()) -> Kept:
    """Keep a note, word for word. What an agent keeps is an insight."""
    if not text.strip():
        ask("What shall I remember?", slot="text", unanswered="No note was kept.")
    _refuse_if_private(ctx)
    assert ctx.turn is not None
    kind = NOTE if ctx.actor == PERSON else INSIGHT
    note = ctx.archive.put(
        Entry(kind, text, ctx.now, ctx.actor, tags=tags_for(text, tags), turn_id=ctx.turn.id)
    )
    on_undo(ctx, put_note_back, note_id=note.id, left=checksum(text), before=None)
    for message in History(ctx.session).listed(Filter(since=ctx.now - FRESH_FOR)):
        # It wasn't understood the first time, so they have said it again as a note.
        is_repeated = text.strip(" .!").casefold() == message.text.strip(" .!").casefold()
        # Or they have said yes to keeping it, less its fillers.
        is_confirmed = message.turn_id == ctx.turn.id - 1 and text in message.text
        if is_repeated or (is_confirmed and not message.about):
            history.hand_over(ctx, message.id, str(ref_of(note)))
    ctx.say(f"{ctx.vary('Kept', 'Noted', 'Filed')}: {quote(text)}.")
    ctx.did(f"the note {quote(text)}")
    ctx.show(ref_of(note))
    said = len(ctx.reply.lines)
    if kind == NOTE:
        signals.noted.send(ctx, signals.Noted(note.id, text))
    if kind == NOTE and not ctx.reply.choices and len(ctx.reply.lines) == said:
        _offer_a_reminder(ctx, text)
    return Kept(note.id)


def _offer_a_reminder(ctx: Context, text: str) -> None:
    """A note rings for nobody. An "ok" only acknowledges the note, so it doesn't pick this."""
    if len(text) > QUOTE_CHARS or not tells_a_time(text.lower()):
        return
    event = _IS_AT.sub(" ", text, count=1)
    for suggest in SUGGESTERS:
        if (choice := suggest(ctx, event)) and choice.call and choice.call.op == "reminder.add":
            ctx.offer(replace(choice, affirms=False))


@operation("recall.read", intent="recall", tool="notes")
def read(ctx: Context, id: int | None = None, which: str = "") -> Hit:
    """One note in full, by its id or named loosely."""
    note, *_ = notes.pick(ctx, id, which, Call("recall.read"))
    labels = [day_of(ctx, note), note.title, *(f"#{tag}" for tag in note.tags)]
    labels += [f"by {note.author.capitalize()}"] * (note.author != PERSON)
    ctx.say(f"{' · '.join(filter(None, labels))}\n{note.text}")
    ctx.show(ref_of(note))
    return Hit.of(ctx, note)


@operation("recall.list", intent="recall", tool="notes")
def list_notes(ctx: Context, limit: Limit = 10, tag: str | None = None) -> Notes:
    """The notes and insights, the newest first."""
    where = Filter(tag=None if tag is None else as_tag(tag))
    found, total = ctx.archive.listed(where, limit), ctx.archive.count(where)
    if not found:
        ctx.say(f"No note has the tag {quote(tag)}." if tag else "You have no notes yet.")
    else:
        partly = f"The newest {len(found)} of your {total:,} notes:"
        say_list(ctx, partly if total > len(found) else "Your notes, the newest first:", found)
    return Notes.of(ctx, found, total)


@operation("recall.correct", writes=True, intent="note.edit", tool="notes")
def correct(ctx: Context, text: str = "", id: int | None = None, which: str = "") -> Kept:
    """Give a note other words. It then dates from now."""
    _refuse_if_private(ctx)
    old, *others = notes.pick(ctx, id, which, Call("recall.correct", {"text": text}))
    if others:
        raise Refusal("I can correct one note at a time, so nothing has changed.")
    if not text.strip():
        unanswered = "The note is as it was."
        ask("What should it say?", slot="text", unanswered=unanswered, id=old.id)
    _refuse_anothers(ctx, old)
    assert ctx.turn is not None
    tags = tags_for(text, (tag for tag in old.tags if tag not in tags_for(old.text)))
    ctx.archive.put(replace(old, text=text, at=ctx.now, tags=tags, turn_id=ctx.turn.id))
    on_undo(ctx, put_note_back, note_id=old.id, left=checksum(text), before=_as_json(old))
    ctx.say(f"Changed {quote(old.text)} to {quote(text)}.")
    ctx.did(f"the correction {quote(text)}")
    ctx.show(ref_of(old))
    signals.noted.send(ctx, signals.Noted(old.id, text))
    return Kept(old.id)


@operation("recall.delete", writes=True, intent="note.remove", tool="notes", withheld=("guessed",))
def delete(ctx: Context, id: int | None = None, which: str = "", guessed: bool = False) -> Deleted:
    """Take a note out of the archive."""
    found = notes.pick(ctx, id, which, Call("recall.delete"))
    if guessed and any(ref_of(note) not in ctx.floor.focus for note in found):
        refs = " ".join(str(ref_of(note)) for note in found)
        yes = Choice("Yes", Call("recall.delete", {"which": refs}), affirms=True)
        named = series([quote(note.text) for note in found])
        raise Refusal(f"Delete {named} from your notes?", yes, Choice("No"))
    for note in found:
        _refuse_anothers(ctx, note)
        ctx.archive.remove(note.id)
        on_undo(ctx, put_note_back, note_id=note.id, left=None, before=_as_json(note))
        signals.noted.send(ctx, signals.Noted(note.id, ""))
    names = series([quote(n.text) for n in found]) if len(found) <= 3 else count(len(found), "note")
    ctx.say(f"Deleted {names}. “Undo” brings {'it' if len(found) == 1 else 'them'} back.")
    ctx.did(f"deleting {names}")
    ctx.show(*map(ref_of, found))
    return Deleted([note.id for note in found])


@reverser
def put_note_back(
    ctx: Context, note_id: int, left: int | None, before: dict[str, Any] | None
) -> None:
    """`left` is the checksum of the text that the turn left. None on either side is no note."""
    current = notes.get(ctx, note_id)
    if (checksum(current.text) if current else None) != left:
        raise ChangedSince
    if before is None:
        ctx.archive.remove(note_id)
    else:
        ctx.archive.put(_ENTRY.validate_python(before))


def _as_json(note: Entry) -> Any:
    return _ENTRY.dump_python(note, mode="json")


def _refuse_if_private(ctx: Context) -> None:
    if ctx.reply.private:
        raise Refusal(
            "I keep a safety plan apart from your notes, so this isn't saved yet. "
            "Send it again starting with “my safety plan:”."
        )


def _refuse_anothers(ctx: Context, note: Entry) -> None:
    if note.author == PERSON and ctx.actor != PERSON:
        raise Refusal("Only the person can change or delete their own note.")
