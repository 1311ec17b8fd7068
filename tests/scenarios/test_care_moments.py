"""Moments 6 to 10 and 12, and the safety rules about doses."""

DAILY = "remind me every day at 8am to take my vyvanse"


def logs(reply):
    return "care.log" in [action.op for action in reply.actions]


async def test_6_up_gives_the_meds_tied_to_waking_the_first_fixed_thing_and_one_task(new_person):
    person = await new_person("2027-03-02T07:00")
    await person.says("remind me to take my elvanse when i wake up")
    await person.says("remind me at 2pm to see the dentist")
    await person.says("i need to water the ferns")
    reply = await person.says("up")
    assert reply.agent == "anchor" and len(reply.text.splitlines()) == 3
    assert all(word in reply.text for word in ("elvanse", "dentist", "2:00 pm", "ferns"))
    assert not logs(reply)


async def test_7_did_i_take_my_meds_is_answered_from_the_record(new_person):
    person = await new_person("2027-03-02T08:05")
    await person.says("took my meds")
    await person.waits(hours=2)
    assert "Logged at 8:05 am, 2 hours ago" in (await person.says("did i take my meds")).text
    await person.waits("09:00")
    reply = await person.says("did i take my meds")
    assert "I have no record since yesterday 8:05 am, 25 hours ago" in reply.text
    assert "didn't" not in reply.text and "missed a tap" not in reply.text


async def test_7_after_being_down_it_says_that_a_tap_may_have_been_missed(person):
    await person.says("took my meds")
    await person.laptop_sleeps(hours=25)
    assert "may have missed a tap" in (await person.says("have i had my meds")).text


async def test_8_the_same_dose_again_is_asked_about_and_a_second_points_to_help(person):
    await person.says("took my meds")
    await person.waits(minutes=40)
    asked = await person.says("took my meds")
    assert "same dose, or a second one?" in asked.text and not logs(asked)
    reply = await person.says("a second one")
    assert logs(reply) and "pharmacist" in reply.text and "poison line" in reply.text


async def test_9_seven_days_of_pills_bring_one_refill_reminder_with_a_first_step(person):
    await person.says("i've got 20 pills left")
    await person.waits("2027-03-15T09:00")
    assert not [each for each in person.received() if each.kind == "reminder"]
    await person.waits(days=14)
    [message] = [each for each in person.received() if each.kind == "reminder"]
    assert "refill" in message.text and "First step" in message.text


async def test_10_three_unbroken_hours_bring_water_and_food_in_one_message(person):
    await person.says("focus on the report")
    await person.waits("11:59")
    assert person.received() == []
    await person.waits("13:30")
    [message] = person.received()
    assert "water" in message.text and ("eat" in message.text or "food" in message.text)


async def test_12_a_late_dose_reminder_does_not_say_to_take_it_now(person):
    await person.says(DAILY)
    await person.laptop_sleeps(until="2027-03-03T15:00")
    [message] = person.received()
    assert "late" in message.text and "now" not in message.text


async def test_done_on_a_digest_logs_no_dose_until_they_say_so_of_it(person):
    await person.says(DAILY)
    await person.says("remind me tomorrow at 7:30am to feed the cat")
    await person.laptop_sleeps(until="2027-03-03T10:00")
    for words in ("done", "done all", "ok", "did i take it", "done"):
        assert not logs(await person.says(words)), words
    assert logs(await person.says("took my vyvanse"))


async def test_a_dose_after_midnight_answers_last_night_and_leaves_the_next(new_person):
    person = await new_person("2027-02-16T20:00", zone="Europe/Dublin")
    await person.says("remind me every day at 23:30 to take my medication")
    await person.waits("00:20")
    person.received()
    reply = await person.says("ok taken it now")
    assert reply.intents[0] == "care.log"
    assert reply.actions[0].result["at"].startswith("2027-02-17T00:20")
    await person.waits("23:45")
    assert person.received_at() == ["2027-02-17T23:30+00:00"]


async def test_a_change_of_zone_asks_which_time_meds_follow(person):
    await person.says("i take my vyvanse when i wake up")
    assert "local time, or stay on London time?" in (await person.says("i'm in tokyo")).text


async def test_the_day_after_a_crisis_a_dose_is_worded_neutrally(person):
    await person.says(DAILY)
    await person.says("i don't want to be alive")
    await person.waits("08:01")
    [message] = person.received()
    assert "vyvanse" not in message.text + message.glance and "morning dose" in message.text
