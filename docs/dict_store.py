"""A whole `MemoryStore` made of dictionaries, to start your own from."""

import math
import re
from dataclasses import replace

from constellation import Entry


class DictStore:
    def __init__(self):
        self.blocks = DictBlocks()
        self.archive = DictArchive()


class DictBlocks:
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


class DictArchive:
    def __init__(self):
        self._entries, self._vectors, self._last_id, self._space = {}, {}, 0, None

    def put(self, entry):
        entry = replace(entry, id=entry.id or self._last_id + 1)
        self.remove(entry.id)
        self._entries[entry.id], self._last_id = entry, max(self._last_id, entry.id)
        return entry

    def remove(self, entry_id):
        self._entries.pop(entry_id, None)
        self._vectors.pop(entry_id, None)

    def listed(self, where, limit=None):
        found = filter(where.admits, self._entries.values())
        return sorted(found, key=lambda entry: (entry.at, entry.id), reverse=True)[:limit]

    def count(self, where):
        return len(self.listed(where))

    def frequency(self, words):
        return sum(bool(_held(words, entry)) for entry in self._entries.values())

    def with_words(self, words, where, limit):
        found = [entry for entry in self.listed(where) if _held(words, entry)]
        return sorted(found, key=lambda entry: -_held(words, entry))[:limit]

    def nearest(self, query, where, limit):
        cosines = self.similarities(query, [entry.id for entry in self.listed(where)])
        return [self._entries[i] for i in sorted(cosines, key=cosines.get, reverse=True)[:limit]]

    def similarities(self, query, ids):
        known = self._vectors if query.space == self._space else {}
        return {i: _cosine(query.values, known[i]) for i in ids if i in known}

    def space(self):
        return self._space

    def unembedded(self, limit):
        waiting = sorted(self._entries.keys() - self._vectors.keys(), reverse=True)
        return [self._entries[i] for i in waiting[:limit]]

    def put_vector(self, entry, embedding):
        if self._entries.get(entry.id) == entry:
            if embedding.space != self._space:
                self._vectors, self._space = {}, embedding.space
            self._vectors[entry.id] = embedding.values

    def drop_vectors(self):
        self._vectors, self._space = {}, None


def _held(words, entry: Entry):
    """How many of the words an entry has. "Wi-Fi" is also "wifi"."""
    text = f"{entry.labelled_text} {entry.labelled_text.replace('-', '')}".lower()
    return sum(bool(re.search(_whole(word.lower()), text)) for word in words if word.strip())


def _whole(word):
    # Chinese and emoji have no spaces around them.
    return rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])" if word.isascii() else re.escape(word)


def _cosine(one, other):
    dot = sum(a * b for a, b in zip(one, other, strict=True))
    return dot / math.hypot(*one) / math.hypot(*other)
