"""What goes to a model and what comes back, in no library's terms."""

import json
from dataclasses import dataclass, field
from typing import Any

# The tool through which a model gives a structured answer.
ANSWER = "answer"
# The usual rule of thumb for English, for a server that reports no usage.
BYTES_A_TOKEN = 4


def size_of(value: object) -> int:
    """In bytes, as it is sent."""
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str).encode())


def cut(text: str, room: int) -> str:
    """The text, or as much of its start as can be sent in `room` bytes."""
    room = max(room, 0)
    while text and (size := size_of(text)) > room:
        text = text[: max(len(text) * room // size - 2, 0)].rstrip()
        text += "…" * bool(text)
    return text


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: dict[str, Any]

    @property
    def size(self) -> int:
        # With the keys that a provider's format puts around them.
        return size_of([self.name, self.description, self.schema]) + 85


@dataclass(frozen=True)
class Prompt:
    instructions: str
    # The person's side and the agents' by turns. The first and the last are the person's.
    messages: list[str]
    tools: list[Tool] = field(default_factory=list)
    # The schema of a structured answer, if one is wanted.
    answer: dict[str, Any] | None = None

    @property
    def size(self) -> int:
        texts = size_of([self.instructions, self.messages, self.answer])
        return texts + sum(tool.size for tool in self.tools)


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # None if they weren't a JSON object.
    args: dict[str, Any] | None


@dataclass(frozen=True)
class Spent:
    input_tokens: int = 0
    # Those of the input that the provider had cached.
    cached_tokens: int = 0
    output_tokens: int = 0
    # None where the price isn't known.
    dollars: float | None = None


@dataclass(frozen=True)
class Response:
    text: str
    calls: list[ToolCall]
    spent: Spent
    # Its words or its calls stop part-way: it ran out of tokens, or its server went away.
    is_cut_short: bool = False
