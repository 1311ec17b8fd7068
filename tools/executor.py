"""Runs operations: checks the arguments, isolates a failure, and records a receipt."""

import json
from contextlib import nullcontext
from dataclasses import asdict
from datetime import date, datetime
from difflib import get_close_matches
from typing import Any

from memory.errors import PatternError, StorageError
from memory.journal import Receipt
from tools.calls import Call, Question
from tools.context import Context
from tools.operation import OPERATIONS, NeedsDetail, Operation, Refusal
from tools.reply import quote


def run(ctx: Context, call: Call, *, aloud: bool = True) -> Any:
    """Run one operation inside the turn, and give its result.

    An operation may run another. With `aloud=False` it speaks for both.
    """
    assert ctx.turn is not None
    operation = _named(call.op)
    ctx.reply.tried.append(operation.name)
    if operation.intent and operation.intent not in ctx.reply.intents:
        ctx.reply.intents.append(operation.intent)
    arguments = operation.validate(call.args)
    # Listed first, so that receipts keep the order in which operations began.
    receipt = Receipt(turn_id=ctx.turn.id, op=call.op, writes=operation.writes)
    ctx.receipts.append(receipt)
    outer, ctx.summary = ctx.summary, None
    said = len(ctx.reply.lines)
    try:
        result = operation.function(ctx, **arguments)
        receipt.result, receipt.summary = _plain(result), ctx.summary if aloud else None
        ctx.floor.changed |= operation.writes and bool(ctx.reply.shown)
        if not aloud:
            del ctx.reply.lines[said:]
    except OverflowError as error:
        raise Refusal("That's further off than I can count, so nothing has changed.") from error
    finally:
        ctx.summary = outer
        ctx.cache.clear()
    return result


def attempt(ctx: Context, call: Call) -> None:
    """As `run`, for chat: an operation that stops short leaves no trace but its words."""
    said, ran = len(ctx.reply.lines), len(ctx.receipts)
    try:
        with (
            ctx.supplied.savepoint() if ctx.supplied else nullcontext(),
            ctx.session.begin_nested(),
        ):
            run(ctx, call)
    except StorageError:
        raise
    except PatternError as stop:
        del ctx.reply.lines[said:], ctx.receipts[ran:]
        if isinstance(stop, NeedsDetail):
            waiting = call.having(**stop.keep)
            question = Question(
                waiting, stop.slot, stop.expects, str(stop), stop.unanswered, ctx.now
            )
            ctx.reply.questions.append(question)
        elif isinstance(stop, Refusal) and stop.choices:
            if ctx.reply.prompt:
                ctx.footnote("I wasn't sure about the rest, so I've left it as it is.")
            ctx.offer(*stop.choices, prompt=str(stop))
        else:
            ctx.say(str(stop))


def _named(name: str) -> Operation:
    if name in OPERATIONS:
        return OPERATIONS[name]
    near = get_close_matches(name[:100], OPERATIONS, n=1)
    hint = f" Did you mean {near[0]}?" if near else ""
    raise Refusal(f"There is no operation named {quote(name)}.{hint}")


def _plain(result: Any) -> dict[str, Any]:
    def iso(value: date) -> str:
        return value.isoformat("T", "seconds") if isinstance(value, datetime) else value.isoformat()

    return dict(json.loads(json.dumps(asdict(result), default=iso)))
