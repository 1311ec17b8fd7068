"""Answering, snoozing, moving, skipping and cancelling."""

import pytest


@pytest.fixture
async def ringing(person):
    await person.says("remind me at 10 to call the vet")
    await person.waits(until="10:00")
    person.received()
    return person


@pytest.mark.parametrize(
    ("answer", "again"),
    [
        ("snooze", "03-02T10:10"),
        ("2", "03-02T10:10"),
        ("3", "03-03T10:00"),
        ("snooze 20", "03-02T10:20"),
        ("snooze it until 4", "03-02T16:00"),
        ("havent done it yet", "03-02T10:10"),
        ("rang them no answer try again at 2", "03-02T14:00"),
        ("not now", "03-02T10:10"),
        ("15 more minutes", "03-02T10:15"),
        ("im driving, remind me in an hour", "03-02T11:00"),
        ("tomorrow", "03-03T10:00"),
    ],
)
async def test_a_snooze_rings_once_more(ringing, answer, again):
    assert (await ringing.says(answer)).intents == ["snooze"]
    await ringing.waits(days=3)
    assert ringing.received_at() == [f"2027-{again}+00:00"]


async def test_a_snooze_survives_a_restart_and_can_then_be_undone(ringing):
    await ringing.says("snooze")
    await ringing.laptop_sleeps(minutes=1)
    assert "snoozing “call the vet”" in (await ringing.says("undo")).text
    await ringing.waits(days=1)
    assert ringing.received() == []


@pytest.mark.parametrize("answer", ["done", "1", "✅", "ok did it", "called the vet"])
async def test_done_is_heard_in_many_forms(ringing, answer):
    assert [action.op for action in (await ringing.says(answer)).actions] == ["reminder.done"]


@pytest.mark.parametrize(
    "answer",
    [
        "done?",
        "havent called the vet",
        "called the vet but no answer",
        "almost called the vet",
        "ok",
        "bought the milk, done",
    ],
)
async def test_nothing_is_called_done_on_words_that_do_not_say_so(ringing, answer):
    assert (await ringing.says(answer)).actions == []


async def test_done_after_two_rang_together_asks_which(person):
    await person.says("remind me at 10 to call bob")
    await person.says("remind me at 10 to call alice")
    await person.waits(until="10:00")
    assert (await person.says("done")).choices[:2] == ["call bob", "call alice"]
    assert "“call alice”" in (await person.says("alice")).text


@pytest.mark.parametrize(
    ("change", "due"),
    [
        ("no, thursday", "03-04T15:00"),
        ("4pm", "03-05T16:00"),
        ("i meant 3:30", "03-05T15:30"),
        ("push it back 30 min", "03-05T15:30"),
        ("bring it forward an hour", "03-05T14:00"),
        ("move the dentist thing to monday at 9am", "03-08T09:00"),
    ],
)
async def test_a_move_keeps_what_it_does_not_mention(person, change, due):
    await person.says("remind me about the dentist on friday at 3pm")
    await person.says(change)
    assert await person.reminders() == [("the dentist", f"2027-{due}")]


async def test_a_new_request_is_never_taken_for_a_move(person):
    await person.says("set an alarm for 6am")
    await person.says("set an alarm for 6:30am")
    await person.says("every weekday at 8am tell me to leave")
    assert len(await person.reminders()) == 3


@pytest.fixture
async def daily(person):
    await person.says("remind me every day at 10am to check the post")
    return person


async def rings_in_four_days(person):
    person.received()
    await person.waits(until="2027-03-05T23:00")
    return [at[8:16] for at in person.received_at()]


async def test_a_new_hour_holds_for_every_turn_of_a_repeat(daily):
    await daily.says("actually 11")
    assert await rings_in_four_days(daily) == ["02T11:00", "03T11:00", "04T11:00", "05T11:00"]


async def test_one_turn_can_be_moved_alone(daily):
    await daily.says("move it to 2pm just this once")
    assert await rings_in_four_days(daily) == ["02T14:00", "03T10:00", "04T10:00", "05T10:00"]


