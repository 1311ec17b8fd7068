"""The tools that one agent is offered, and the operation that each call of one means."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from agents.model.exchange import Tool, ToolCall
from agents.model.outside import OutsideTool
from agents.personas import HOST, Persona
from tools.calls import Call
from tools.operation import OPERATIONS, Operation, Refusal
from tools.reply import series
from tools.text import printable, storable
from tools.words import gist

HAND_OVER, SEND = "hand_over", "send_message"
# In bytes: what is left of a request after the persona and a useful view of the person.
EVERYDAY_ROOM = 2_800
CALLED_FOR_ROOM = 1_200
# Those who add outside tools choose to send more.
OUTSIDE_TOOLS_ROOM = 8_000


class BadCall(Exception):
    """Its text tells the model what to put right."""


@dataclass(frozen=True)
class _Shared:
    """A tool that every agent has. Several operations make one, since each tool costs bytes."""

    description: str
    operations: tuple[str, ...]
    arguments: dict[str, str]


_SHARED = {
    "block": _Shared(
        "Read or edit a memory block. replace takes old and new.",
        tuple(f"block.{a}" for a in "show list append replace create load archive".split()),
        dict.fromkeys(["label", "text", "old", "new"], "string"),
    ),
    "recall": _Shared(
        "Keep an insight (text) that all agents can find; read or delete one (id).",
        ("recall.insert", "recall.read", "recall.delete"),
        {"text": "string", "id": "integer"},
    ),
    "search": _Shared(
        "Search notes, insights and past messages.", ("search",), {"query": "string"}
    ),
}


def schema_of(model: dict[str, Any], without: Sequence[str] = ()) -> dict[str, Any]:
    """A JSON schema, less what tells a model nothing."""
    properties = {}
    for name, given in model.get("properties", {}).items():
        kinds = [kind for kind in given.get("anyOf", ()) if kind != {"type": "null"}]
        if len(kinds) == 1:
            given = {key: value for key, value in given.items() if key != "anyOf"} | kinds[0]
        if name not in without:
            properties[name] = {k: v for k, v in given.items() if k not in ("title", "default")}
    kept: dict[str, Any] = {key: model[key] for key in ("required", "$defs") if key in model}
    return {"type": "object", "properties": properties, **kept}


class Toolset:
    def __init__(
        self, agent: Persona, talk: str, outside: Sequence[OutsideTool], colleagues: Sequence[str]
    ) -> None:
        """`talk` is the message and what led to it. It may be handed over to `colleagues`."""
        self._colleagues = colleagues
        own = sorted(name for name, op in OPERATIONS.items() if _is_own(agent, op))
        self._operations = {_tool_for(op).name: OPERATIONS[op] for op in own}
        everyday: list[Tool] = []
        called_for: list[Tool] = []
        for operation in self._operations.values():
            tool = _tool_for(operation.name)
            if any(fnmatchcase(operation.name, each) for each in agent.everyday):
                everyday.append(tool)
            elif _bearing(tool, talk):
                called_for.append(tool)
        self.tools = _most_useful(everyday, talk, EVERYDAY_ROOM)
        self.tools += [self._shared(name, shared) for name, shared in _SHARED.items()]
        self._operations[SEND] = OPERATIONS[SEND]
        self.tools.append(_tool_for(SEND))
        if colleagues:
            to = {"agent": {"type": "string", "enum": list(colleagues)}}
            schema = schema_of({"properties": to, "required": ["agent"]})
            self.tools.append(Tool(HAND_OVER, "Let the agent whose job this is answer.", schema))
        self.tools += _most_useful(called_for, talk, CALLED_FOR_ROOM)
        taken = {*self._operations, *_SHARED, HAND_OVER}
        self._outside = {tool.name: tool for tool in outside if tool.name not in taken}
        tools = [Tool(t.name, t.description, t.schema) for t in self._outside.values()]
        self.tools += _most_useful(tools, talk, OUTSIDE_TOOLS_ROOM)

    def meaning_of(self, call: ToolCall) -> Call | OutsideTool:
        """Raises `BadCall`."""
        if call.args is None:
            raise BadCall("The arguments must be one JSON object.")
        if call.name in self._outside:
            return self._outside[call.name]
        args = {key: _tidied(value) for key, value in call.args.items() if value is not None}
        if call.name == HAND_OVER and self._colleagues:
            if (agent := str(args.get("agent")).lower()) not in self._colleagues:
                raise BadCall(f"The agents are {series(self._colleagues)}.")
            return Call(HAND_OVER, {"agent": agent})
        operation = self._operation(call.name, args)
        if call.name in _SHARED:
            # Models fill in the arguments of the other actions with blanks.
            args = {key: value for key, value in args.items() if value not in ("", 0)}
        if withheld := [name for name in operation.withheld if name in args]:
            raise BadCall(f"Leave out {series(withheld)}: only the person can give that.")
        try:
            operation.validate(args)
        except Refusal as refusal:
            raise BadCall(str(refusal)) from None
        return Call(operation.name, args)

    def _operation(self, tool: str, args: dict[str, Any]) -> Operation:
        if tool in self._operations:
            return self._operations[tool]
        if tool not in _SHARED:
            raise BadCall(f"You have no such tool. Yours: {series([t.name for t in self.tools])}.")
        name = f"{tool}.{args.pop('action', '')}" if tool != "search" else tool
        if name not in _SHARED[tool].operations:
            raise BadCall("Give one of the listed actions.")
        return OPERATIONS[name]

    def _shared(self, name: str, shared: _Shared) -> Tool:
        properties: dict[str, Any] = {arg: {"type": kind} for arg, kind in shared.arguments.items()}
        if len(shared.operations) > 1:
            actions = [op.partition(".")[2] for op in shared.operations]
            properties = {"action": {"type": "string", "enum": actions}} | properties
        schema = {"properties": properties, "required": list(properties)[:1]}
        return Tool(name, shared.description, schema_of(schema))


def _is_own(agent: Persona, operation: Operation) -> bool:
    if operation.name == "undo":
        # It reaches into every area, so it is no tool for other programs.
        return agent.name == HOST
    is_shared = operation.name.partition(".")[0] in (*_SHARED, SEND)
    # The person's code goes to a model only with `--send-code`.
    is_offered = operation.tool not in (None, "code")
    return is_offered and not is_shared and agent.looks_after(operation.name)


@cache
def _tool_for(op: str) -> Tool:
    operation = OPERATIONS[op]
    opening = (inspect.getdoc(operation.function) or "").partition("\n\n")[0]
    schema = schema_of(operation.arguments.model_json_schema(), operation.withheld)
    return Tool(op.replace(".", "_"), " ".join(opening.split()), schema)


def _bearing(tool: Tool, talk: str) -> int:
    """By the words that they share. One of the name's counts double."""
    said = gist(talk)
    return 2 * len(said & gist(tool.name.replace("_", " "))) + len(said & gist(tool.description))


def _most_useful(tools: list[Tool], talk: str, room: int) -> list[Tool]:
    """All that fit, in their order. Those that bear most on the talk go in first."""
    kept = set()
    for tool in sorted(tools, key=lambda tool: -_bearing(tool, talk)):
        if tool.size <= room:
            kept.add(tool.name)
            room -= tool.size
    return [tool for tool in tools if tool.name in kept]


def _tidied(value: object) -> object:
    return printable(storable(value)) if isinstance(value, str) else value
