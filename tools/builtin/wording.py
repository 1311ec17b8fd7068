"""How what was found is put to the person: in their own words, with the date."""

import re
from collections.abc import Sequence
from datetime import timedelta

from memory.archive.store import INSIGHT, PERSON, Entry
from tools.builtin.answering import Answer
from tools.builtin.query import Query, words_in
from tools.builtin.sources import SOURCES
from tools.calls import Ref
from tools.context import Context
from tools.reply import brief, numbered
from tools.when import clock, day_name

# About five lines on a phone. Of a longer entry, the passage that fits best is shown.
PASSAGE_CHARS = 300
# More than this in answer to "what did I say about…" is a page to read.
MAX_QUOTED = 5

_SENTENCE_START = re.compile(r"(?<=[.!?。\n])\s*(?=\S)(?<![\w.]\.)")


def ref_of(entry: Entry) -> Ref:
    return Ref("note" if entry.kind == INSIGHT else entry.kind, entry.id)


def day_of(ctx: Context, entry: Entry) -> str:
    """With the time while it is recent, since "parked on level 3" may be from this morning."""
    day = day_name(ctx.local(entry.at).date(), ctx.frame)
    is_recent = ctx.now - entry.at < timedelta(days=1) and not entry.origin
    return f"{day} at {clock(entry.at, ctx.frame)}" if is_recent else day


def passage(entry: Entry, query: Query | None = None) -> str:
    text = entry.text
    if len(text) <= PASSAGE_CHARS or query is None:
        return f"“{brief(text, PASSAGE_CHARS)}”"

    def terms_within(start: int, length: int) -> int:
        return len(query.held_by(words_in(text[start : start + length])))

    starts = {0, *(found.end() for found in _SENTENCE_START.finditer(text))}
    starts |= {text.find(" ", at) + 1 for at in range(0, len(text), PASSAGE_CHARS)}
    most = max(terms_within(at, PASSAGE_CHARS) for at in starts)
    # The last such start is the one nearest to the words.
    start = max(at for at in starts if terms_within(at, PASSAGE_CHARS) == most) if most else 0
    return f"“{'…' * bool(start)}{brief(text[start:], PASSAGE_CHARS)}”"


def quoted(ctx: Context, entry: Entry, query: Query | None = None) -> str:
    if entry.kind in SOURCES:
        lead_in = SOURCES[entry.kind].lead_in.format(day=day_of(ctx, entry), title=entry.title)
    elif entry.title:
        lead_in = f"On {day_of(ctx, entry)} you wrote, in {brief(entry.title, 60)}"
    else:
        who = "you" if entry.author == PERSON else entry.author.capitalize()
        lead_in = f"On {day_of(ctx, entry)} {who} {'noted' if entry.kind == INSIGHT else 'said'}"
    return f"{lead_in}: {passage(entry, query)}"


def say_list(
    ctx: Context, heading: str, entries: Sequence[Entry], query: Query | None = None
) -> None:
    lines = [quoted(ctx, entry, query) for entry in entries]
    ctx.say(f"{heading}\n{numbered(lines)}".lstrip() if len(lines) > 1 else lines[0])
    ctx.show_list([ref_of(entry) for entry in entries])


def say_answer(ctx: Context, answer: Answer, query: Query, *, wants_all: bool) -> list[Entry]:
    """Say it, and give the entries that were quoted."""
    entries = [each.entry for each in answer.candidates]
    if not answer.is_exact:
        ctx.say("I have nothing on exactly that. This comes closest:")
    elif answer.is_out_of_period and query.period:
        ctx.say(f"I have nothing on that {query.period.words}, but I do from another time.")
    if wants_all and len(entries) > 1:
        entries = sorted(entries[:MAX_QUOTED], key=lambda e: (e.at, e.turn_id or 0), reverse=True)
        say_list(ctx, "The newest first:", entries, query)
        return entries
    ctx.say(quoted(ctx, entries[0], query))
    ctx.show(ref_of(entries[0]))
    if answer.superseded is None:
        return entries[:1]
    older = answer.superseded.entry
    ctx.say(f"That's newer than {passage(older, query)}, from {day_of(ctx, older)}.")
    # Recorded as quoted, though "that note" still means the newer one.
    ctx.reply.shown.append(ref_of(older))
    return [entries[0], older]