async def test_a_later_hour_does_not_ring_twice_on_a_day_that_is_done(daily):
    await daily.waits(until="10:05")
    await daily.says("done")
    await daily.says("move the post reminder to 11am")
    assert await rings_in_four_days(daily) == ["03T11:00", "04T11:00", "05T11:00"]


async def test_skips_leave_the_other_turns_and_outlast_a_change_of_hour(daily):
    await daily.says("skip the next one")
    await daily.says("skip the post on thursday")
    await daily.says("move the post reminder to 11am")
    assert await rings_in_four_days(daily) == ["03T11:00", "05T11:00"]


async def test_done_before_it_rings_asks_before_using_up_the_turn(daily):
    assert "Skip that one?" in (await daily.says("checked the post")).text
    assert len(await rings_in_four_days(daily)) == 4


async def test_a_bare_stop_quietens_one_turn_and_never_ends_a_routine(daily):
    await daily.waits(until="10:00")
    assert (await daily.says("stop")).choices == ["Stop it for good"]
    assert len(await rings_in_four_days(daily)) == 3


async def test_cancelling_really_stops_it_and_says_how_to_get_it_back(daily):
    assert "Undo" in (await daily.says("stop the post thing")).text
    assert await rings_in_four_days(daily) == []


async def test_a_place_in_the_list_names_a_reminder(person):
    await person.says("remind me at 4pm to stretch and at 2pm to eat")
    await person.says("reminders")
    assert "Cancelled “eat”" in (await person.says("cancel the first one")).text


async def test_cancelling_many_asks_first(person):
    await person.says("remind me at 1pm to a1, at 2pm to b2 and at 3pm to c3")
    await person.says("cancel all reminders")
    assert len(await person.reminders()) == 3
    await person.says("yes")
    assert await person.reminders() == []


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("vet rang me already so cancel it", [("go to the gym", "2027-03-02T17:00")]),
        (
            "about the vet, make it 4",
            [("call the vet", "2027-03-02T16:00"), ("go to the gym", "2027-03-02T17:00")],
        ),
    ],
)
async def test_it_means_what_the_sentence_names_before_what_was_last_shown(person, message, left):
    await person.says("remind me at 3 to call the vet")
    await person.says("remind me at 5 to go to the gym")
    await person.says(message)
    assert await person.reminders() == left


async def test_a_late_answer_goes_to_its_question_and_not_to_what_was_listed(person):
    await person.says("remind me at 3:15 to get the kids")
    await person.says("remind me to call the insurer")
    await person.says("what do i have today")
    await person.says("2pm")
    assert await person.reminders() == [
        ("call the insurer", "2027-03-02T14:00"),
        ("get the kids", "2027-03-02T15:15"),
    ]


async def test_done_to_an_early_warning_does_not_silently_end_the_later_ones(person):
    await person.says("dentist on friday at 2pm remind me the day before and an hour before")
    await person.waits(until="2027-03-04T14:00")
    assert person.received()[0].choices == ["Got it", "Snooze 10 min"]
    await person.says("done")
    await person.waits(days=2)
    assert person.received_at() == ["2027-03-05T13:00+00:00"]


async def test_done_just_after_adding_a_task_asks_about_what_is_ringing(ringing):
    await ringing.says("i need to buy bread")
    assert "Do you mean “call the vet”?" in (await ringing.says("done")).text
    assert await ringing.tasks() == ["buy bread"]


async def test_what_rang_with_no_answer_stays_in_view(ringing):
    await ringing.waits(hours=5)
    assert "call the vet: rang 5 hours ago" in (await ringing.says("what did i miss")).text


@pytest.mark.parametrize("words", ["not wednesdays though", "except on wednesdays"])
async def test_a_day_of_the_week_can_be_left_out_for_good(daily, words):
    await daily.says(words)
    assert await rings_in_four_days(daily) == ["02T10:00", "04T10:00", "05T10:00"]


async def test_an_exception_after_the_subject_is_kept(person):
    await person.says("remind me every day at 10am to check the post but not this thursday")
    assert (await person.reminders())[0][0] == "check the post"
    assert await rings_in_four_days(person) == ["02T10:00", "03T10:00", "05T10:00"]


