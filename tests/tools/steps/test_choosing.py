"""One thing to do: "what now?" and overwhelm."""

import pytest


def pick(reply):
    return reply.actions[-1].result


async def test_a_near_deadline_comes_first_and_is_the_reason(person):
    await person.says("i need to buy stamps and clean the oven by tomorrow")
    reply = await person.says("what now?")
    assert "oven" in reply.text and "due tomorrow" in reply.text and "stamps" not in reply.text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("i'm exhausted, what should i do", "text Jo"),
        ("give me something hard", "do the taxes"),
        ("i've got 20 minutes, what can i do", "text Jo"),
    ],
)
async def test_the_pick_fits_the_moment(person, text, title):
    await person.says("i need to do the taxes, clean the oven and text Jo")
    assert pick(await person.says(text))["title"] == title


async def test_a_reminder_soon_leaves_time_for_only_a_step(person):
    await person.says("i need to clean the kitchen")
    await person.says("remind me in 10 minutes to leave")
    reply = await person.says("what should i do")
    assert "bin bag" in reply.text and "in 10 minutes" in reply.text
    assert not any(action.writes for action in reply.actions)
    await person.says("done")
    assert await person.tasks() == ["clean the kitchen"]


async def test_something_else_never_repeats_and_ends_kindly(person):
    await person.says("i need to buy stamps, clean the oven and text Jo")
    titles = [pick(await person.says(t))["title"] for t in ("what now", "something else", "nah")]
    assert sorted(titles) == sorted(await person.tasks())
    assert "rest counts" in (await person.says("not that one")).text


async def test_done_after_a_whole_task_was_picked_ticks_it_off(person):
    for text in ("i need to text Jo", "what now", "done"):
        await person.says(text)
    assert await person.tasks() == []


async def test_a_call_is_not_picked_at_night(new_person):
    person = await new_person(at="2027-03-02T23:00")
    await person.says("i need to call the bank and clean the oven")
    assert pick(await person.says("what now"))["title"] == "clean the oven"


async def test_overwhelm_gets_one_small_thing_and_no_list(person):
    await person.says("i need to do the taxes, clean the oven and text Jo")
    reply = await person.says("it's all too much and i don't know where to start")
    assert reply.intents == ["overwhelm"] and len(reply.text.splitlines()) == 3
    assert "taxes" not in reply.text and "oven" not in reply.text


async def test_overwhelm_never_gets_a_big_step_from_the_middle_of_a_task(person):
    for text in ("break down the taxes", "done", "done"):
        await person.says(text)
    assert "taxes" not in (await person.says("i'm so overwhelmed")).text


@pytest.mark.parametrize(
    "text", ["i'm not overwhelmed", "my mum is overwhelmed", "i'm overwhelmed with joy"]
)
async def test_not_every_mention_is_overwhelm(person, text):
    assert "overwhelm" not in (await person.says(text)).intents


async def test_a_known_length_outweighs_the_title(person):
    await person.says("i need to text Sam and clean the oven")
    await person.says("i think text Sam will take an hour")
    await person.says("i think clean the oven will take 3 minutes")
    assert (await person.calls("task.next", free="15 minutes"))["title"] == "clean the oven"
