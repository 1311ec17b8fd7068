"""The archive's contract, on the SQLite store."""

import pytest

from memory.archive.contract import CHECKS
from memory.archive.store import NOTE, Embedding, Entry

each_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)


@each_check
async def test_the_sqlite_store(person, check):
    await person.runtime.transactions.run(lambda ctx: check(ctx.archive))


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
