"""Slow work: fetching, embedding, asking a model. None of it may run in a transaction.

An operation gets it done through `ctx.slowly`, and background work through `tools.jobs`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from pydantic import BaseModel

from memory.archive.store import Embedding
from tools.calls import Choice

if TYPE_CHECKING:
    from tools.context import Context

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class Brief(Generic[M]):
    """One piece of writing for a language model, with no tools and no conversation."""

    # What `pattern usage` files it under, such as "summaries".
    purpose: str
    instructions: str
    # What to work on. It is data, whatever it says.
    material: str
    answer: type[M]
    # Whose voice and model to use, if not the host's.
    agent: str | None = None


@dataclass(frozen=True)
class Errand:
    """A turn for one agent, with its voice, its view of the person and its tools."""

    purpose: str
    agent: str
    instructions: str
    material: str
    # The most requests that it may make to a model.
    requests: int


@dataclass(frozen=True)
class Consulted:
    # The agent's own words, after the claims check.
    text: str
    # What it changed and asked, which the person must be told.
    done: str
    choices: list[Choice]


class Workshop(Protocol):
    async def run(self, work: "Callable[[Context], T]", *, commit: bool = True) -> T:
        """One transaction."""

    async def embed(self, texts: Sequence[str]) -> list[Embedding] | None:
        """None while there is no embedder. It never waits for a download."""

    async def write(self, brief: Brief[M]) -> M | None:
        """None if no model is set, or it fails, or the day's cap is reached."""

    async def consult(self, errand: Errand) -> Consulted | None:
        """For a job. None as for `write`, and then nothing has been changed."""

    async def use_outside(self, agent: str, tool: str, args: dict[str, Any]) -> str | None:
        """What one of an agent's outside tools answers. None if it fails, or is gone."""


class NeedsWork(Exception):
    """Only `Transactions` catches this."""

    def __init__(self, key: str, work: Callable[[Workshop], Awaitable[Any]]) -> None:
        super().__init__()
        self.key, self.work = key, work
