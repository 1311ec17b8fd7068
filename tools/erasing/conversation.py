"""Erases from the record of the conversation: history, outbox, inbox, receipts, undo, floor."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import delete, select, update

from memory import inbox
from memory.journal import Change, Receipt, Reversal, Turn
from memory.messages import MESSAGE, PERSON, Message, Summary
from memory.minutes import Minutes
from memory.outbox import Letter
from tools.blocks.searching import BLOCK
from tools.builtin.summaries import SUMMARY
from tools.context import Context
from tools.erasing.matching import Finder, holds, strings

# The intents of this feature's own turns. Their replies quote things of every kind, so any
# erasing takes them all.
ERASE, HELD = "erase", "held"

# What a message that is sent again gets, in place of the reply that it first had.
_BLANK = "That has been erased."


@dataclass(frozen=True)
class Traces:
    # By id, the oldest first.
    messages: dict[int, str]
    # The ids of those that the person wrote.
    typed: list[int]
    letters: list[int]
    receipts: list[int]
    # Those that lose a model's wording.
    summaries: list[int]
    # How many of the letters, receipts, summaries and undo records are not this feature's own.
    records: int


def find(ctx: Context, words: Finder, refs: set[str], turns: set[int], read_out: Finder) -> Traces:
    """All that holds the words or is about the things, and the rest of each such turn.

    `turns` made the things. `read_out` finds their own words in what the agents said.
    """
    run = ctx.session.execute
    own, turns = set(), set(turns)
    for turn_id, intents, shown in run(select(Turn.id, Turn.intents, Turn.shown)):
        if not {ERASE, HELD}.isdisjoint(intents):
            own.add(turn_id)
        elif not refs.isdisjoint(shown):
            turns.add(turn_id)

    history = run(select(Message.__table__).order_by(Message.id)).all()
    direct = _holding(history, words, refs, read_out)
    turns |= _whole_turns(direct, refs)
    gone = {row.id for row in direct} | {row.id for row in history if row.turn_id in turns}
    summaries = _summaries(ctx, words, gone)
    refs = refs | {f"{MESSAGE}:{id_}" for id_ in gone} | {f"{SUMMARY}:{id_}" for id_ in summaries}
    # A search may have quoted a part of one of those.
    going = [row for row in history if not refs.isdisjoint([f"{MESSAGE}:{row.id}", *row.about])]
    turns |= {i for i, shown in run(select(Turn.id, Turn.shown)) if not refs.isdisjoint(shown)}
    turns |= own

    letters = [
        letter
        for letter in ctx.session.scalars(select(Letter).where(Letter.text != _BLANK))
        if letter.turn_id in turns
        or letter.subject in refs
        or _tells(letter, words)
        or (letter.send_at is None and holds(read_out, letter.text))
    ]
    receipts = [
        row
        for row in run(select(Receipt.__table__))
        if row.turn_id in turns
        or holds(words, row.result, row.summary)
        or holds(read_out, row.result, row.summary)
    ]
    undo = [*run(select(Change.before, Change.after)), *run(select(Reversal.args))]
    records = sum(letter.turn_id not in own for letter in letters)
    records += sum(row.turn_id not in own for row in receipts)
    records += sum(holds(words, *row) for row in undo) + len(summaries)
    return Traces(
        messages={row.id: row.text for row in going},
        typed=[row.id for row in going if row.speaker == PERSON],
        letters=[letter.id for letter in letters],
        receipts=[row.id for row in receipts],
        summaries=summaries,
        records=records,
    )


def _holding(history: Sequence[Any], words: Finder, refs: set[str], read_out: Finder) -> list[Any]:
    return [
        row
        for row in history
        if holds(words, row.text)
        or not refs.isdisjoint([f"{MESSAGE}:{row.id}", *row.about])
        or (row.speaker != PERSON and holds(read_out, row.text))
    ]


def _whole_turns(messages: list[Any], refs: set[str]) -> set[int]:
    """A reply goes with its request.

    A request goes with its reply only where a block is erased, which the reply names. Otherwise
    the words may be just the agent's own.
    """
    takes_a_block = any(ref.startswith(f"{BLOCK}:") for ref in refs)
    return {m.turn_id for m in messages if m.turn_id and (m.speaker == PERSON or takes_a_block)}


def _summaries(ctx: Context, words: Finder, messages: set[int]) -> list[int]:
    """A model's summary may tell of those messages in other words."""
    worded = ctx.session.execute(select(Summary.__table__).where(Summary.source_ids.is_not(None)))
    return [s.id for s in worded if holds(words, s.text) or messages.intersection(s.source_ids)]


def erase(ctx: Context, traces: Traces, words: Finder, refs: set[str]) -> None:
    assert ctx.turn is not None
    run = ctx.session.execute
    for table, ids in ((Message, list(traces.messages)), (Receipt, traces.receipts)):
        for row_id in ids:
            ctx.session.connection().execute(delete(table).filter_by(id=row_id))
    # A letter is emptied but kept, since the inbox or a delivery under way may refer to it.
    for letter_id in traces.letters:
        letter = ctx.session.get_one(Letter, letter_id)
        letter.text, letter.summary, letter.glance, letter.choices = _BLANK, "", "", []
        letter.private, letter.pictures, letter.times = True, [], []
        letter.drop()
    for received in inbox.unhandled(ctx.session):
        if holds(words, received.text):
            run(update(inbox.Received).filter_by(id=received.id).values(text="", gesture=None))
    run(update(Summary).where(Summary.id.in_(traces.summaries)).values(text=None, source_ids=None))
    run(delete(Minutes))
    # An older turn may hold an earlier wording, or lean on a row that has gone.
    for journalled in (Change, Reversal):
        run(delete(journalled))
    ctx.turn.barrier = True

    floor = ctx.floor
    floor.questions = [
        question
        for question in floor.questions
        if not holds(words, asdict(question)) and refs.isdisjoint(strings(question.call.args))
    ]
    floor.held = None if holds(words, floor.held) else floor.held
    floor.choices = []
    floor.turn_to([], ctx.now)


def _tells(letter: Letter, words: Finder) -> bool:
    if letter.kind == "reminder" and letter.send_at:
        # It must still ring if the words are only in how Pattern put it.
        return holds(words, letter.summary)
    return holds(words, letter.text, letter.summary, letter.glance, letter.choices, letter.pictures)
