"""How an operation gets a text's embedding, though nothing slow may run in a transaction.

It asks its context. If the answer isn't there yet, the transaction is dropped, the text is
embedded, and the work starts again. So a turn that needs no embedding never waits for one.
"""

from dataclasses import dataclass

from memory.archive.store import Embedding


@dataclass(frozen=True)
class Meaning:
    embedding: Embedding | None
    # Where there is none: words that complete "I searched by words only, since …".
    lack: str = ""


class NeedsMeaning(Exception):
    """Only `Transactions` catches this."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
