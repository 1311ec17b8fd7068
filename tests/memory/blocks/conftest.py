import pytest


class DictStore:
    """The least that a replacement has to be. It knows nothing of pycrdt."""

    def __init__(self):
        self._blocks, self._edits = {}, {}

    def all(self):
        return list(self._blocks.values())

    def get(self, label):
        return self._blocks.get(label)

    def put(self, block, edits=()):
        self._blocks[block.label] = block
        self._edits.setdefault(block.label, {}).update({edit.version: edit for edit in edits})

    def delete(self, label):
        self._blocks.pop(label, None)
        self._edits.pop(label, None)

    def edits(self, label, first, last):
        log = self._edits.get(label, {})
        return [log[version] for version in sorted(log) if first <= version <= last]

    def version_at(self, label, instant):
        log = self._edits.get(label, {}).values()
        return max((edit.version for edit in log if edit.at <= instant), default=0)


@pytest.fixture(scope="session")
def new_store():
    return DictStore
