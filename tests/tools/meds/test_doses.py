"""Which turn a dose answers, when it is asked about, and what never logs one."""

import pytest

DAILY = "remind me every day at 8am to take my vyvanse"


@pytest.fixture
async def person(new_person):
    return await new_person("2027-03-02T06:00")


async def doses(person):
    logged = (await person.calls("meds.history"))["doses"]
    return [(dose["name"], dose["at"][8:16], dose["state"]) for dose in logged]


@pytest.mark.parametrize("words", ["took my meds", "1", "done", "yep taken them", "vyvanse ✅"])
async def test_answering_the_ring_logs_the_dose_and_leaves_tomorrow(person, words):
    await person.says(DAILY)
    await person.waits("08:12")
    reply = await person.says(words)
    assert (reply.agent, reply.intents[0]) == ("anchor", "care.log")
    assert await doses(person) == [("vyvanse", "02T08:12", "taken")]
    assert await person.reminders() == [("take my vyvanse", "2027-03-03T08:00")]


@pytest.mark.parametrize(
    "words",
    [
        "didn't take my meds",
        "should I take them?",
        "my sister took hers",
        "my wife got in and took her pills",
        "my wife got in and took the pills",
        "took my meds?",
        "maybe took my meds",
        "took my meds i think",
        "took my meds... not",
        "took my meds, well almost",
        "took my meds but not the vyvanse",
        "i wish i took my meds",
        "gonna take my meds",
        "took my meds to work",
        "took my meds at 11am today",
        "haven't taken it yet",
        "ok",
    ],
)
async def test_these_never_log_a_dose(person, words):
    await person.says(DAILY)
    await person.waits("08:05")
    await person.says(words)
    assert await doses(person) == []


@pytest.mark.parametrize("words", ["did i take it", "should i take them", "i will take it", "done"])
async def test_words_near_the_taken_button_do_not_press_it(person, words):
    await person.says("i take my vyvanse when i wake up")
    assert (await person.says("up")).choices == ["Taken"]
    await person.says(words)
    assert await doses(person) == []


@pytest.mark.parametrize(
    ("words", "at"),
    [
        ("at like 8", "02T08:00"),
        ("half an hour ago", "02T09:30"),
        ("at 7:45 this morning", "02T07:45"),
        ("last night at 11", "01T23:00"),
        ("yesterday at 8", "01T08:00"),
    ],
)
async def test_a_dose_can_be_backdated(person, words, at):
    await person.waits("10:00")
    await person.says(f"took my ritalin {words}")
    assert await doses(person) == [("ritalin", at, "taken")]


@pytest.mark.parametrize(
    "chatter", ["but feel rough", "and now i need coffee", "so gonna try work"]
)
async def test_talk_that_takes_nothing_back_does_not_hold_up_a_dose(person, chatter):
    await person.says(f"took my meds {chatter}")
    assert len(await doses(person)) == 1


async def test_a_weekly_injection_days_late_answers_its_own_week(person):
    await person.says("remind me every wednesday at 6pm to do my injection")
    await person.waits("2027-03-05T09:00")
    assert "against the 6:00 pm" in (await person.says("did my injection")).text
    assert await person.reminders() == [("do my injection", "2027-03-10T18:00")]


async def test_a_time_that_was_not_given_is_not_made_up_and_can_be_added(person):
    await person.waits("11:00")
    assert "no exact time" in (await person.says("took my meds this morning")).text
    await person.says("it was at 9:15")
    assert "9:15 am" in (await person.says("did i take my meds")).text


async def test_an_early_dose_silences_its_reminder_and_undo_brings_it_back(person):
    await person.says(DAILY)
    await person.says("took my vyvanse")
    assert await person.reminders() == [("take my vyvanse", "2027-03-03T08:00")]
    await person.says("undo")
    assert await person.reminders() == [("take my vyvanse", "2027-03-02T08:00")]
    assert await doses(person) == []


