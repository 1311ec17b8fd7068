import pytest

from tools.operation import Refusal

STATE = "current_state"


@pytest.fixture
async def person(new_person):
    """It's Tuesday 2 March at 10:00."""
    person = await new_person(at="2027-01-20T09:00")
    for until, text in [
        ("2027-02-26T12:00", "january"),
        ("2027-03-01T12:00", "friday"),
        ("2027-03-02T09:10", "monday"),
        ("2027-03-02T09:40", "early"),
        ("2027-03-02T10:00", "late"),
    ]:
        await person.calls("block.write", label=STATE, text=text)
        await person.laptop_sleeps(until)
    return person


async def test_a_block_as_it_was_at_any_time(text_of):
    wanted = {
        "2": "friday",
        "v0": "",
        "1 jan": "",
        "1 feb": "january",
        "friday": "friday",
        "yesterday": "monday",
        "yesterday at 11am": "friday",
        "9:15": "early",
        "at 9": "monday",
        "30 minutes ago": "early",
        "2027-02-27 14:00": "friday",
        "today": "late",
    }
    assert {at: await text_of(STATE, at) for at in wanted} == wanted


async def test_a_time_that_is_not_in_the_past_is_refused(text_of):
    for at in ("6", "tomorrow", "in 2 hours", "today at 3pm", "every day", "30 feb", "soup"):
        with pytest.raises(Refusal):
            await text_of(STATE, at)


async def test_history_says_who_and_when(person, agent):
    await agent("block.append", label=STATE, text="flowing")
    lines = (await person.says("who changed my current state")).text.splitlines()
    assert lines[1:3] == [
        "v6, by Momentum, Tue 2 Mar, 10:00 am: + flowing",
        "v5, by you, Tue 2 Mar, 9:40 am: - early + late",
    ]


async def test_history_comes_a_page_at_a_time(person):
    for number in range(10):
        await person.calls("block.write", label=STATE, text=str(number))
    for until, versions in (("", range(15, 5, -1)), ("5", range(5, 0, -1)), ("0", ())):
        page = await person.calls("block.history", label=STATE, until=until)
        assert [each["version"] for each in page["versions"]] == list(versions)


async def test_diff(person):
    assert (await person.calls("block.diff", label=STATE))["lines"] == ["- early", "+ late"]
    reply = await person.says("what changed in my current state since yesterday")
    assert reply.text.endswith("- monday\n+ late")


async def test_facts_come_from_the_rows_and_take_no_room(person):
    await person.says("timer 25 minutes for tea")
    await person.says("remind me to call mum at 5pm")
    state, context, _ = (await person.calls("block.view"))["blocks"]
    assert "tea" in state["facts"][0] and state["characters"] == len("late")
    assert "call mum" in context["facts"][0] and context["version"] == 0
    assert (await person.calls("block.show", label=STATE, at="1"))["facts"] == []
    await person.says("stop the timer")
    assert (await person.calls("block.show", label=STATE))["facts"] == []
