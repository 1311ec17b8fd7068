"""A `[section]` of `config.toml`. A feature defines its own in its `settings.py`."""

import re
from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

S = TypeVar("S", bound=BaseModel)


class Section(BaseModel):
    """Every key has a default, since the section may be left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _in_any_spelling(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        return {key_of(key): value for key, value in table.items()}


def key_of(written: str) -> str:
    """ "Day-Starts" is day_starts."""
    return re.sub(r"[-\s]+", "_", written.strip().lower())


class HasSections(Protocol):
    """The settings, or the preferences that features get from them."""

    @property
    def sections(self) -> Mapping[str, BaseModel]: ...


SECTIONS: dict[str, type[BaseModel]] = {}


def section(name: str) -> Callable[[type[S]], type[S]]:
    """Register a `Section`, or a `RootModel` of a dict of them for `[name.anything]`."""

    def register(model: type[S]) -> type[S]:
        SECTIONS[name] = model
        return model

    return register


def section_in(sections: Mapping[str, BaseModel], model: type[S]) -> S:
    """The section of this kind, or its defaults."""
    return next((each for each in sections.values() if isinstance(each, model)), None) or model()
