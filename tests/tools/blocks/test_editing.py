import random

import pytest

from tools.operation import Refusal

STATE = "current_state"


async def test_an_edit_past_the_limit_is_refused_with_the_room_left(person, text_of):
    await person.calls("block.write", label=STATE, text="護" * 190)
    with pytest.raises(Refusal, match=r"3 characters too long .* 10 of its 200 left"):
        await person.calls("block.append", label=STATE, text="🎉" * 12)
    assert await text_of(STATE) == "護" * 190
    assert (await person.calls("block.append", label=STATE, text="🎉" * 9))["room"] == 0


async def test_under_a_lowered_limit_a_block_is_kept_and_can_only_shrink(new_person):
    before = await new_person()
    await before.calls("block.write", label=STATE, text="one two three four")
    await before.simulation.power_off()
    person = await new_person(home=before.home, current_state_limit=5)
    with pytest.raises(Refusal, match="0 of its 5 left"):
        await person.calls("block.append", label=STATE, text="x")
    await person.calls("block.replace", label=STATE, old="two")
    assert (await person.calls("block.show", label=STATE))["text"] == "one three four"


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        ("party art", "art", "music", "party music"),
        ("Call Sam", "sam", "Jo", "Call Jo"),
        ("带护照去", "护照", "签证", "带签证去"),
        ("a\nb\nc", "b", "", "a\nc"),
        ("a b\nc", "b", "", "a\nc"),
        ("a\nb c", "b", "", "a\nc"),
        ("c++ (x)", "“c++”", "“\\1”", "\\1 (x)"),
    ],
)
async def test_replace_takes_words_as_people_give_them(person, text_of, text, old, new, result):
    await person.calls("block.write", label=STATE, text=text)
    await person.calls("block.replace", label=STATE, old=old, new=new)
    assert await text_of(STATE) == result


@pytest.mark.parametrize(("old", "said"), [("tea", "2 times"), ("rum", "find"), (" ", "find")])
async def test_replace_never_guesses(person, old, said):
    await person.calls("block.write", label=STATE, text="tea then tea")
    with pytest.raises(Refusal, match=said):
        await person.calls("block.replace", label=STATE, old=old, new="x")


@pytest.mark.parametrize("access", ["read-only", "append-only"])
async def test_a_protected_block_is_the_persons_to_change(person, agent, text_of, access):
    await person.calls("block.write", label=STATE, text="ok")
    await person.calls("block.protect", label=STATE, access=access)
    for op, args in [
        ("block.replace", {"label": STATE, "old": "ok", "new": "bad"}),
        ("block.write", {"label": STATE, "text": "ok not"}),
        ("block.rollback", {"label": STATE}),
        ("block.protect", {"label": STATE, "access": "open"}),
        ("undo", {}),
    ]:
        with pytest.raises(Refusal):
            await agent(op, **args)
    if access == "read-only":
        with pytest.raises(Refusal, match="read-only"):
            await agent("block.append", label=STATE, text="more")
    else:
        await agent("block.append", label=STATE, text="more")
    await person.calls("block.replace", label=STATE, old="ok", new="fine")
    assert await text_of(STATE) == ("fine" if access == "read-only" else "fine\nmore")


async def test_undo_takes_back_the_persons_edit_and_keeps_an_agents(person, agent, text_of):
    await person.says("add tired to my current state")
    await agent("block.append", label=STATE, text="ate lunch")
    assert "current state" in (await person.says("undo")).text
    assert await text_of(STATE) == "ate lunch"
    history = await person.calls("block.history", label=STATE)
    assert [v["author"] for v in history["versions"]] == ["person", "momentum", "person"]


async def test_undo_refuses_words_that_were_rewritten_since(person, agent, text_of):
    await person.says("add tired to my current state")
    await agent("block.replace", label=STATE, old="tired", new="rested")
    assert "changed since" in (await person.says("undo")).text
    assert await text_of(STATE) == "rested"


async def test_a_call_sent_twice_is_done_once(person, text_of):
    args = {"label": STATE, "text": "once"}
    replies = [await person.runtime.call("block.append", args, request_id="a") for _ in range(2)]
    assert replies[0] == replies[1] and await text_of(STATE) == "once"


async def test_any_run_of_edits_merges_and_rollbacks_keeps_every_version(person, agent, text_of):
    chance = random.Random(3)
    await person.calls("block.create", label="trip")
    texts = [""]
    for step in range(120):
        word = f"{chance.choice(['é', '🎉', '護照', 'w'])}{step}"
        earlier = chance.randrange(len(texts))
        match chance.choice(["append", "merge", "rollback"]):
            case "append":
                done = await agent("block.append", label="trip", text=word)
                assert await text_of("trip") == f"{texts[-1]}\n{word}".strip()
            case "merge":
                draft = f"{word} {texts[earlier]}"
                done = await person.calls("block.write", label="trip", text=draft, base=earlier)
                fresh = set(texts[-1].split()) - set(texts[earlier].split())
                assert fresh | {word} <= set((await text_of("trip")).split())
            case _:
                done = await person.calls("block.rollback", label="trip", to=str(earlier))
                assert await text_of("trip") == texts[earlier]
        texts[done["version"] :] = [await text_of("trip")]
    assert [await text_of("trip", str(version)) for version in range(len(texts))] == texts


async def test_a_block_is_not_rolled_back_to_before_it_existed(person, text_of):
    await person.says("start a block called trip: passport")
    assert "didn't exist then" in (await person.says("roll back my trip block to yesterday")).text
    assert "no earlier text" in (await person.says("roll back my trip block")).text
    assert await text_of("trip") == "passport"


async def test_an_empty_block_names_its_limit(person):
    with pytest.raises(Refusal, match=r"1 character too long .* which holds 200, so"):
        await person.calls("block.write", label=STATE, text="x" * 201)


async def test_history_shows_both_sides_of_a_replacement(person):
    await person.says("start a block called trip: take yen")
    await person.says("change yen to cash in my trip block")
    assert "- take yen + take cash" in (await person.says("my trip block history")).text


async def test_a_block_is_renamed_and_that_can_be_undone(person, text_of):
    await person.says("start a block called wedding: book the band")
    await person.says("rename my wedding block to big day")
    assert await text_of("big_day") == "book the band"
    await person.says("undo")
    places = {b["label"]: b["place"] for b in (await person.calls("block.list"))["blocks"]}
    assert places["wedding"] == "loaded" and "big_day" not in places
