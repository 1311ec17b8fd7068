"""The themes that habits tend to have, and the categories that they fall under."""

import hashlib
import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from tools.patterns.settings import PatternSettings


@dataclass(frozen=True)
class Theme:
    name: str
    category: str
    remarks: tuple[str, ...]


@dataclass(frozen=True)
class Examples:
    themes: tuple[Theme, ...]
    # Remarks that tell of no habit.
    others: tuple[str, ...]

    @property
    def texts(self) -> list[str]:
        return [*remarks_of(self.themes), *self.others]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def thinned(self, step: int) -> "Examples":
        fewer = (replace(theme, remarks=theme.remarks[::step]) for theme in self.themes)
        return Examples(tuple(fewer), self.others[::step])


@dataclass(frozen=True)
class Advice:
    # The kinds of task that it is for.
    kinds: tuple[str, ...] = ()
    tip: str = ""


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _remarks(text: str) -> tuple[str, ...]:
    return tuple(remark.strip() for remark in re.split(r"[|\n]", text.strip()))


@cache
def examples() -> Examples:
    built_in = (
        Theme(name, category, _remarks(text))
        for category, table in _data()["categories"].items()
        for name, text in table.items()
    )
    return Examples(tuple(built_in), _remarks(_data()["passing"]) + _remarks(_data()["exceptions"]))


def own(settings: PatternSettings) -> tuple[Theme, ...]:
    """One for each category that the config gives remarks for."""
    return tuple(Theme(name, name, tuple(s)) for name, s in settings.categories.items() if s)


def remarks_of(themes: tuple[Theme, ...]) -> list[str]:
    return [remark for theme in themes for remark in theme.remarks]


def categories(settings: PatternSettings) -> list[str]:
    return list(dict.fromkeys([*_data()["categories"], *settings.categories]))


def advice_for(theme: str) -> Advice:
    kinds, tip = _data()["advice"].get(theme, ("", ""))
    return Advice(tuple(kinds.split()), tip)
