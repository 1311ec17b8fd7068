"""Undo, for any feature, from the journal."""

from dataclasses import dataclass

from memory import journal
from tools import signals
from tools.calls import Call, Choice, Ref
from tools.context import Context
from tools.floor import FRESH_FOR
from tools.operation import Refusal, operation
from tools.reply import series
from tools.slots import Heard, reader, slot_type, suggester
from tools.undo.reversals import REVERSERS
from tools.words import gainsays


@dataclass(frozen=True)
class Undone:
    undone: list[str]


@operation("undo", writes=True, slash="undo")
def undo(ctx: Context) -> Undone:
    """Take back all that the last turn changed. Again, and it takes back the one before."""
    turn = journal.last_undoable(ctx.session)
    if turn is None:
        barrier = journal.last_barrier(ctx.session)
        if barrier and (final := _deeds(ctx, barrier)):
            raise Refusal(f"I can't take back {_named(final)}, or anything from before it.")
        raise Refusal("There's nothing to undo.")
    deeds = _deeds(ctx, turn)
    try:
        with journal.paused(ctx.session):
            journal.revert(ctx.session, turn)
            for reversal in journal.take_reversals(ctx.session, turn):
                REVERSERS[reversal.name](ctx, **reversal.args)
            for thing in turn.shown:
                signals.undone.send(ctx, Ref.parse(thing))
    except journal.ChangedSince as error:
        raise Refusal(
            f"I can't take back {_named(deeds)}: it has rung or changed since. "
            "You can still move it or cancel it."
        ) from error
    ctx.say(f"Took back {_named(deeds)}.")
    ctx.show(*map(Ref.parse, turn.shown))
    return Undone(deeds)


def _deeds(ctx: Context, turn: journal.Turn) -> list[str]:
    return [r.summary for r in journal.receipts(ctx.session, turn.id) if r.summary]


def _named(deeds: list[str]) -> str:
    """ "Adding a, adding b" reads as "adding a and b"."""
    verb = deeds[0].partition("“")[0] if deeds else ""
    return series([*deeds[:1], *(deed.removeprefix(verb) for deed in deeds[1:])]) or "that"


@slot_type
def just_changed(ctx: Context, text: str) -> float:
    """The turn before this one changed something, and nothing has rung since."""
    turn = None if text else journal.last_undoable(ctx.session)
    return float(
        bool(turn and ctx.turn and turn.id == ctx.turn.id - 1) and not ctx.floor.unprompted
    )


@slot_type
def just_ticked_off(ctx: Context, text: str) -> float:
    return float(not text and bool(_ticks(ctx)))


@suggester
def taking_back_a_tick(ctx: Context, text: str) -> Choice | None:
    """ "Oh no, it bounced" may be about what was ticked off a moment ago."""
    if not (gainsays(text) and (ticks := _ticks(ctx))):
        return None
    return Choice(f"Take back {_named(ticks)}", Call("undo"), affirms=True)


def _ticks(ctx: Context) -> list[str]:
    """What the turn before ticked off, if it did no more. A dose has its own way back."""
    turn = journal.last_undoable(ctx.session) if just_changed(ctx, "") else None
    if (
        turn is None
        or ctx.now - turn.at > FRESH_FOR
        or any(r.kind == "dose" for r in ctx.floor.focus)
    ):
        return []
    ops = {receipt.op for receipt in journal.receipts(ctx.session, turn.id) if receipt.writes}
    return _deeds(ctx, turn) if ops <= {"task.done", "reminder.done"} else []


@reader
def last_change(ctx: Context, heard: Heard) -> list[Call]:
    """Loose words reach no further back than the turn before."""
    if just_changed(ctx, "") or journal.last_undoable(ctx.session) is None:
        return [heard.call]
    raise Refusal("My last change was a little while back. “Undo” takes it back.")
