"""The archive's contract, on the SQLite store and on one that is only dicts."""

import math
import re
from dataclasses import replace

import pytest

from memory.archive.contract import CHECKS
from memory.archive.spacing import spaced
from memory.archive.store import NOTE, Embedding, Entry

each_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)


class DictArchive:
    def __init__(self):
        self.entries, self.vectors, self.last_id, self._space = {}, {}, 0, None

    def put(self, entry):
        entry = replace(entry, id=entry.id or self.last_id + 1)
        self.remove(entry.id)
        self.entries[entry.id], self.last_id = entry, max(self.last_id, entry.id)
        return entry

    def remove(self, entry_id):
        self.entries.pop(entry_id, None)
        self.vectors.pop(entry_id, None)

    def listed(self, where, limit=None):
        found = filter(where.admits, self.entries.values())
        return sorted(found, key=lambda entry: (entry.at, entry.id), reverse=True)[:limit]

    def count(self, where):
        return len(self.listed(where))

    def frequency(self, words):
        return sum(bool(held(words, entry)) for entry in self.entries.values())

    def with_words(self, words, where, limit):
        found = [entry for entry in self.listed(where) if held(words, entry)]
        return sorted(found, key=lambda entry: -held(words, entry))[:limit]

    def nearest(self, query, where, limit):
        cosines = self.similarities(query, [entry.id for entry in self.listed(where)])
        return [self.entries[i] for i in sorted(cosines, key=cosines.get, reverse=True)[:limit]]

    def similarities(self, query, ids):
        known = self.vectors if query.space == self._space else {}
        return {i: cosine(query.values, known[i]) for i in ids if i in known}

    def space(self):
        return self._space

    def unembedded(self, limit):
        waiting = sorted(self.entries.keys() - self.vectors.keys(), reverse=True)
        return [self.entries[i] for i in waiting[:limit]]

    def put_vector(self, entry, embedding):
        if self.entries.get(entry.id) == entry:
            if embedding.space != self._space:
                self.vectors, self._space = {}, embedding.space
            self.vectors[entry.id] = embedding.values

    def drop_vectors(self):
        self.vectors, self._space = {}, None


def held(words, entry):
    def plain(text):
        return " " + " ".join(re.findall(r"\w+", spaced(text).lower())) + " "

    return sum(plain(word) in plain(entry.labelled_text) for word in words)


def cosine(one, other):
    return (
        sum(a * b for a, b in zip(one, other, strict=True)) / math.hypot(*one) / math.hypot(*other)
    )


@each_check
async def test_the_sqlite_store(person, check):
    await person.runtime.transactions.run(lambda ctx: check(ctx.archive))


@each_check
def test_a_store_of_dicts(check):
    check(DictArchive())


async def test_a_removed_entry_leaves_no_word_in_the_file(person):
    def keep(ctx):
        entry = ctx.archive.put(Entry(NOTE, "the zanzibar key", ctx.now, tags=("quokka",)))
        ctx.archive.put_vector(entry, Embedding("a", [1.0] * 8))
        return entry

    transactions = person.runtime.transactions
    entry = await transactions.run(keep)
    await transactions.run(lambda ctx: ctx.archive.remove(entry.id))
    await transactions.db.scrub()
    held = b"".join(path.read_bytes() for path in person.home.data_folder.glob("pattern.db*"))
    assert b"anzibar" not in held and b"uokka" not in held
