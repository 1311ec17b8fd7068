"""How people refer to a note: "that note", "the second one", "the note about the passport"."""

import re

from memory.archive.store import Entry, Filter
from tools.builtin.query import read_query
from tools.builtin.wording import ref_of
from tools.calls import Call
from tools.context import Context
from tools.operation import Refusal
from tools.refs import MAX_CHOICES, Candidate, Kind, Match
from tools.words import gist, words

# The archive may hold thousands, so only this many are weighed, by their words.
LIKELY = 20
# SQLite's integers end soon after.
MAX_ID = 2**62

_NOTE_NUMBER = re.compile(r"\bnotes?\b(?=\W*(?:number\W*)?\d)(?!:)|(?<=st|nd|rd|th) note\b", re.I)
_LATEST = frozenset({"last", "latest", "newest", "recent", "previous"})
_AROUND_LATEST = frozenset({"my", "the", "that", "most", "note"})


def get(ctx: Context, note_id: int) -> Entry | None:
    found = ctx.archive.listed(Filter(ids=(note_id,))) if 0 < note_id < MAX_ID else []
    return next(iter(found), None)


def match(ctx: Context, which: str) -> Match:
    which = _plainer(ctx, which)
    return _kind(which).match(ctx, which)


def pick(ctx: Context, note_id: int | None, which: str, call: Call) -> list[Entry]:
    """The notes that an id or some words name. In doubt, `call` is offered for each."""
    if note_id is not None:
        if note := get(ctx, note_id):
            return [note]
        raise Refusal(f"There is no note {note_id}, so nothing has changed.")
    if {"all", "everything", "every"}.intersection(words(which)) and "them" not in words(which):
        raise Refusal("Name the notes one by one, or by their numbers in “my notes”.")
    which = _plainer(ctx, which)
    return [note for each in _kind(which).pick(ctx, which, call) if (note := get(ctx, each))]


def _plainer(ctx: Context, which: str) -> str:
    said = set(words(which))
    if "note" in said and said & _LATEST and said <= _LATEST | _AROUND_LATEST:
        return next((str(ref_of(note)) for note in ctx.archive.listed(Filter(), 1)), which)
    return _NOTE_NUMBER.sub("", which)


def _kind(which: str) -> Kind:
    def likely(ctx: Context) -> list[Candidate]:
        ids = [ref.id for ref in (*ctx.floor.focus, *ctx.floor.listed) if ref.kind == "note"]
        ids += map(int, re.findall(r"\bnote:(\d{1,15})\b", which))
        notes = ctx.archive.listed(Filter(ids=tuple(ids)))
        if gist(which):
            notes += ctx.archive.with_words(
                read_query(which, ctx.frame).spellings, Filter(), LIKELY
            )
        else:
            notes += ctx.archive.listed(Filter(), MAX_CHOICES)
        return [Candidate(ref_of(note), note.text) for note in notes]

    return Kind("note", "in your notes", likely)
