"""A block's text as a pycrdt document. Nothing else touches pycrdt."""

from collections.abc import Iterable

from memory.blocks.splices import Splice, by_words


class Document:
    def __init__(self, updates: Iterable[bytes] = ()) -> None:
        # Imported here, since neither starting up nor reading the present text needs it.
        from pycrdt import Doc, Text

        self._doc: Doc[Text] = Doc()
        self._text = self._doc.get("text", type=Text)
        for update in updates:
            self.absorb(update)

    @property
    def text(self) -> str:
        return str(self._text)

    def absorb(self, update: bytes) -> None:
        if update:
            self._doc.apply_update(update)

    def become(self, text: str) -> bytes:
        """Change only the words that differ, and give the update."""
        return self.splice(by_words(self.text, text))

    def splice(self, splices: Iterable[Splice]) -> bytes:
        """Make changes that don't overlap, and give the update, which is empty if there's none."""
        before = self.text
        updates: list[bytes] = []
        watching = self._doc.observe(lambda event: updates.append(event.update))
        with self._doc.transaction():
            for splice in sorted(splices, reverse=True):
                # pycrdt counts UTF-8 bytes.
                start, end = (len(before[:at].encode()) for at in (splice.start, splice.end))
                if end > start:
                    del self._text[start:end]
                if splice.text:
                    self._text.insert(start, splice.text)
        self._doc.unobserve(watching)
        return updates[0] if updates else b""


def concurrently(text: str, *sides: Iterable[Splice]) -> str:
    """The text after each side has changed a copy of its own, and the copies have merged."""
    shared = Document()
    seed = shared.become(text)
    for side in sides:
        shared.absorb(Document([seed]).splice(side))
    return shared.text
