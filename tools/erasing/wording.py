"""Puts a plan to the person: how many of each kind, with a few of their words."""

from collections import defaultdict
from dataclasses import dataclass

from memory.blocks.store import Block
from tools.blocks.names import called
from tools.erasing.matching import Finder, lines_with
from tools.erasing.plan import Plan
from tools.erasing.rows import Found
from tools.reply import brief

# Enough to tell whether the right things were caught, on one screen.
QUOTES = 3
QUOTE_CHARS = 70
# What stands before the words in a quotation from the middle of a text.
LEAD_CHARS = 25

_REMINDERS = "reminders"


@dataclass(frozen=True)
class Group:
    kind: str
    count: int
    quotes: list[str]


def groups(plan: Plan) -> list[Group]:
    words, traces = plan.target.words, plan.traces
    texts: dict[str, list[str]] = defaultdict(list)
    for _, note in plan.notes:
        text = note.text if words.search(note.text) else note.labelled_text
        texts[f"{note.kind}s"].append(excerpt(text, words))
    for row in plan.rows:
        if row.swept.columns:
            texts[_kind(row)].append(row.quote and excerpt(row.quote, words))
    texts["blocks, with their history"] = [called(block.label) for _, block in plan.blocks]
    texts["blocks that lose lines"] = [_lines(block, words) for _, block in plan.trimmed_blocks]
    texts["unsaved drafts"] = [path.name for path in plan.drafts]
    found = [
        # Every reminder is named, since the person may be counting on it.
        Group(kind, len(quotes), [*filter(None, quotes)][: None if kind == _REMINDERS else QUOTES])
        for kind, quotes in texts.items()
    ]
    latest = (traces.typed or list(traces.messages))[-QUOTES:]
    said = [excerpt(traces.messages[message_id], words) for message_id in latest]
    found.append(Group("messages", len(traces.messages), said))
    found.append(Group("copies in my own records", traces.records, []))
    return [group for group in found if group.count]


def line(group: Group) -> str:
    warning = ", which will no longer ring" if group.kind == _REMINDERS else ""
    heading = f"{group.kind.capitalize()} ({group.count:,}){warning}"
    return "\n  ".join([f"{heading}{':' * bool(group.quotes)}", *group.quotes])


def excerpt(text: str, words: Finder) -> str:
    found = words.search(text)
    start = 0
    if found and found.end() >= QUOTE_CHARS:
        earliest = max(found.start() - LEAD_CHARS, 0)
        start = text.find(" ", earliest, found.start()) + 1 or earliest
    return f"“{'…' * bool(start)}{brief(text[start:], QUOTE_CHARS)}”"


def _kind(row: Found) -> str:
    if not row.trimmed:
        return row.swept.heading
    return (
        "lines of your safety plan"
        if "safety_plan" in row.trimmed
        else f"parts of {row.swept.heading}"
    )


def _lines(block: Block, words: Finder) -> str:
    lines = " · ".join(lines_with(words).findall(block.text))
    return f"{called(block.label)}: {excerpt(lines, words) if lines else 'in earlier versions'}"
