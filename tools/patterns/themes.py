"""The themes that habits tend to have, and the categories that they fall under."""

import re
import tomllib
from dataclasses import dataclass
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
class Advice:
    # The kinds of task that it is for.
    kinds: tuple[str, ...] = ()
    tip: str = ""


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _remarks(text: str) -> tuple[str, ...]:
    return tuple(remark.strip() for remark in re.split(r"[|\n]", text.strip()))


def themes(settings: PatternSettings) -> tuple[Theme, ...]:
    """The built-in ones, and one for each category that the config gives remarks for."""
    built_in = (
        Theme(name, category, _remarks(text))
        for category, table in _data()["categories"].items()
        for name, text in table.items()
    )
    own = (Theme(name, name, tuple(said)) for name, said in settings.categories.items() if said)
    return (*built_in, *own)


def categories(settings: PatternSettings) -> list[str]:
    return list(dict.fromkeys([*_data()["categories"], *settings.categories]))


def passing_remarks() -> tuple[str, ...]:
    return _remarks(_data()["passing"])


def advice_for(theme: str) -> Advice:
    kinds, tip = _data()["advice"].get(theme, ("", ""))
    return Advice(tuple(kinds.split()), tip)
