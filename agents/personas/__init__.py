"""The six agents. Each is one TOML file here: its role, its operations and its voice."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from agents.model.settings import ModelChoice
from agents.personas.settings import AgentSettings, AgentsSettings
from tools.context import Preferences
from tools.sections import HasSections, section_in

# Speaks when nothing points to another agent, and lends its lines to those that lack one.
HOST = "pattern"


class Persona(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    # What the other agents are told that it looks after, and what a model is told that it is.
    field: str
    role: str
    voice: str
    model: ModelChoice | None = None
    colour: str
    # Patterns such as "reminder.*". The host lists none, and has all that no other lists.
    operations: list[str] | None = None
    # Those that its model is always offered. The rest come with a message that bears on them.
    everyday: list[str]
    # Words that bring it a message which matched no phrase.
    topics: frozenset[str]
    # Wordings by occasion, such as "greeting".
    lines: dict[str, list[str]]

    def looks_after(self, op: str) -> bool:
        if self.operations is None:
            return owner_of(op).name == self.name
        return any(fnmatchcase(op, pattern) for pattern in self.operations)

    def wordings(self, occasion: str) -> list[str]:
        return self.lines.get(occasion) or personas()[HOST].lines[occasion]


@cache
def personas() -> dict[str, Persona]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {f.stem: Persona(name=f.stem, **tomllib.loads(f.read_text("utf-8"))) for f in files}


@cache
def owner_of(op: str) -> Persona:
    listing = (p for p in personas().values() if p.operations and p.looks_after(op))
    return next(listing, personas()[HOST])


def cast(preferences: HasSections) -> dict[str, Persona]:
    """The six as the config has changed them, and any that it adds."""
    changes = section_in(preferences.sections, AgentsSettings).__pydantic_extra__
    return personas() | {name: _changed(name, change) for name, change in changes.items()}


def has_one_voice(preferences: Preferences) -> bool:
    return section_in(preferences.sections, AgentsSettings).one_voice


def voice_of(preferences: Preferences, agent: Persona) -> Persona:
    """Who speaks for this agent."""
    return cast(preferences)[HOST] if has_one_voice(preferences) else agent


def _changed(name: str, change: AgentSettings) -> Persona:
    given = {key: value for key, value in change if value is not None}
    given |= {"field": change.role} if change.role else {}
    given |= {"topics": [topic.lower() for topic in change.topics]} if change.topics else {}
    given |= {"everyday": change.operations} if change.operations else {}
    if name in personas():
        return Persona(**dict(personas()[name]) | given)
    # Its lines go through `str.format`.
    role = (change.role or "").replace("{", "{{").replace("}", "}}")
    own = {"greeting": [f"{name.capitalize()} here."], "role": [f"I'm {name.capitalize()}: {role}"]}
    blank = {"name": name, "operations": [], "topics": [], "lines": own}
    return Persona(**dict(personas()[HOST]) | blank | given)