async def test_a_late_morning_dose_does_not_use_up_the_evening_one(person):
    await person.says("remind me every day at 8am and 8pm to take my meds")
    await person.waits("17:00")
    assert "against the 8:00 am" in (await person.says("took my meds")).text
    assert await person.reminders() == [("take my meds", "2027-03-02T20:00")]


async def test_two_scheduled_doses_need_no_question_and_the_open_one_is_named(person):
    await person.says("remind me every day at 8am and 1pm to take my ritalin")
    await person.waits("08:00")
    await person.says("done")
    await person.waits("13:20")
    assert "against the 1:00 pm" in (await person.says("did i take my meds")).text
    assert "pharmacist" not in (await person.says("took my ritalin")).text
    assert len(await doses(person)) == 2


async def test_the_same_dose_told_twice_is_one_dose(person):
    await person.says("took my meds")
    await person.waits(minutes=40)
    await person.says("took my adderall")
    await person.says("no it's the same one")
    assert len(await doses(person)) == 1


async def test_a_second_dose_outside_the_schedule_is_marked_and_points_to_help(person):
    await person.says(DAILY)
    await person.says("took my meds")
    await person.waits("15:00")
    await person.says("took my vyvanse")
    await person.waits(minutes=30)
    assert "pharmacist" in (await person.says("2")).text
    assert (await doses(person))[-1] == ("vyvanse", "02T15:00", "extra")


async def test_a_second_reminder_for_a_dose_mentions_the_first_and_asks_before_another(person):
    await person.says(DAILY)
    await person.waits("08:00")
    await person.says("done")
    await person.says("remind me at 1pm to take my vyvanse")
    person.received()
    await person.waits(hours=5)
    [ring] = person.received()
    assert "I have vyvanse logged" in ring.text


async def test_a_reminder_for_two_medicines_stays_open_for_the_other(person):
    await person.says("remind me every day at 8am to take my vyvanse and sertraline")
    await person.waits("08:00")
    assert "stays open for sertraline" in (await person.says("took my vyvanse")).text
    await person.says("took my sertraline")
    assert [name for name, _, _ in await doses(person)] == ["vyvanse", "sertraline"]


@pytest.mark.parametrize("other", ["ibuprofen", "propranolol"])
async def test_an_as_needed_dose_is_not_my_meds(person, other):
    await person.says("i take propranolol as needed")
    await person.says("remind me every day at 8am to take my meds")
    await person.says(f"took {other}")
    assert "no record" in (await person.says("did i take my meds")).text
    assert await person.reminders() == [("take my meds", "2027-03-02T08:00")]


@pytest.mark.parametrize("job", ["give the dog her pills", "pick up my meds", "charge my tablet"])
async def test_done_on_a_reminder_that_is_no_dose_logs_none(person, job):
    await person.says(f"remind me at 8am to {job}")
    await person.waits("08:00")
    await person.says("done")
    assert await doses(person) == []


@pytest.mark.parametrize("words", ["3", "skipping my meds today"])
async def test_a_skip_is_recorded_as_one_and_gives_way_to_a_dose(person, words):
    await person.says(DAILY)
    await person.waits("08:00")
    reply = await person.says(words)
    assert reply.intents[0] == "care.skip" and "care.log" not in reply.intents
    assert await doses(person) == [("vyvanse", "02T08:00", "skipped")]
    await person.waits("09:00")
    await person.says("took my meds")
    assert await doses(person) == [("vyvanse", "02T09:00", "taken")]


async def test_a_dose_logged_by_mistake_can_be_taken_off_the_record(person):
    await person.says("took my meds")
    await person.says("had breakfast")
    assert "wrong?" in (await person.says("actually i didn't take my meds")).text
    await person.says("yes")
    assert await doses(person) == []


async def test_nagging_about_a_dose_only_states_facts(person):
    await person.says("remind me at 9am to take my meds and keep on at me until i do it")
    await person.waits("18:00")
    _first, *nags = person.received()
    assert nags and all("from 9:00 am" in nag.text for nag in nags)
