"""Defining an operation, and the ways in which one can stop short."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from memory.errors import PatternError
from tools.areas import Area
from tools.calls import Choice

F = TypeVar("F", bound=Callable[..., Any])


class Refusal(PatternError):
    """The operation changed nothing, and says why. Choices offer a way forward."""

    def __init__(self, message: str, *choices: Choice) -> None:
        super().__init__(message)
        self.choices = choices


class NeedsDetail(PatternError):
    """The operation changed nothing, and needs one more argument."""

    def __init__(
        self, prompt: str, slot: str, expects: str | None, unanswered: str, keep: dict[str, Any]
    ) -> None:
        super().__init__(prompt)
        self.slot, self.expects, self.unanswered, self.keep = slot, expects, unanswered, keep


def ask(
    prompt: str, *, slot: str, unanswered: str, expects: str | None = None, **keep: Any
) -> NoReturn:
    """Stop, and run again with the person's answer in `slot` and with `keep` as arguments."""
    raise NeedsDetail(prompt, slot, expects, unanswered, keep)


@dataclass(frozen=True)
class Operation:
    name: str
    function: Callable[..., Any]
    writes: bool
    # What a message that leads here is taken to mean.
    intent: str
    # Set if it is offered as a tool, to models and over MCP. Its docstring describes it to them.
    tool: Area | None = None
    # Arguments that only the person may give, such as the answer to "are you sure?".
    withheld: tuple[str, ...] = ()
    # The name of its slash command, if it has one.
    slash: str | None = None
    # An MCP tool is kept for ever. A step of a conversation, or the person's own verdict, is
    # better left to the agents.
    mcp: bool = True

    @cached_property
    def arguments(self) -> type[BaseModel]:
        _context, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid"), **fields)

    @cached_property
    def tool_schema(self) -> dict[str, Any]:
        """The JSON Schema of the arguments that a model or a program may give."""
        schema = self.arguments.model_json_schema()
        schema["properties"] = {
            name: {key: value for key, value in each.items() if key != "title"}
            for name, each in schema["properties"].items()
            if name not in self.withheld
        }
        del schema["title"]
        return schema

    def validate(self, args: dict[str, Any]) -> dict[str, Any]:
        try:
            return dict(self.arguments.model_validate(args))
        except ValidationError as error:
            faults = "; ".join(f"{e['loc'][0]}: {e['msg'].lower()}" for e in error.errors())
            raise Refusal(f"{self.name} can't take those arguments ({faults}).") from error


OPERATIONS: dict[str, Operation] = {}


def operation(
    name: str,
    *,
    writes: bool = False,
    intent: str | None = None,
    tool: Area | None = None,
    withheld: tuple[str, ...] = (),
    slash: str | None = None,
    mcp: bool = True,
) -> Callable[[F], F]:
    """Register a function of a `Context` and typed arguments that returns a dataclass."""

    def register(function: F) -> F:
        if name in OPERATIONS:
            raise ValueError(f"Two operations are named {name}.")
        meant = name if intent is None else intent
        OPERATIONS[name] = Operation(name, function, writes, meant, tool, withheld, slash, mcp)
        return function

    return register
