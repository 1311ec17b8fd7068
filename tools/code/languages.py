"""The languages that can be read, from `languages.toml`."""

import tomllib
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from memory.errors import PatternError


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    grammar: dict[str, str]
    nodes: dict[str, str]
    macros: bool = False


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LANGUAGES = {name: Language(name, **table) for name, table in _TABLES.items()}
BY_SUFFIX = {suffix: each for each in LANGUAGES.values() for suffix in each.grammar}


def named(text: str) -> Language:
    """By its name, its title or a file extension: "csharp", "C#" or "cs"."""
    name = text.strip().lower().replace("golang", "go")
    for language in LANGUAGES.values():
        if name in (language.name, language.title.lower()) or f".{name}" in language.grammar:
            return language
    raise ValueError(f"{text!r} isn't one of {', '.join(LANGUAGES)}.")


def require_extra() -> None:
    grammars = {where.partition(".")[0] for x in LANGUAGES.values() for where in x.grammar.values()}
    if not all(map(find_spec, ["tree_sitter", "pathspec", *grammars])):
        raise PatternError(
            "Reading code needs the extra `code`. Install Pattern again with it: "
            "pip install 'pattern-constellation[code]', or '.[code]' in a checkout."
        )
