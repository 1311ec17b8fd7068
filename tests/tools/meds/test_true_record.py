"""The record holds what was taken: no dose is invented, doubled, dropped or left once denied."""

import pytest

ELVANSE = "remind me every day at 8am to take my elvanse"
SERTRALINE = "remind me every day at 10pm to take my sertraline"


@pytest.fixture
async def person(new_person):
    person = await new_person("2027-03-02T06:00")
    await person.says(ELVANSE)
    return person


async def doses(person):
    logged = (await person.calls("meds.history"))["doses"]
    return [(dose["name"], dose["at"][8:16], dose["state"]) for dose in logged]


@pytest.mark.parametrize(
    "words",
    [
        "forgot to take my elvanse",
        "i forgot my elvanse",
        "couldnt take my elvanse, pharmacy has none",
        "not taking it today, been drinking",
        "im not taking it because i feel sick",
    ],
)
async def test_a_missed_dose_is_noted_as_skipped_on_a_yes(person, words):
    await person.waits("08:05")
    assert "pharmacist" in (await person.says(words)).text
    assert "Noted as skipped" in (await person.says("yes")).text
    assert await doses(person) == [("elvanse", "02T08:05", "skipped")]


async def test_not_tonight_skips_only_the_one_that_rang(person):
    await person.says(SERTRALINE)
    await person.waits("22:00")
    await person.says("not taking it tonight, been drinking")
    await person.says("yes")
    assert await doses(person) == [("sertraline", "02T22:00", "skipped")]


@pytest.mark.parametrize("words", ["havent taken my elvanse yet", "not taken it yet"])
async def test_not_yet_just_after_the_ring_offers_a_snooze(person, words):
    await person.waits("08:02")
    reply = await person.says(words)
    assert "No rush" in reply.text and "pharmacist" not in reply.text
    await person.says("yes")
    assert await person.reminders() == [("take my elvanse", "2027-03-02T08:12")]


async def test_ok_after_not_yet_writes_no_dose_off(person):
    await person.waits("12:00")
    await person.says("havent taken my elvanse yet")
    await person.says("ok")
    assert await doses(person) == []


async def test_forgetting_to_say_is_a_backdated_dose(person):
    await person.says("forgot to say i took my sertraline last night at 11")
    assert await doses(person) == [("sertraline", "01T23:00", "taken")]


@pytest.mark.parametrize("log", ["taken", "done", "took my elvanse and sertraline"])
@pytest.mark.parametrize(
    "words",
    [
        "actually no i didnt, dropped it down the sink",
        "wait no i havent",
        "i didnt take it",
        "oops wrong button",
    ],
)
async def test_a_retraction_offers_to_remove_what_was_just_logged(person, log, words):
    await person.waits("08:00")
    await person.says(log)
    assert "wrong?" in (await person.says(words)).text
    await person.says("yes")
    assert await doses(person) == []


async def test_denying_something_else_is_no_retraction(person):
    await person.says("took my elvanse")
    assert "wrong?" not in (await person.says("i didnt call the bank")).text


@pytest.mark.parametrize(
    ("words", "at"), [("no it was more like 10:45", "02T10:45"), ("closer to 10", "02T10:00")]
)
async def test_a_correction_moves_every_dose_just_logged(person, words, at):
    await person.waits("11:30")
    await person.says("took my elvanse and sertraline")
    await person.says(words)
    assert [when for _, when, _ in await doses(person)] == [at, at]


async def test_the_time_of_a_meal_does_not_move_the_dose_before_it(person):
    await person.waits("08:00")
    await person.says("taken")
    await person.says("had breakfast")
    await person.says("it was at 7")
    assert await doses(person) == [("elvanse", "02T08:00", "taken")]


async def test_my_meds_after_a_late_ring_asks_which(person):
    await person.says(SERTRALINE)
    await person.waits("21:00")
    await person.laptop_sleeps("07:45")
    await person.waits(minutes=1)
    reply = await person.says("took my meds")
    assert reply.choices == ["take my elvanse", "take my sertraline", "All of them"]
    await person.says("2")
    assert await doses(person) == [("sertraline", "03T07:46", "taken")]
    assert ("take my elvanse", "2027-03-03T08:00") in await person.reminders()


@pytest.mark.parametrize("words", ["took my meds", "took my pill", "took elvanse", "taken", "1"])
async def test_one_dose_closes_both_reminders_for_it(person, words):
    await person.says("remind me every day at 8am to take elvanse and keep on at me until i do it")
    await person.waits("08:01")
    await person.says(words)
    assert await doses(person) == [("elvanse", "02T08:01", "taken")]
    person.received()
    await person.waits("20:00")
    assert person.received_at("reminder") == []
    assert "Nothing is logged" not in (await person.says("did i take my meds")).text


async def test_removing_a_dose_reopens_both_reminders(person):
    await person.says("remind me every day at 8am to have my elvanse")
    await person.says("took my meds")
    assert {due for _, due in await person.reminders()} == {"2027-03-03T08:00"}
    await person.says("no i didnt")
    await person.says("yes")
    assert {due for _, due in await person.reminders()} == {"2027-03-02T08:00"}


@pytest.mark.parametrize(
    ("rest", "at"),
    [
        (" and my sertraline too", "02T08:00"),
        (" and sertraline at 8:30", "02T08:30"),
        (", sertraline at 8:30", "02T08:30"),
        (" and my sertraline last night at 11", "01T23:00"),
    ],
)
async def test_each_medicine_in_a_message_is_logged(person, rest, at):
    await person.waits("09:00")
    await person.says(f"took my elvanse at 8{rest}")
    assert set(await doses(person)) == {
        ("elvanse", "02T08:00", "taken"),
        ("sertraline", at, "taken"),
    }


@pytest.mark.parametrize("rest", ["at 10", "tonight", "with dinner", "next", "is in the car"])
async def test_a_medicine_still_to_come_is_said_not_to_be_logged(person, rest):
    await person.waits("09:00")
    reply = await person.says(f"took my elvanse at 8 and my sertraline {rest}")
    assert "nothing new for sertraline" in reply.text
    assert await doses(person) == [("elvanse", "02T08:00", "taken")]


async def test_a_bare_done_after_a_snooze_asks_until_it_rings_again(person):
    await person.waits("08:00")
    await person.says("snooze")
    assert (await person.says("done")).choices == ["Taken", "Not yet"]
    assert await doses(person) == []
    await person.waits("08:10")
    await person.says("done")
    assert await doses(person) == [("elvanse", "02T08:10", "taken")]
