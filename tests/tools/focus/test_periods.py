"""Starting, pausing, switching and stopping."""

import pytest


def asked_for(person):
    return [message for message in person.received() if message.kind == "reminder"]


@pytest.mark.parametrize(
    ("message", "title", "ends"),
    [
        ("focus on chapter 3", "chapter 3", None),
        ("focus for half an hour on invoices", "invoices", "09:30"),
        ("deep work until 11 on the grant", "the grant", "11:00"),
        ("deep work until 11", "", "11:00"),
        ("heads down for the next hour", "", "10:00"),
        ("pomodoro on the quiz", "the quiz", "09:25"),
        ("can you start a focus block?", "", None),
        ("lets do a work session on the deck, 40 min", "the deck", "09:40"),
        ("i need to focus", "", None),
    ],
)
async def test_a_period_starts_with_its_subject_and_its_end(person, message, title, ends):
    [action] = (await person.says(message)).actions
    assert (action.op, action.result["title"]) == ("focus.start", title)
    assert (action.result["ends_at"] and action.result["ends_at"][11:16]) == ends


@pytest.mark.parametrize(
    "message",
    [
        "im going to work on the report tomorrow",
        "my wife is working on her thesis",
        "should i do a pomodoro",
        "focus is hard today",
        "im working on being nicer to myself",
        "switching to decaf",
        "focus for 900 hours",
        "focus for 0 minutes",
    ],
)
async def test_talk_about_focus_starts_nothing(person, message):
    assert "focus.start" not in [action.op for action in (await person.says(message)).actions]


async def test_finishing_the_task_ends_its_period(person):
    await person.says("i need to write the quarterly report")
    assert (await person.says("focus on the report")).actions[0].result["task_id"] == 1
    await person.waits(minutes=40)
    assert "40 minutes" in (await person.says("finished the report")).text
    assert (await person.calls("focus.status")) == {"running": None, "minutes": 40}


async def test_a_task_that_joins_the_list_later_still_ends_the_period(person):
    await person.says("focus on the essay")
    await person.says("add the essay to my list")
    await person.says("tick off the essay")
    assert (await person.calls("focus.status"))["running"] is None


async def test_a_bare_done_ends_the_period_and_leaves_the_task_open(person):
    await person.says("i need to write the report")
    await person.says("focus on the report")
    await person.waits(minutes=30)
    assert (await person.says("done")).intents == ["focus.stop"]
    assert await person.tasks() == ["write the report"]


async def test_done_answers_a_reminder_that_rang_during_focus(person):
    await person.says("remind me in 10 minutes to feed the cat")
    await person.says("focus on the essay")
    await person.waits(minutes=11)
    assert (await person.says("done")).actions[0].op == "reminder.done"


async def test_a_break_is_not_counted_and_the_rest_of_the_time_is_given_back(person):
    await person.says("focus on the essay for 30 min")
    await person.waits(minutes=10)
    await person.says("5 minute break")
    await person.waits(minutes=6)
    [call_back] = asked_for(person)
    assert "“back”" in call_back.text and call_back.agent == "momentum"
    assert "in 20 minutes" in (await person.says("im back")).text
    await person.waits(minutes=21)
    assert len(asked_for(person)) == 1
    assert (await person.calls("focus.status"))["minutes"] == 30


async def test_more_time_after_the_bell_extends_the_run_but_not_the_next_round(person):
    await person.says("pomodoro")
    await person.waits(minutes=26)
    await person.says("5 more minutes")
    await person.waits(minutes=6)
    assert "31 minutes" in asked_for(person)[-1].text
    assert "in 25 minutes" in (await person.says("another round")).text


async def test_check_ins_vary_and_go_quiet_in_an_empty_room(person):
    await person.says("keep me company while i sort receipts")
    await person.waits(hours=2)
    texts = [message.text for message in asked_for(person)]
    assert len(set(texts)) == len(texts) == 4 and "sit quietly" in texts[-1]


async def test_check_ins_stop_when_asked(person):
    await person.says("focus on the essay, check in every 10")
    await person.waits(minutes=11)
    assert len(asked_for(person)) == 1
    await person.says("stop checking in")
    await person.waits(minutes=40)
    assert asked_for(person) == []


async def test_a_parked_thought_is_handed_back_at_the_end_and_can_join_the_list(person):
    await person.says("focus on the essay")
    await person.says("park: buy stamps")
    await person.says("random thought: email the vet")
    assert (await person.calls("focus.status"))["running"]["title"] == "the essay"
    assert "“buy stamps” and “email the vet”" in (await person.says("stop focus")).text
    await person.says("1")
    assert await person.tasks() == ["buy stamps", "email the vet"]


async def test_a_start_can_be_undone_however_long_it_has_run(person):
    await person.says("focus on the essay")
    await person.waits(minutes=45)
    assert "Took back" in (await person.says("undo")).text
    assert (await person.calls("focus.status")) == {"running": None, "minutes": 0}


async def test_the_timer_means_a_real_timer_if_there_is_one(person):
    await person.says("focus on the essay")
    await person.says("timer 10 min")
    assert (await person.says("stop the timer")).actions[0].op == "timer.stop"
    assert (await person.says("stop the timer")).actions[0].op == "focus.stop"


async def test_the_status_line_and_the_core_blocks_show_the_running_period(person):
    await person.says("focus on the report for 25 minutes")
    await person.says("running on fumes")
    [timer] = (await person.runtime.status()).timers
    assert (timer.text, timer.due.strftime("%H:%M")) == ("focus", "09:25")
    held = (await person.runtime.call("block.view", {})).text
    assert "Working on: the report" in held and "Energy: very low" in held


async def test_done_is_about_the_step_that_the_start_named(person):
    await person.says("break down the tax return")
    await person.says("focus on it")
    await person.waits(minutes=3)
    assert (await person.says("done")).actions[0].op.startswith("step.")
    assert (await person.calls("focus.status"))["running"]
