"""The part of memory that a program can replace: the blocks and the archive."""

from collections.abc import Callable
from typing import Protocol

from memory.archive import contract as archive_contract
from memory.archive.store import ArchiveStore
from memory.blocks import contract as block_contract
from memory.blocks.store import BlockStore


class MemoryStore(Protocol):
    """Every call comes from one thread, which isn't the event loop's."""

    @property
    def blocks(self) -> BlockStore: ...

    @property
    def archive(self) -> ArchiveStore: ...


def check_store(new_store: Callable[[], MemoryStore]) -> None:
    """Raise at the first rule that a store breaks. `new_store` gives an empty one each time."""
    if not __debug__:
        raise RuntimeError("The checks are assertions, which `python -O` leaves out.")
    rule = ""
    try:
        for block_check in block_contract.CHECKS:
            rule = block_check.__name__
            block_check(new_store().blocks)
        for archive_check in archive_contract.CHECKS:
            rule = archive_check.__name__
            archive_check(new_store().archive)
    except AssertionError as error:
        raise AssertionError(f"The store breaks a rule: {rule.replace('_', ' ')}.") from error
