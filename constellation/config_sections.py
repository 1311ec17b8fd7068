"""Reads the `[sections]` of `config.toml`, each by the model that its owner registered."""

import reprlib
from functools import cache
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel, ValidationError

from constellation import spellings
from memory.errors import PatternError
from tools.sections import SECTIONS

_ROOT = Path(__file__).parent.parent


class ConfigError(PatternError):
    """A setting can't be used. The sentence names it, and where it was set."""


@cache
def known_sections() -> dict[str, type[BaseModel]]:
    """Any folder, such as `tools/patterns`, may define one in its `settings.py`."""
    for layer in ("tools", "agents", "constellation"):
        for path in sorted(_ROOT.glob(f"{layer}/**/settings.py")):
            import_module(".".join(path.relative_to(_ROOT).with_suffix("").parts))
    return SECTIONS


def read_section(name: str, table: object, place: object) -> BaseModel:
    """`place` is where it was written, such as the file's path. Validators get it as context."""
    known = known_sections()
    if name not in known:
        meant = spellings.closest(name, known, spellings.LOOSE_MATCH)
        advice = f"did you mean [{meant}]?" if meant else "most settings go at the top, with none."
        raise ConfigError(f"{place} has an unknown section [{name}]; {advice}")
    try:
        return known[name].model_validate(table, context=place)
    except ValidationError as error:
        first = error.errors()[0]
        *parents, key = (name, *map(str, first["loc"]))
        where = f"under [{'.'.join(parents)}] in {place}" if parents else f"in {place}"
        if first["type"] == "extra_forbidden":
            raise ConfigError(
                f"{reprlib.repr(key)} isn't a setting {where}. If it is a general one, "
                "move it above the first section."
            ) from None
        # The value is left out, since it may be a key or a token.
        reason = first["msg"].removeprefix("Value error, ")
        raise ConfigError(f"The setting {key} {where} can't be used: {reason}") from None
