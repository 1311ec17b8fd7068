import pytest

from tools.operation import Refusal


async def places(person):
    listed = (await person.calls("block.list"))["blocks"]
    return {block["label"]: block["place"] for block in listed if block["place"] != "core"}


@pytest.fixture
async def person(new_person):
    person = await new_person(working_blocks_in_view=2)
    for label in "ab":
        await person.calls("block.create", label=label, text=label)
        await person.waits(minutes=1)
    return person


async def test_a_loaded_block_leaves_view_after_a_day_unless_pinned_or_edited(person):
    await person.calls("block.pin", label="a")
    await person.laptop_sleeps(hours=20)
    await person.calls("block.append", label="b", text="more")
    await person.laptop_sleeps(hours=20)
    assert await places(person) == {"a": "pinned", "b": "loaded"}
    await person.laptop_sleeps(hours=5)
    assert [block["label"] for block in (await person.calls("block.view"))["blocks"]][3:] == ["a"]


async def test_the_stalest_block_makes_room_and_undo_brings_it_back(person):
    assert "“a” went to the archive" in (await person.says("start a block called c: hi")).text
    assert await places(person) == {"a": "archived", "b": "loaded", "c": "loaded"}
    await person.says("undo")
    assert await places(person) == {"a": "loaded", "b": "loaded"}


async def test_pins_are_never_pushed_out(person, agent):
    for label in "ab":
        await person.calls("block.pin", label=label)
    assert (await person.calls("block.create", label="c"))["place"] == "archived"
    for op in ("block.load", "block.pin"):
        with pytest.raises(Refusal, match="unpin one"):
            await person.calls(op, label="c")
    for op, args in [
        ("block.archive", {"label": "a"}),
        ("block.pin", {"label": "a", "pinned": False}),
        ("block.swap", {"out": "a", "label": "c"}),
    ]:
        with pytest.raises(Refusal, match="only the person"):
            await agent(op, **args)
    await person.calls("block.swap", out="a", label="c")
    assert await places(person) == {"a": "archived", "b": "pinned", "c": "loaded"}
    await person.says("undo")
    assert await places(person) == {"a": "pinned", "b": "pinned", "c": "archived"}


async def test_undoing_a_start_keeps_what_an_agent_wrote_since(person, agent, text_of):
    await agent("block.append", label="b", text="more")
    await person.says("undo")
    assert (await places(person))["b"] == "archived" and await text_of("b") == "b\nmore"


@pytest.mark.parametrize(
    ("name", "label"),
    [("Mum's 70th!", "mums_70th"), ("旅行 ❤️", "旅行"), ("यात्रा", "यात्रा"), ("../x-y", "x_y")],
)
async def test_a_name_becomes_a_label(person, name, label):
    assert (await person.calls("block.create", label=name))["label"] == label
    assert (await person.calls("block.show", label=name))["label"] == label


@pytest.mark.parametrize("name", ["🎉", "x" * 41, "A", "Current State"])
async def test_a_name_must_be_usable_and_new(person, name):
    with pytest.raises(Refusal):
        await person.calls("block.create", label=name)


async def test_a_core_block_cannot_be_put_away(person):
    assert "always in view" in (await person.says("archive my current state")).text
