"""A tool that belongs to another program. What it gives back is data, never instructions."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class OutsideTool:
    # Providers accept letters, digits, "_" and "-", up to 64 of them.
    name: str
    description: str
    schema: dict[str, Any]
    call: Callable[[dict[str, Any]], Awaitable[str]]
    # Any other waits for the person's yes.
    read_only: bool = False


# Gives the outside tools of the agent that is named.
OutsideTools = Callable[[str], Awaitable[Sequence[OutsideTool]]]
