"""A note changes only as far as it was asked to."""

import pytest

DOOR = "the door code is 2210"


@pytest.fixture
async def person(new_person):
    return await new_person()


@pytest.mark.parametrize(
    "said",
    [
        "i need to buy milk",
        "ugh hang on",
        "one sec",
        "whats the door code",
        "护照在哪里",
        "took my meds",
        "the cat just threw up",
        "hmm dunno",
        "no idea, remind me at 5 to check",
    ],
)
async def test_what_should_it_say_gives_way(person, notes, said):
    await person.says(f"note: {DOOR}")
    assert (await person.says("change that note")).text.endswith("What should it say?")
    await person.says(said)
    assert await notes() == [DOOR]
    assert await person.tasks() == ["buy milk"] * ("milk" in said)


@pytest.mark.parametrize("answer", ["9999", "the door code is 9999"])
async def test_the_question_waits_through_a_hang_on(person, notes, answer):
    for said in (f"note: {DOOR}", "change that note", "hang on", answer):
        await person.says(said)
    assert await notes() == ["the door code is 9999"]


async def test_a_question_that_only_adds_takes_any_words(person):
    await person.says("remind me at 5pm")
    await person.says("i need to call mum")
    assert await person.reminders() == [("call mum", "2027-03-02T17:00")]


@pytest.mark.parametrize(
    ("note", "said", "after"),
    [
        ("my tax ref is AB-123", "update my tax ref note to AB-124", "my tax ref is AB-124"),
        ("my locker at the gym is 42", "change that note to 43", "my locker at the gym is 43"),
        (
            "room 12 code is 44, side door",
            "change that note to 45",
            "room 12 code is 45, side door",
        ),
        ("vet on friday at 2pm", "change that note to 3pm", "vet on friday at 3pm"),
        ("vet on friday at 2pm", "change that note to monday at 4pm", "vet on monday at 4pm"),
        ("vet on friday at 2pm", "no wait its 4pm", "vet on friday at 4pm"),
        ("Biscuit weighs 12kg", "change that note to 13", "Biscuit weighs 13kg"),
        ("parked on level 3", "change that note to level 4", "parked on level 4"),
        ("parked on level 3", "actually its on level 4", "parked on level 4"),
        ("wifi password is otter", "change that note to badger", "wifi password is badger"),
        ("key is in the pot", "change that note to under the mat", "key is under the mat"),
        (DOOR, "change 2210 to 9999 in the door note", "the door code is 9999"),
        (DOOR, "change the door note from 2210 to 9999", "the door code is 9999"),
        (DOOR, "change 2210 to 9999", "the door code is 9999"),
        (DOOR, "change 1111 to 9999 in the door note", DOOR),
        (DOOR, "change that note to we have a key now", "we have a key now"),
        ("pack socks hat boots", "remove hat from the pack note", "pack socks boots"),
        ("front is 11 and back is 22", "change that note to 33", "front is 11 and back is 22"),
    ],
)
async def test_only_the_value_changes(person, notes, note, said, after):
    await person.says(f"note: {note}")
    await person.says(said)
    assert await notes() == [after]


async def test_a_time_does_not_correct_what_is_no_time(person, notes):
    for said in ("remind me at 3pm to post it", "note: parcel ref is 88", "no wait its 4pm", "yes"):
        await person.says(said)
    assert await notes() == ["parcel ref is 88"]
    assert await person.reminders() == [("post it", "2027-03-02T16:00")]


async def test_a_correction_beside_a_request_is_made(person, notes):
    await person.says("my wallet is in the drawer")
    await person.says("where is my wallet")
    await person.says("actually its in the car and remind me at 7pm to get it")
    assert await notes() == ["my wallet is in the car"]
    assert len(await person.reminders()) == 1


async def test_a_note_that_only_came_closest_is_not_corrected_unasked(person, notes):
    await person.says("note: sams wallet is in the drawer")
    await person.says("where is my wallet")
    await person.says("actually its in the car")
    await person.says("where is my umbrella")
    assert not (await person.says("actually its in the hall")).choices
    assert await notes() == ["sams wallet is in the drawer"]


@pytest.mark.parametrize(
    "said",
    [
        "remind me at 5pm to feed the cat, also the shed key is under the gnome",
        "the shed key is under the gnome and remind me at 5pm to feed the cat",
    ],
)
async def test_a_fact_beside_a_request_is_kept(person, notes, said):
    await person.says(said)
    assert await notes() == ["the shed key is under the gnome"]
    assert await person.reminders() == [("feed the cat", "2027-03-02T17:00")]


@pytest.mark.parametrize("then", [["its 9999"], ["correct it", "9999"]])
async def test_thats_wrong_leads_to_a_correction(person, notes, then):
    for said in (DOOR, "whats the door code", "thats wrong", *then):
        await person.says(said)
    assert await notes() == ["the door code is 9999"]


async def test_a_note_is_deleted_by_its_words_at_once_only_from_the_screen(person, notes):
    await person.says("note: stamps are in the tin")
    await person.says(DOOR)
    await person.says("delete the stamps one")
    assert len(await notes()) == 2
    await person.says("yes")
    await person.says("my notes")
    await person.says("delete the door one")
    assert await notes() == []


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("dont let me forget that priya is allergic to cashews", ["priya is allergic to cashews"]),
        ("rember the shop shuts early", ["the shop shuts early"]),
        ("dont let me forget the oven is on", []),
        ("dont let me forget that the vet is at 3pm", []),
        ("dont let me forget to ask if sam is ok", []),
        ("remember when we talked about the door", []),
        ("remember when we went to rome", []),
        ("i left my job in 2019", []),
        ("the kids are in the bath, set a timer for 10 minutes", []),
        ("i left the country in march", []),
        ("i moved my appointment to friday", []),
    ],
)
async def test_what_is_a_note(person, notes, said, kept):
    await person.says(said)
    assert await notes() == kept


async def test_words_that_ended_in_a_question_are_found(person, found):
    await person.says("dont let me forget the cashews for priya")
    await person.says("my tasks")
    assert await found("cashews") == ["dont let me forget the cashews for priya"]


async def test_a_note_with_a_time_ahead_offers_a_reminder(person):
    reply = await person.says("remember the vet is on friday at 2pm")
    assert reply.intents == ["note.add"] and len(reply.choices) == 1
    await person.says("ok")
    assert await person.reminders() == []
    await person.says("remind me then")
    assert await person.reminders() == [("the vet", "2027-03-05T14:00")]
