import pytest

from memory import journal
from memory.blocks import catalogue, erasing, versions
from memory.blocks.store import Block
from memory.errors import PatternError


async def on_store(person, work):
    return await person.runtime.transactions.run(lambda ctx: work(ctx.blocks))


async def seed(person, label, texts):
    """Without operations, whose replies quote the text."""

    def write(ctx):
        block = Block(label)
        for text in texts:
            block = versions.record(ctx.blocks, block, text, "flux", ctx.now)

    await person.runtime.transactions.run(write)


async def file_bytes(person):
    await person.runtime.transactions.db.scrub()
    files = person.home.data_folder.glob("pattern.db*")
    return b"".join(path.read_bytes() for path in files).lower()


async def test_words_leave_the_text_the_history_and_the_file(person):
    later = [f"day {number}" for number in range(versions.EDITS_PER_DOCUMENT + 5)]
    await seed(person, "past", ["pack\nZanzibar 護照", "pack", *later])
    await seed(person, "present", ["fly to ZANZIBAR\n護照 soon"])
    await seed(person, "neither", ["stay home"])
    assert b"zanzibar" in await file_bytes(person)

    for step in (erasing.holding, erasing.erase):
        found = await on_store(person, lambda store, step=step: step(store, "zanzibar 護照"))
        assert found == ["past", "present"]

    left = await file_bytes(person)
    assert b"zanzibar" not in left and "護照".encode() not in left
    assert (await person.calls("block.show", label="present"))["text"] == "fly to soon"
    first = await person.calls("block.show", label="past", at="1")
    assert (first["text"], first["author"]) == ("pack", "flux")
    await person.calls("block.append", label="present", text="again")
    assert (await person.calls("block.show", label="present", at="2"))["text"].endswith("\nagain")


async def test_no_words_match_nothing(person):
    await seed(person, "trip", ["a b"])
    assert await on_store(person, lambda store: erasing.erase(store, " ")) == []


async def test_a_deleted_block_leaves_the_file(person):
    await seed(person, "trip", ["zanzibar", "home"])
    await on_store(person, lambda store: erasing.delete(store, "trip"))
    assert b"zanzibar" not in await file_bytes(person)
    with pytest.raises(PatternError, match="core block"):
        await on_store(person, lambda store: erasing.delete(store, "current_state"))


async def test_undo_leaves_alone_a_block_that_took_an_erased_ones_label(person):
    await person.calls("block.create", label="trip", text="one")
    await person.calls("block.append", label="trip", text="two")
    await on_store(person, lambda store: erasing.delete(store, "trip"))
    await person.waits(minutes=1)
    await person.runtime.call("block.create", {"label": "trip", "text": "two"}, actor="flux")
    for _ in range(2):
        await person.calls("undo")
    assert (await person.calls("block.show", label="trip"))["text"] == "two"


async def test_receipts_and_reversals_of_edits_hold_no_text(person):
    await person.calls("block.create", label="trip", text="zanzibar")
    await person.calls("block.append", label="trip", text="zanzibar again")
    await person.calls("block.replace", label="trip", old="again", new="zanzibar")
    await person.calls("block.write", label="trip", text="zanzibar!")
    await person.calls("block.rollback", label="trip")

    def kept(ctx):
        rows = [*ctx.session.query(journal.Receipt), *ctx.session.query(journal.Reversal)]
        return str([vars(row) for row in rows])

    assert "zanzibar" not in await person.runtime.transactions.run(kept)


async def test_search_is_given_archived_blocks_too(person):
    await person.calls("block.create", label="trip", text="zanzibar")
    await person.calls("block.archive", label="trip")
    last = (await on_store(person, catalogue.every_block))[-1]
    assert (last.label, last.text, last.author) == ("trip", "zanzibar", "person")
    assert last.edited_at == person.simulation.now
