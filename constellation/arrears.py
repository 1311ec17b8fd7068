"""Records of what was sent that a full disk refused. They are written once there is room."""

from collections.abc import Callable, Sequence

import structlog

from constellation.transactions import Transactions
from memory.errors import StorageError
from tools.context import Context

log = structlog.get_logger()

Record = Callable[[Context], None]


class Arrears:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._owed: list[tuple[Sequence[int], Record]] = []

    @property
    def letter_ids(self) -> set[int]:
        """The person has these, though the outbox still says that they are waiting."""
        return {id_ for letter_ids, _ in self._owed for id_ in letter_ids}

    async def record(self, letter_ids: Sequence[int], record: Record) -> None:
        try:
            await self._transactions.run(record)
        except StorageError:
            self._owed.append((letter_ids, record))

    async def pay(self) -> None:
        """Write as many as there is room for, the oldest first. One caller at a time."""
        while self._owed:
            try:
                await self._transactions.run(self._owed[0][1])
            except StorageError:
                return
            except Exception:
                # Such as a letter that has been erased since. It must not hold up the rest.
                log.exception("a late record failed")
            del self._owed[0]
