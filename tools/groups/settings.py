"""What defines a group, and the `[groups.NAME]` sections of the config."""

import re
from difflib import get_close_matches
from typing import Literal, Self, get_args

from pydantic import Field, RootModel, field_validator, model_validator

from tools.sections import Section, section

Pattern = Literal["supervisor", "round-robin", "pipeline", "dynamic", "voting", "sleeptime"]

PLANNING, WHAT_NOW, SLEEPTIME = "planning", "what-now", "sleeptime"
# Pattern's own features call on these, each in one way, so only their members can change.
SHIPPED: dict[str, tuple[Pattern, tuple[str, ...]]] = {
    PLANNING: ("pipeline", ("entropy", "flux", "momentum")),
    WHAT_NOW: ("voting", ("entropy", "flux", "momentum")),
    SLEEPTIME: ("sleeptime", ("pattern", "entropy", "flux", "archive", "momentum", "anchor")),
}
# The six and two more. With a model, each member is one request.
MOST_MEMBERS = 8
# It has to be typed after an "@".
LONGEST_NAME = 30

_OTHER_NAMES = {"vote": "voting", "rotating": "round-robin", "background": "sleeptime"}


def name_of(written: str) -> str:
    """ "What now?" is what-now."""
    name = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", written).casefold()))
    if not name[:1].isalpha() or len(name) > LONGEST_NAME:
        raise ValueError(f"a group's name begins with a letter, and has up to {LONGEST_NAME}")
    return name


def pattern_in(written: str) -> str | None:
    known = {name: name for name in get_args(Pattern)} | _OTHER_NAMES
    near = get_close_matches(written[:LONGEST_NAME].strip().lower(), known, n=1, cutoff=0.8)
    return known[near[0]] if near else None


class Makeup(Section):
    members: tuple[str, ...]
    """Up to 8 agents. The first leads; in a pipeline they are the stages, in order."""
    pattern: Pattern | None = None
    """`supervisor` (if unset), `round-robin`, `pipeline`, `dynamic`, `voting` or `sleeptime`."""
    quorum: int | None = Field(None, ge=1)
    """For a vote: how many ballots it takes. Unset, more than half of the members."""
    every_hours: int | None = Field(None, ge=1, le=7 * 24)
    """For a sleeptime group: the hours between its check-ins. Unset, 4."""

    @field_validator("pattern", mode="before")
    @classmethod
    def _in_any_wording(cls, value: object) -> object:
        return (pattern_in(value) or value) if isinstance(value, str) else value

    @field_validator("members", mode="before")
    @classmethod
    def _as_names(cls, value: object) -> object:
        names = re.findall(r"[\w-]+", value) if isinstance(value, str) else value
        if not isinstance(names, list | tuple):
            return names
        return tuple(dict.fromkeys(str(name).strip(" @").lower() for name in names))

    @model_validator(mode="after")
    def _can_meet(self) -> Self:
        if not 1 <= len(self.members) <= MOST_MEMBERS:
            raise ValueError(f"a group has from 1 to {MOST_MEMBERS} members")
        if (self.quorum or 0) > len(self.members):
            raise ValueError("the quorum is more than the number of members")
        return self


def check(name: str, makeup: Makeup) -> None:
    if name in SHIPPED and makeup.pattern not in (None, SHIPPED[name][0]):
        raise ValueError(f"{name} is always a {SHIPPED[name][0]} group; its members can change")


@section("groups")
class Groups(RootModel[dict[str, Makeup]]):
    root: dict[str, Makeup] = Field(default_factory=dict)

    @field_validator("root")
    @classmethod
    def _by_name(cls, written: dict[str, Makeup]) -> dict[str, Makeup]:
        groups = {name_of(name): makeup for name, makeup in written.items()}
        for name, makeup in groups.items():
            check(name, makeup)
        return groups
