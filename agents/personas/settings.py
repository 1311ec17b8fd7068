"""`[agents]`: changes to a persona, agents of the person's own, and one voice for all."""

import re
from typing import Literal, Self

from pydantic import ConfigDict, Field, model_validator

from agents.model.settings import Named
from tools.sections import Section, section

# Each is sent with every request, which must stay small.
MAX_PERSONA_CHARS = 600

Colour = Literal["red", "green", "yellow", "blue", "magenta", "cyan"]


class AgentSettings(Section):
    role: str | None = Field(default=None, max_length=MAX_PERSONA_CHARS)
    """The agent's job. A new agent needs one."""
    voice: str | None = Field(default=None, max_length=MAX_PERSONA_CHARS)
    """Its manner."""
    model: Named | None = None
    """Tried before the one under `[model]`, which must be set too."""
    colour: Colour | None = None
    """`red`, `green`, `yellow`, `blue`, `magenta` or `cyan`."""
    operations: list[str] | None = None
    """Those that its model is offered, such as `reminder.add` or `timer.*`."""
    topics: list[str] | None = None
    """Words that bring it a message."""


@section("agents")
class AgentsSettings(Section):
    model_config = ConfigDict(extra="allow", frozen=True)
    # Each `[agents.NAME]`.
    __pydantic_extra__: dict[str, AgentSettings] = Field(init=False)

    one_voice: bool = False
    """Pattern says everything, in place of the six agents."""

    @model_validator(mode="after")
    def _can_be_addressed(self) -> Self:
        from agents.personas import personas

        for name, agent in self.__pydantic_extra__.items():
            if not re.fullmatch(r"[a-z]{2,20}", name) or name in ("person", "me", "mcp"):
                raise ValueError(f"{name!r} can't be an agent's name; use 2 to 20 plain letters.")
            if name not in personas() and not agent.role:
                known = ", ".join(personas())
                raise ValueError(f"{name} is none of {known}, so as a new agent it needs a role.")
        return self
