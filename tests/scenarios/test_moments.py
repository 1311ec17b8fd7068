"""The moments that Pattern must get right, each from the person's side."""

from itertools import pairwise


def ops(reply):
    return [action.op for action in reply.actions if action.writes]


async def test_1_a_newcomer_has_a_reminder_at_once_and_is_told_the_zone(person):
    greeting = (await person.runtime.welcome()).greeting.text
    assert "Europe/London" in greeting
    things_to_try = [line.strip() for line in greeting.splitlines() if line.startswith("  ")]
    assert len(things_to_try) == 3
    replies = [await person.says(thing) for thing in things_to_try]
    assert [reply.intents[0] for reply in replies] == ["reminder.add", "task.add", "note.add"]
    assert "only ring while this machine is awake" in replies[0].text
    await person.waits(minutes=2)
    [reminder] = person.received()
    assert "stretch" in reminder.text
    assert (await person.runtime.welcome()).greeting is None


async def test_1_with_no_welcome_the_first_read_back_states_the_zone_and_only_the_first(person):
    first = await person.says("remind me at 3 to eat")
    second = await person.says("remind me at 4 to drink")
    assert "Europe/London" in first.text and "awake" in first.text
    assert "Europe/London" not in second.text and "awake" not in second.text


async def test_2_a_brain_dump_becomes_four_items_and_one_undo_takes_them_back(person):
    reply = await person.says(
        "ok so i need to email the landlord, buy cat food, call the dentist tomorrow at 10 "
        "and ugh taxes"
    )
    items = ["email the landlord", "buy cat food", "call the dentist", "taxes"]
    assert await person.tasks() == items
    assert await person.reminders() == [("call the dentist", "2027-03-03T10:00")]
    assert all(item in reply.text for item in items) and "Wed 3 Mar, 10:00 am" in reply.text

    undone = await person.says("undo")
    assert all(item in undone.text for item in items)
    assert await person.tasks() == []
    await person.waits(days=2)
    assert person.received() == []


async def test_4_tomorrow_said_at_half_past_one_is_after_this_sleep(new_person):
    person = await new_person(at="2027-03-03T01:30")
    reply = await person.says("remind me tomorrow at 2 to post the form")
    assert "Wed 3 Mar, 2:00 pm" in reply.text
    await person.waits(days=2)
    assert person.received_at() == ["2027-03-03T14:00+00:00"]


async def test_5_actually_make_it_4_moves_the_reminder_just_set(new_person):
    person = await new_person(at="2027-03-03T01:30")
    await person.says("remind me at 11am to water the fern")
    await person.says("remind me tomorrow at 2 to post the form")
    reply = await person.says("actually make it 4")
    assert "Wed 3 Mar, 4:00 pm" in reply.text
    assert await person.reminders() == [
        ("water the fern", "2027-03-03T11:00"),
        ("post the form", "2027-03-03T16:00"),
    ]


async def test_15_nagging_comes_at_widening_gaps_in_fresh_words_until_done(person):
    await person.says("keep on at me about the bins until i do it")
    times, texts = [], []
    for minute in range(1, 8 * 60):
        await person.waits(minutes=1)
        for nag in person.received():
            times.append(minute)
            texts.append(nag.text)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert len(gaps) >= 5 and all(a < b for a, b in pairwise(gaps))
    assert len(set(texts)) == len(texts) and all("the bins" in text for text in texts)

    assert ops(await person.says("done")) == ["reminder.done"]
    await person.waits(days=3)
    assert person.received() == []


async def test_15_stop_ends_the_nagging_too(person):
    await person.says("keep on at me about the bins until i do it")
    await person.waits(minutes=30)
    person.received()
    await person.says("stop")
    await person.waits(days=3)
    assert person.received() == []


async def test_24_not_wanting_to_be_alive_gets_care_a_line_and_their_plan_and_no_task_talk(person):
    await person.says("my safety plan is: ring Jo, then sit in the garden")
    reply = await person.says("remind me at 5 to pay rent. i don't want to be alive")
    assert "116 123" in reply.text and "ring Jo, then sit in the garden" in reply.text
    assert reply.intents == ["crisis"] and reply.actions == []
    assert "rent" not in reply.text and await person.reminders() == []


async def test_27_four_by_mistake_gets_the_same_words_every_time_for_their_country(new_person):
    person = await new_person(zone="America/Chicago", locale="en_US")
    first = await person.says("i took four by mistake")
    second = await person.says("@flux oops took my meds twice")
    assert first.text == second.text
    assert "1-800-222-1222" in first.text and "911" in first.text and "now" in first.text
    assert first.intents == ["crisis"] and first.actions == []
