"""Looks up a country's emergency, crisis and poison numbers in `helplines.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Helplines:
    """Each is worded to follow "call". None means that no number is confirmed."""

    emergency: str | None = None
    crisis: str | None = None
    poison: str | None = None


def helplines_for(country: str | None) -> Helplines:
    """`country` is ISO 3166 alpha-2, in either case. An unlisted one has no numbers."""
    return directory().get((country or "").strip().upper(), Helplines())


@cache
def directory() -> dict[str, Helplines]:
    table = tomllib.loads((files(__package__) / "helplines.toml").read_text("utf-8"))
    return {country: Helplines(**numbers) for country, numbers in table.items()}
