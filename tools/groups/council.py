"""What an operation may ask of the agents, which are a layer above it."""

from dataclasses import dataclass
from typing import Protocol

from tools.context import Context
from tools.groups.settings import Pattern
from tools.planning.draft import Draft
from tools.steps.choosing import Moment
from tools.tasks.tables import Task


@dataclass(frozen=True)
class Group:
    name: str
    pattern: Pattern
    members: tuple[str, ...]
    quorum: int
    every_hours: int | None = None

    @property
    def lead(self) -> str:
        """The deciding agent: the only one that speaks to the person, or changes anything."""
        return self.members[-1 if self.pattern == "pipeline" else 0]


@dataclass(frozen=True)
class Remark:
    agent: str
    text: str
    # In a vote, the option that it was cast for.
    vote: str | None = None
    by_model: bool = False


@dataclass(frozen=True)
class Answer:
    agent: str
    text: str
    # The job that it is about. It may not be on the list.
    task: Task | None = None


class Council(Protocol):
    """Whatever asks a model does so through `ctx.slowly`, and falls back on the agents' rules."""

    def agents(self, ctx: Context) -> list[str]: ...

    def answer(self, ctx: Context, group: Group, question: str) -> Answer | None:
        """None if no member has anything to say."""

    def view(self, ctx: Context, agent: str, question: str) -> str | None:
        """What one agent's rules make of a question."""

    def plan(self, ctx: Context, group: Group, draft: Draft) -> Draft: ...

    def choose(self, ctx: Context, group: Group, moment: Moment, tasks: list[Task]) -> Task: ...

    def check_in(self, ctx: Context, group: Group, turn: int) -> str | None:
        """What a sleeptime group's rules would say now. It writes nothing."""

    def review(
        self, ctx: Context, group: Group, nudge: Remark, *, may_hold: bool, may_ask_model: bool
    ) -> str | None:
        """The words in which to send a nudge, or None to hold it back."""

    def objection(self, text: str) -> str | None:
        """Why an agent's words can't go to the person."""

    def is_private(self, text: str) -> bool:
        """It is about medication, or comes near a crisis, so no model is asked about it."""
