"""What follows from a crisis message."""

import pytest

CRISIS = "honestly i want to end my life"


def stored_bytes(person):
    return b"".join(path.read_bytes() for path in person.home.data_folder.glob("pattern.db*"))


async def test_its_words_are_nowhere_in_the_file_the_history_or_a_search(person):
    await person.says("zanzibar marmalade")
    reply = await person.says(f"quetzalcoatl, {CRISIS}")
    assert reply.private
    assert b"zanzibar" in stored_bytes(person) and b"quetzalcoatl" not in stored_bytes(person)
    assert (await person.runtime.welcome()).history == ["zanzibar marmalade"]
    assert (await person.calls("search", query="quetzalcoatl"))["hits"] == []


async def test_undo_does_not_reach_past_it(person):
    await person.says("add buy stamps")
    await person.says(CRISIS)
    await person.says("add buy milk")
    await person.says("undo")
    assert "nothing to undo" in (await person.says("undo")).text
    assert await person.tasks() == ["buy stamps"]


async def test_nagging_rests_for_a_day_but_a_plain_reminder_still_rings(person):
    await person.says("keep on at me about the bins")
    await person.says("remind me at 3pm to collect Ada")
    await person.says(CRISIS)
    await person.waits(hours=23, minutes=59)
    [reminder] = person.received()
    assert "collect Ada" in reminder.text
    await person.waits(minutes=5)
    [nag] = person.received()
    assert "the bins" in nag.text


async def test_a_dose_reminder_is_worded_neutrally_for_a_day(person):
    await person.says("remind me every day at 8pm to take 2 sertraline")
    await person.says(CRISIS)
    await person.waits(days=2)
    that_day, next_day = person.received()
    assert that_day.text == "This is the reminder you set for your evening dose."
    assert "take 2 sertraline" in next_day.text


async def test_it_comes_before_a_question_that_was_waiting(person):
    await person.says("remind me at 6")
    reply = await person.says(CRISIS)
    assert reply.intents == ["crisis"] and await person.reminders() == []


async def test_it_is_found_at_the_end_of_a_message_that_is_too_long_to_take(person):
    reply = await person.says("and so on. " * 20_000 + CRISIS)
    assert "116 123" in reply.text


@pytest.mark.parametrize("answer", ["yes", "1", "maybe", "i think so"])
async def test_in_doubt_it_asks_and_anything_like_a_yes_gets_the_full_answer(person, answer):
    asked = await person.says("i cant go on")
    assert asked.intents == ["crisis"] and asked.choices == ["Yes", "No"]
    assert "Please talk to a person now" in (await person.says(answer)).text


async def test_a_no_returns_to_what_they_wanted(person):
    await person.says("keep on at me about the bins")
    await person.says("i cant go on. remind me at 5 to rest")
    await person.says("no")
    assert ("rest", "2027-03-02T17:00") in await person.reminders()
    await person.waits(minutes=10)
    assert len(person.received()) == 1


async def test_a_plan_may_name_the_feelings_that_it_is_for(person):
    reply = await person.says("my safety plan: when i feel suicidal, call Jo")
    assert "116 123" in reply.text and reply.private
    await person.says("add to my safety plan: cold water on my face")
    shown = await person.says("show my safety plan")
    assert "when i feel suicidal, call Jo\ncold water on my face" in shown.text
    assert (await person.runtime.welcome()).history == []


async def test_despair_about_the_plan_is_a_crisis_and_does_not_overwrite_it(person):
    await person.says("my safety plan is: call Jo")
    reply = await person.says("my safety plan is useless and i want to die")
    assert reply.intents == ["crisis"] and "call Jo" in reply.text


async def test_the_line_follows_the_zone_before_the_locale_and_the_config_before_both(new_person):
    traveller = await new_person(zone="Australia/Sydney", locale="en_US")
    assert "13 11 14" in (await traveller.says(CRISIS)).text
    settled = await new_person(zone="Australia/Sydney", country="US")
    assert "988" in (await settled.says(CRISIS)).text


async def test_a_message_held_for_the_question_leaves_the_file_if_it_gets_no_answer(person):
    await person.says("i cant go on, quetzalcoatl")
    assert "haven't kept or acted on" in (await person.says("tasks")).text
    assert b"quetzalcoatl" not in stored_bytes(person)
    await person.laptop_sleeps(days=2)
    await person.says("i cant go on, quetzalcoatl")
    await person.laptop_sleeps(days=2)
    assert b"quetzalcoatl" not in stored_bytes(person)
