"""Slot types and readers for talk about tasks."""

import re

from tools.calls import Call, Choice
from tools.context import Context
from tools.operation import Refusal
from tools.slots import Heard, open_slot_type, reader, reports_finishing, slot_type, suggester
from tools.tasks.dump import MAX_ITEMS, items, names_a_chore, starts_with_verb
from tools.tasks.lists import LIST, SHELF
from tools.words import gist, is_past_tense, words

# Longer than this, a line is prose.
MAX_ITEM_WORDS = 15

_MUSING = frozenset(["know", "be", "say", "admit", "understand", "hear", "have", "vent", "not"])


@slot_type
def task(ctx: Context, text: str) -> float:
    return LIST.match(ctx, text).score


@slot_type
def shelved(ctx: Context, text: str) -> float:
    return SHELF.match(ctx, text).score


@slot_type
def finished_task(ctx: Context, text: str) -> float:
    return reports_finishing(ctx, LIST, text)


@open_slot_type
def chore(_ctx: Context, text: str) -> float:
    """What follows "I need to" is a job, and not "know", "say" or "be honest"."""
    first = next(iter(words(text)), "")
    return float(bool(gist(text)) and first not in _MUSING)


@open_slot_type
def purchase(_ctx: Context, text: str) -> float:
    """ "Milk" or "bin bags": a few words, none of them small."""
    return float(0 < len(words(text)) == len(gist(text)) <= 3)


@open_slot_type
def for_the_list(_ctx: Context, text: str) -> float:
    """What follows a bare "add", unless it is for somewhere else: "add Mary to my phone plan"."""
    return float(starts_with_verb(text) or "to" not in words(text))


@slot_type
def dump(_ctx: Context, text: str) -> float:
    """Several things to do, with nothing to announce them."""
    found = items(text)
    if len(found) < 2 or any(len(words(item)) > MAX_ITEM_WORDS for item in found):
        return 0.0
    bulleted = sum(line.lstrip().startswith(("-", "*", "•")) for line in text.splitlines()) > 1
    verbs = sum(map(starts_with_verb, found))
    return 0.9 * (
        bulleted
        or (
            (starts_with_verb(found[0]) or names_a_chore(found[0]))
            and verbs >= max(2, len(found) / 2)
        )
    )


@reader
def separate_items(ctx: Context, heard: Heard) -> list[Call]:
    text = heard.call.args.get("title", "")
    if not gist(text) and heard.before:
        # "I haven't done the insurance, put it on the list."
        text = heard.before
    found = items(text)
    if len(found) > MAX_ITEMS:
        raise Refusal(
            f"That's {len(found)} items and I can take {MAX_ITEMS} at a time, "
            "so none were added: send it in parts."
        )
    if not any(map(gist, found)) and ctx.floor.fresh("task", ctx.now) and ctx.reply.lines:
        return []
    return [Call("task.add", {"title": item}) for item in found if gist(item)] or [Call("task.add")]


@suggester
def as_a_task(ctx: Context, text: str) -> Choice | None:
    needed = re.sub(r"^(?:i|we) need ", "", text, flags=re.IGNORECASE)
    if needed != text and purchase(ctx, needed):
        return Choice("Add to my list", Call("task.add", {"title": needed}), affirms=True)
    said = words(text)
    likely = starts_with_verb(text) and 1 < len(said) <= MAX_ITEM_WORDS
    # "Taxes" or "car insurance" may be a job. With any small word in it, it is a sentence.
    a_name = purchase(ctx, text) and not any(map(is_past_tense, said))
    if not likely and not a_name:
        return None
    return Choice("Add to my list", Call("task.add", {"title": text}), affirms=likely)
