"""Keeping notes, and finding them again."""

from dataclasses import dataclass

from memory import archive
from tools.context import Context
from tools.operation import ask, operation
from tools.reply import quote
from tools.slots import slot_type
from tools.when import day_name
from tools.words import EMPTY_WORDS, gist, words


@dataclass(frozen=True)
class Kept:
    id: int


@operation("recall.insert", writes=True, intent="note.add")
def insert(ctx: Context, text: str = "") -> Kept:
    """Keep a note, word for word."""
    if not text.strip():
        ask("What shall I remember?", slot="text", unanswered="No note was kept.")
    note = ctx.save(archive.Note(at=ctx.now, text=text))
    ctx.say(f"{ctx.vary('Kept', 'Noted', 'Filed')}: {quote(text)}.")
    ctx.did(f"the note {quote(text)}")
    return Kept(note.id)


@dataclass(frozen=True)
class Found:
    hits: list[archive.Hit]


def _answers(ctx: Context, query: str, limit: int) -> list[archive.Hit]:
    telling = " ".join(word for word in words(query) if word not in EMPTY_WORDS)
    return archive.search(ctx.session, telling or query, limit)


@slot_type
def remembered(ctx: Context, text: str) -> float:
    return 0.9 * any(gist(text) <= gist(hit.text) for hit in _answers(ctx, text, 5))


@operation("search", intent="recall")
def search(ctx: Context, query: str, limit: int = 10) -> Found:
    """Find what the person has said or kept."""
    hits = _answers(ctx, query, limit)
    if hits:
        day = day_name(ctx.local(hits[0].at).date(), ctx.frame)
        ctx.say(f"On {day} you said: “{hits[0].text}”")
    else:
        ctx.say("I have nothing on that.")
    return Found(hits)
