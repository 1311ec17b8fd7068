"""The six agents. Each is one TOML file here: its role, its operations and its voice."""

import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

# Speaks when nothing points to another agent, and lends its lines to those that lack one.
HOST = "pattern"


class Persona(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    colour: str
    # Patterns such as "reminder.*".
    operations: list[str]
    # Words that bring it a message which matched no phrase.
    topics: frozenset[str]
    # Wordings by occasion, such as "greeting".
    lines: dict[str, list[str]]

    def looks_after(self, op: str) -> bool:
        return any(fnmatchcase(op, pattern) for pattern in self.operations)

    def wordings(self, occasion: str) -> list[str]:
        return self.lines.get(occasion) or personas()[HOST].lines[occasion]


@cache
def personas() -> dict[str, Persona]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {f.stem: Persona(name=f.stem, **tomllib.loads(f.read_text("utf-8"))) for f in files}


def owner_of(op: str) -> Persona:
    return next((p for p in personas().values() if p.looks_after(op)), personas()[HOST])
