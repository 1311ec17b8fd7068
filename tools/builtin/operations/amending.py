"""Corrections as people say them: a bare value changes that value, and leaves the rest."""

from typing import Literal, NoReturn

from sqlalchemy import or_, select

from memory.archive.store import Entry, Filter
from memory.journal import Receipt
from memory.messages import History
from tools.builtin import notes, values
from tools.builtin.operations.keeping import correct
from tools.builtin.results import Kept
from tools.calls import Call, Choice
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.operation import Refusal, ask, operation
from tools.refs import MAX_CHOICES
from tools.reply import brief, quote
from tools.words import gist

_LEAVE = Choice("Leave it")


@operation("recall.amend", writes=True, intent="note.edit")
def amend(
    ctx: Context,
    text: str = "",
    id: int | None = None,
    which: str = "",
    old: str = "",
    said: Literal["outright", "in answer", "in passing"] = "outright",
) -> Kept:
    """Put `text` in place of `old`, or of the value that it resembles, or else of the whole note.

    Words that weren't said outright may be about something else, so in doubt it asks.
    """
    again = Call("recall.amend", {"text": text, "old": old})
    note, *others = notes.pick(ctx, id, which, again)
    if others:
        raise Refusal("I can correct one note at a time, so nothing has changed.")
    if old:
        return correct(ctx, _replaced(note, old, text), note.id)
    if not (text := text.strip()):
        kept = "The note is as it was."
        ask("What should it say?", slot="text", unanswered=kept, id=note.id, said="in answer")
    if said != "in passing" and not values.is_bare(text, note.text):
        if said == "in answer" and not gist(text) & gist(note.text):
            _confirm(note, [text], Choice("Keep both", Call("recall.insert", {"text": text})))
        return correct(ctx, text, note.id)
    ways = values.revisions(note.text, text)
    kind = values.kind_of(text)
    if not ways and said == "in passing" and kind in ("clock", "day"):
        _ask_which_is_meant(ctx, note, text)
    is_doubtful = (said == "in answer" and not kind) or (said == "in passing" and _was_a_guess(ctx))
    if len(ways) != 1 or is_doubtful:
        _confirm(note, ways or values.after_the_verb(note.text, text) or [f"{note.text} {text}"])
    return correct(ctx, ways[0], note.id)


@operation("recall.dispute", intent="note.edit")
def dispute(ctx: Context, id: int) -> Kept:
    """Offer to put right a note that was quoted. It may only have been the wrong one to quote."""
    [note] = notes.pick(ctx, id, "", Call("recall.dispute"))
    ctx.offer(
        Choice("Correct it", Call("recall.amend", {"id": id})),
        Choice("Delete it", Call("recall.delete", {"id": id})),
        _LEAVE,
        prompt=f"Sorry. What shall I do with the note {quote(note.text)}?",
    )
    return Kept(id)


def _replaced(note: Entry, old: str, new: str) -> str:
    found = values.occurrences(note.text, old)
    if not found:
        raise Refusal(f"I can't find {quote(old)} in {quote(note.text)}, so nothing has changed.")
    new = new.strip("\"'“”‘’")
    parts = [(note.text[: each.start()], note.text[each.end() :]) for each in found]
    ways = [a + new + b if new else (a.rstrip(" ") + b).strip(" ,") for a, b in parts]
    if len(ways) > 1:
        _confirm(note, ways)
    if not ways[0]:
        raise Refusal("That's all that the note says, so nothing has changed. You can delete it.")
    return ways[0]


def _to(note: Entry, text: str) -> Call:
    return Call("recall.correct", {"id": note.id, "text": text})


def _confirm(note: Entry, ways: list[str], *more: Choice) -> NoReturn:
    if len(ways) == 1:
        yes = Choice("Yes", _to(note, ways[0]), affirms=True)
        question = f"Change the note {quote(note.text)} to {quote(ways[0])}?"
        raise Refusal(question, yes, Choice("No"), *more)
    choices = [Choice(brief(way), _to(note, way)) for way in ways[:MAX_CHOICES]]
    raise Refusal("Which should the note say?", *choices, _LEAVE)


def _ask_which_is_meant(ctx: Context, note: Entry, when: str) -> None:
    """A time can't correct a note that has none, but it may correct a reminder set just before."""
    told = History(ctx.session).listed(Filter(since=ctx.now - FRESH_FOR))
    refs = (ref for message in told for ref in message.about if ref.startswith("reminder:"))
    if reminder := next(refs, None):
        move = Call("reminder.move", {"which": reminder, "when": when})
        raise Refusal(
            f"The note {quote(note.text)} has no time in it, so I've left it. "
            f"Move your latest reminder to {when}?",
            Choice("Yes", move, affirms=True),
            Choice("No"),
        )


def _was_a_guess(ctx: Context) -> bool:
    """The note on the screen only came closest, so "it" may be the thing that was asked about."""
    about_notes = or_(Receipt.op == "search", Receipt.op.startswith("recall.") & Receipt.writes)
    last = ctx.session.scalar(
        select(Receipt).where(about_notes).order_by(Receipt.id.desc()).limit(1)
    )
    return bool(last and (last.result or {}).get("is_guess"))