@pytest.mark.parametrize("words", ["forgot the post", "forgot to check the post"])
async def test_having_forgotten_a_thing_never_cancels_its_reminder(daily, words):
    await daily.says(words)
    assert "Yes, cancel it" not in (await daily.says(words)).choices
    assert len(await daily.reminders()) == 1


async def test_words_that_only_mention_a_choice_do_not_pick_it(person):
    await person.says("remind me at 10 to buy milk and at 10 to feed the cat")
    await person.waits(until="10:00")
    await person.says("done")
    assert (await person.says("im out of milk")).actions == []


async def test_stop_straight_after_starting_a_timer_stops_it(person):
    await person.says("timer 5 min for tea")
    await person.says("stop")
    assert (await person.runtime.status()).timers == []


@pytest.mark.parametrize(
    ("change", "due"),
    [
        ("no wait 7", "03-02T19:00"),
        ("move the oven one an hour earlier", "03-02T19:00"),
        ("make the oven one half an hour earlier", "03-02T19:30"),
        ("the oven thing can wait til thursday", "03-04T20:00"),
    ],
)
async def test_quick_corrections(person, change, due):
    await person.says("remind me at 8pm to check the oven")
    await person.says(change)
    assert await person.reminders() == [("check the oven", f"2027-{due}")]


async def test_a_bare_stop_does_not_cancel_what_was_snoozed(ringing):
    await ringing.says("tomorrow")
    await ringing.says("focus on emails")
    await ringing.says("park: ask about the deposit")
    await ringing.says("stop")
    assert await ringing.reminders() == [("call the vet", "2027-03-03T10:00")]


async def test_a_bare_snooze_asks_before_moving_one_that_was_set_hours_ago(person):
    await person.says("remind me at 4pm to chase the plumber")
    await person.waits(hours=3)
    assert (await person.says("snooze til 6")).actions == []


async def test_saying_when_they_will_do_it_is_a_snooze(ringing):
    await ringing.says("will do it at 2")
    assert await ringing.reminders() == [("call the vet", "2027-03-02T14:00")]


async def test_clearing_a_day_skips_only_that_day(daily):
    await daily.says("remind me tomorrow at 3pm to call the bank")
    await daily.says("clear all my reminders for today")
    assert await rings_in_four_days(daily) == ["03T10:00", "03T15:00", "04T10:00", "05T10:00"]


@pytest.mark.parametrize(
    "message",
    [
        "push it all to tomorrow",
        "shove everything to tmrw",
        "move everything today to tomorrow",
        "bump the rest of today to tomorrow",
        "shift all my reminders for today to tomorrow",
    ],
)
async def test_moving_everything_leaves_other_days_repeats_doses_and_events(person, message):
    await person.says("remind me at 2 to ring the vet")
    await person.says("remind me on 20 march to pay the fine")
    await person.says("remind me every day at 8pm to lock up")
    await person.says("remind me at 1 to take my meds")
    await person.says("dinner with Jo tonight at 7")
    await person.says("remind me at 4pm to move the car")
    reply = await person.says(message)
    [moved] = [action.result["reminders"] for action in reply.actions if action.writes]
    assert [(each["text"], each["due"][5:16]) for each in moved] == [
        ("ring the vet", "03-03T14:00"),
        ("move the car", "03-03T16:00"),
    ]
    assert "haven't moved “take my meds”, “dinner with Jo” and “lock up”" in reply.text


async def test_moving_everything_never_pulls_a_later_day_forward(person):
    await person.says("remind me on 20 march to pay the fine")
    reply = await person.says("push everything to tomorrow")
    assert "nothing has changed" in reply.text
    assert not any(action.writes for action in reply.actions)


async def test_moving_everything_leaves_an_appointment_that_was_set_as_a_reminder(person):
    await person.says("dentist at 3, ping me an hour before")
    await person.says("remind me at 11 to water the ferns")
    assert "haven't moved “dentist”" in (await person.says("move it all to friday")).text
    assert await person.reminders() == [
        ("dentist", "2027-03-02T14:00"),
        ("water the ferns", "2027-03-05T11:00"),
    ]
