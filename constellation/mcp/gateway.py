"""The daemon's side of `pattern mcp`: which operations a program may run, and running one."""

import inspect
from typing import Any

from constellation import turns
from constellation.mcp.settings import McpSettings
from constellation.mcp.sieve import Hidden, may_show, sieved
from constellation.values import MAX_MESSAGE_CHARS
from memory import journal
from memory.errors import PatternError, StorageError
from tools import executor
from tools.calls import Call
from tools.context import Context
from tools.erasing import copies
from tools.floor import Floor
from tools.operation import OPERATIONS, NeedsDetail, Operation, Refusal
from tools.reply import quote
from tools.text import clean

ACTOR = "mcp"
_NOT_SHOWN = "That is in an area which the person hasn't opened to other programs."


def name_of(operation: Operation) -> str:
    """Many clients refuse a dot in a tool's name."""
    return operation.name.replace(".", "_")


def served() -> dict[str, Operation]:
    """Every tool that the person could open, by name."""
    return {name_of(o): o for o in sorted(OPERATIONS.values(), key=name_of) if o.tool and o.mcp}


def named(name: str, allowed: McpSettings) -> Operation:
    operation = served().get(name)
    if operation is None:
        raise Refusal(f"There is no tool named {quote(name)}.")
    if not _is_offered(operation, allowed):
        raise Refusal(
            f'{name} is off. The person can add "{operation.tool}" to '
            f"{'read and write' if operation.writes else 'read'} under [mcp] in config.toml."
        )
    return operation


def offered(allowed: McpSettings) -> list[dict[str, Any]]:
    """Each tool, in the protocol's own shape."""
    return [
        {
            "name": name,
            "description": inspect.getdoc(operation.function),
            "inputSchema": operation.tool_schema,
            "annotations": {"readOnlyHint": not operation.writes, "openWorldHint": False},
        }
        for name, operation in served().items()
        if _is_offered(operation, allowed)
    ]


def use(operation: Operation, args: dict[str, Any], ctx: Context) -> object:
    """The result, with only what the program may see."""
    ctx.visible = ctx.settings(McpSettings).read
    if strays := set(operation.withheld).intersection(args):
        raise Refusal(f"Only the person can give {', '.join(sorted(strays))}.")
    args = {k: clean(v, MAX_MESSAGE_CHARS) if isinstance(v, str) else v for k, v in args.items()}
    turns.begin(ctx)
    assert ctx.turn is not None
    # "It" means nothing to a program, and what it does must not change what "it" means in chat.
    ctx.floor, ctx.actor = Floor(told=list(ctx.floor.told)), ACTOR
    try:
        with journal.recording(ctx.session, ctx.turn):
            result = executor.run(ctx, Call(operation.name, args))
    except StorageError:
        raise
    except PatternError as stop:
        raise Refusal(_in_words(stop) if may_show(ctx, str(stop)) else _NOT_SHOWN) from None
    journal.seal(ctx.session, ctx.turn)
    ctx.session.add_all(ctx.receipts)
    try:
        return sieved(ctx, result)
    except Hidden:
        if operation.writes:
            return {}
        raise Refusal(_NOT_SHOWN) from None


def admit(ctx: Context) -> McpSettings:
    """What a program may do. Erasing says from now on that one may hold copies."""
    copies.record(ctx, "programs that use `pattern mcp`")
    return ctx.settings(McpSettings)


def _is_offered(operation: Operation, allowed: McpSettings) -> bool:
    return operation.tool in (allowed.write if operation.writes else allowed.read)


def _in_words(stop: PatternError) -> str:
    if isinstance(stop, NeedsDetail):
        return f"Nothing has changed, since `{stop.slot}` is needed: {stop}"
    if isinstance(stop, Refusal) and stop.choices:
        return f"Nothing has changed, since only the person can answer this, in chat: {stop}"
    return str(stop)
