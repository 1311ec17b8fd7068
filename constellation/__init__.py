"""The running system. Only the names exported here are a public interface.

Each is imported when it is first used, since every command imports this package.
"""

from importlib import import_module

# Spelt out, since importing `typing` alone takes milliseconds.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from constellation.hosted import Message, Pattern, open_pattern
    from memory.archive.store import ArchiveStore, Embedding, Entry, Filter, Space
    from memory.blocks.store import Block, BlockStore, Edit
    from memory.errors import PatternError
    from memory.store import MemoryStore, check_store

__all__ = [
    "ArchiveStore",
    "Block",
    "BlockStore",
    "Edit",
    "Embedding",
    "Entry",
    "Filter",
    "MemoryStore",
    "Message",
    "Pattern",
    "PatternError",
    "Space",
    "check_store",
    "open_pattern",
]

# The lightest first, so that a store needn't import the runtime.
_MODULES = (
    "memory.errors",
    "memory.archive.store",
    "memory.blocks.store",
    "memory.store",
    "constellation.hosted",
)


def __getattr__(name: str) -> object:
    for module in map(import_module, _MODULES if name in __all__ else ()):
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
