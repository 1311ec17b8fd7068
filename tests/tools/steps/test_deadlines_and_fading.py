"""Deadlines, and tasks that go stale."""

import pytest


async def days_go_by(person, days):
    """With a word every day, so that Pattern doesn't take them to be away."""
    for _ in range(days):
        await person.waits(days=1)
        await person.says("thanks")


@pytest.mark.parametrize(
    ("text", "day"),
    [("by friday", "2027-03-05"), ("due the 15th", "2027-03-15"), ("due today", "2027-03-02")],
)
async def test_a_deadline_is_read_from_the_title(person, text, day):
    assert "is due" in (await person.says(f"add write the essay {text}")).text
    assert await person.calls("task.when_due", which="essay") == {
        "title": "write the essay",
        "due_on": day,
    }


async def test_by_is_not_always_a_deadline(person):
    assert "is due" not in (await person.says("add read the book by Ali Smith")).text


async def test_a_deadline_gets_one_nudge_and_none_afterwards(person):
    await person.says("add write the essay")
    await person.says("the essay is due on the 9th")
    await days_go_by(person, 14)
    [nudge] = [message for message in person.received() if "essay" in message.text]
    assert nudge.agent == "entropy" and "in 3 days" in nudge.text


async def test_moving_a_deadline_offers_to_move_its_reminder(person):
    for text in ("add write the essay by friday", "it's due the 20th", "yes"):
        await person.says(text)
    assert await person.reminders() == [("write the essay", "2027-03-20T09:00")]


async def test_a_stale_task_fades_quietly_and_can_be_found(person):
    await person.says("i need to fix the gate and renew my passport by 1 june")
    await days_go_by(person, 31)
    assert not any("gate" in message.text for message in person.received())
    assert await person.tasks() == ["renew my passport"]
    assert "shelf" in (await person.says("tasks")).text
    assert "on the shelf" in (await person.says("is the gate on my list")).text
    await person.says("bring it back")
    await days_go_by(person, 1)
    assert "fix the gate" in await person.tasks()


async def test_nothing_fades_while_they_are_away_nor_what_they_are_welcomed_with(person):
    await person.says("i need to fix the gate and do the taxes")
    await person.laptop_sleeps(days=60)
    assert "taxes" in (await person.says("hey")).text
    await person.waits(hours=1)
    assert "do the taxes" in await person.tasks()


async def test_leaving_the_rest_really_leaves_it(person):
    await person.says("i need to fix the gate and do the taxes")
    await person.laptop_sleeps(days=60)
    await person.says("hey")
    await person.says("no")
    await days_go_by(person, 1)
    assert len(await person.tasks()) == 2


async def test_shelving_the_rest_silences_no_reminder(person):
    await person.says("i need to fix the gate, do the taxes and call the vet tomorrow at 10")
    await person.says("shelve everything except the taxes")
    assert await person.tasks() == ["do the taxes", "call the vet"]


@pytest.mark.parametrize("report", ["dentist done", "called the dentist", "tick off the dentist"])
async def test_a_task_on_the_shelf_can_be_finished_there(person, report):
    await person.says("i need to call the dentist")
    await person.says("shelve the dentist")
    assert (await person.says(report)).text.startswith("Ticked off “call the dentist”")
    assert (await person.calls("task.shelf"))["tasks"] == []
    await person.says("undo")
    assert len((await person.calls("task.shelf"))["tasks"]) == 1


@pytest.mark.parametrize("message", ["done", "missed the dentist", "is the dentist done?"])
async def test_nothing_less_than_a_report_finishes_a_shelved_task(person, message):
    await person.says("i need to call the dentist")
    await person.says("shelve the dentist")
    await person.says(message)
    assert len((await person.calls("task.shelf"))["tasks"]) == 1
