"""Lines of a core block that rows already hold. They are made on reading, so can't go stale."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from memory.blocks.catalogue import CORE
from tools.context import Context

Source = Callable[[Context], Iterable[str]]

_SOURCES: defaultdict[str, list[Source]] = defaultdict(list)


def facts_in(label: str) -> Callable[[Source], Source]:
    """Show a function's lines with a core block. Features do this in their `facts.py`."""
    if label not in CORE:
        raise ValueError(f"{label} isn't a core block.")

    def register(source: Source) -> Source:
        _SOURCES[label].append(source)
        return source

    return register


def facts_of(ctx: Context, label: str) -> list[str]:
    return [line for source in _SOURCES.get(label, ()) for line in source(ctx)]
