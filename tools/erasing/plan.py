"""Works out all that would go, from every place that holds words, and then removes just that."""

import codecs
import hashlib
from dataclasses import dataclass
from pathlib import Path

from memory import journal
from memory.archive.sqlite import SqliteArchive
from memory.archive.store import ArchiveStore, Entry, Filter
from memory.blocks import erasing as block_erasing
from memory.blocks.catalogue import CORE
from memory.blocks.sqlite import SqliteBlockStore
from memory.blocks.store import Block, BlockStore
from memory.messages import MESSAGE, History
from memory.person import Person
from tools import signals
from tools.builtin.wording import ref_of
from tools.context import Context
from tools.erasing import conversation, rows, targets
from tools.erasing.matching import NOTHING, Finder, any_of, holds, lines_with, whole
from tools.erasing.targets import Target

# A shorter text, such as "20mg", is as likely to be about something else.
TELLING_CHARS = 5


@dataclass(frozen=True)
class Plan:
    target: Target
    notes: list[tuple[ArchiveStore, Entry]]
    # The blocks that go whole, and those that lose lines, now or in their history.
    blocks: list[tuple[BlockStore, Block]]
    trimmed_blocks: list[tuple[BlockStore, Block]]
    rows: list[rows.Found]
    drafts: list[Path]
    traces: conversation.Traces
    # All that the conversation was searched for.
    mentions: Finder
    refs: set[str]

    @property
    def is_empty(self) -> bool:
        return not (any(self._shown()) or self.traces.records)

    @property
    def fingerprint(self) -> str:
        """It differs once anything that a preview counts has come, gone or been reworded."""
        shown = (self.target.words.pattern, sorted(self.target.refs), self._shown())
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]

    def _shown(self) -> list[list[object]]:
        return [
            [(note.id, note.labelled_text) for _, note in self.notes],
            [(block.label, block.version) for _, block in self.blocks],
            [(block.label, block.version) for _, block in self.trimmed_blocks],
            [(row.swept.heading, row.id, row.quote) for row in self.rows if row.swept.columns],
            [(path.name, _read(path)) for path in self.drafts],
            list(self.traces.messages),
        ]


def make(ctx: Context, target: Target) -> Plan:
    ctx.session.flush()
    notes = _notes(ctx, target)
    blocks, trimmed = _blocks(ctx, target)
    named = [targets.for_block(block.label) for _, block in blocks]
    mentions = any_of([target.words, target.mentions, *(each.mentions for each in named)])
    active = [note for store, note in notes if store is ctx.archive]
    roots = {str(ref_of(note)) for note in active}.union(target.refs, *(t.refs for t in named))
    found = rows.find(ctx.session, target.words, roots) + _safety_plan(ctx, target)
    things = [row for row in found if not row.trimmed]
    refs = roots | {f"{row.swept.kind}:{row.id}" for row in things if row.swept.kind}
    # An agent may have read out a task's step, say, with nothing to tie the two.
    others = {text for row in things for text in row.words if not holds(mentions, text)}
    read_out = any_of(whole(text) for text in sorted(others) if len(text) >= TELLING_CHARS)
    turns = {note.turn_id for note in active if note.turn_id}
    traces = conversation.find(ctx, mentions, refs, turns, read_out)
    drafts = _drafts(ctx, target.words, {block.label for _, block in blocks})
    return Plan(target, notes, blocks, trimmed, found, drafts, traces, mentions, refs)


def carry_out(ctx: Context, plan: Plan) -> list[Path]:
    """Give the drafts that couldn't be deleted."""
    with journal.paused(ctx.session):
        signals.erasing.send(ctx, plan.refs | {f"{MESSAGE}:{id_}" for id_ in plan.traces.messages})
        for archive, note in plan.notes:
            archive.remove(note.id)
        for store, block in plan.blocks:
            store.delete(block.label)
            if block.label in CORE:
                store.put(Block(block.label, access=block.access))
        for store in dict.fromkeys(store for store, _ in plan.trimmed_blocks):
            block_erasing.erase(store, lines_with(plan.target.words))
        rows.erase(ctx.session, plan.rows)
        conversation.erase(ctx, plan.traces, plan.mentions, plan.refs)
    for index in (SqliteArchive(ctx.session), History(ctx.session)):
        index.rewrite_words()
    ctx.session.expire_all()
    ctx.scrubs = ctx.compacts = True
    return [path for path in plan.drafts if not _delete(path)]


def _notes(ctx: Context, target: Target) -> list[tuple[ArchiveStore, Entry]]:
    if target.words is NOTHING:
        ids = tuple(int(ref[5:]) for ref in target.refs if ref.startswith("note:"))
        return [(ctx.archive, note) for note in ctx.archive.listed(Filter(ids=ids))]
    # Beside a program's own store, the database may have notes from before it.
    stores = [ctx.archive, *([SqliteArchive(ctx.session)] if ctx.supplied else [])]
    return [
        (store, note)
        for store in stores
        for note in store.listed(Filter())
        if target.words.search(f"{note.labelled_text}\n{note.origin}")
    ]


def _blocks(
    ctx: Context, target: Target
) -> tuple[list[tuple[BlockStore, Block]], list[tuple[BlockStore, Block]]]:
    going, trimmed = [], []
    for store in [ctx.blocks, *([SqliteBlockStore(ctx.session)] if ctx.supplied else [])]:
        holding = [] if target.words is NOTHING else block_erasing.holding(store, target.words)
        for block in sorted(store.all(), key=lambda block: block.label):
            is_named = block.label not in CORE and holds(target.words, block.label)
            if is_named or block.label == target.label:
                going.append((store, block))
            elif block.label in holding:
                trimmed.append((store, block))
    return going, trimmed


def _safety_plan(ctx: Context, target: Target) -> list[rows.Found]:
    if not (target.is_safety_plan and ctx.person.safety_plan):
        return []
    [swept] = [each for each in rows.swept_tables() if each.table is Person.__table__]
    return [rows.Found(swept, ctx.person.id, [ctx.person.safety_plan], {"safety_plan": None})]


def _drafts(ctx: Context, words: Finder, labels: set[str]) -> list[Path]:
    """An editor's swap and backup files count too."""
    named = ((path, path.name.lstrip(".#").partition(".")[0]) for path in drafts(ctx))
    return [
        path
        for path, label in named
        if label in labels or holds(words, _read(path), None if label in CORE else label)
    ]


def drafts(ctx: Context) -> list[Path]:
    folder = ctx.preferences.drafts
    return sorted(path for path in folder.glob("*") if path.is_file()) if folder else []


def _read(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except OSError:
        return ""
    is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return raw.decode("utf-16" if is_wide else "utf-8", errors="replace")


def _delete(path: Path) -> bool:
    try:
        path.unlink(missing_ok=True)
    except OSError:
        return False
    return True
