"""Breaking a task down, and going through its steps."""

import pytest


def step_in(reply):
    return reply.actions[0].result["step"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("i've been putting off calling the dentist for weeks", "calling the dentist"),
        ("the loft is a nightmare, where do i even start", "the loft"),
        ("need to email my boss and i'm dreading it", "email my boss"),
        ("i really don't want to do the laundry", "the laundry"),
        ("chop the wedding speech into little bits", "the wedding speech"),
    ],
)
async def test_being_stuck_on_something_new_lists_it_and_says_so(person, text, title):
    reply = await person.says(text)
    assert reply.intents == ["task.breakdown"] and "now on your list" in reply.text
    assert await person.tasks() == [title]


@pytest.mark.parametrize(
    "text",
    [
        "i can't start the car",
        "my sister can't start on her taxes",
        "i can't start on the taxes until friday",
        "i can't do dinner",
        "i'm about to break down",
        "break down taking my meds",
        "what are the steps for moving house",
        "how do i write a cover letter",
    ],
)
async def test_other_talk_takes_nothing_on(person, text):
    reply = await person.says(text)
    assert not any(action.writes for action in reply.actions)


async def test_a_pile_is_not_mistaken_for_the_name_of_a_task(person):
    assert "What's the thing?" in (await person.says("where do i start with all this")).text
    assert await person.tasks() == []


async def test_the_task_is_ticked_off_only_when_the_person_says_it_is_finished(person):
    await person.says("steps for the newsletter: open it, paste the text, add a photo then send")
    assert step_in(await person.says("next")) == "paste the text"
    assert step_in(await person.says("done, next")) == "add a photo"
    assert step_in(await person.says("what's next?")) == "add a photo"
    assert step_in(await person.says("added the photo")) == "send"
    assert "finished?" in (await person.says("did it")).text
    assert await person.tasks() == ["the newsletter"]
    await person.says("yes")
    assert await person.tasks() == []


@pytest.mark.parametrize("between", [[], ["i need to buy milk"]])
@pytest.mark.parametrize("text", ["done", "that's done", "finished", "done but not really"])
async def test_a_bare_done_in_the_middle_ticks_off_no_task(person, between, text):
    for message in ("break down the taxes", *between):
        await person.says(message)
    before = await person.tasks()
    await person.says(text)
    assert await person.tasks() == before


async def test_tick_it_off_asks_whether_it_is_the_step_or_the_task(person):
    await person.says("break down the taxes")
    assert (await person.says("tick it off")).choices == ["This step", "The whole task"]
    await person.says("the whole task")
    assert await person.tasks() == []


async def test_done_is_for_a_reminder_that_has_rung_meanwhile(person):
    await person.says("remind me in 5 minutes to feed the cat")
    await person.says("break down the taxes")
    await person.waits(minutes=5)
    assert [action.op for action in (await person.says("done")).actions] == ["reminder.done"]
    assert "P60" in step_in(await person.says("next"))


async def test_smaller_leads_back_to_the_step_and_ends_in_permission_to_rest(person):
    first = step_in(await person.says("break down the dishes"))
    small = step_in(await person.says("smaller"))
    assert len({first, small, step_in(await person.says("still too big"))}) == 3
    assert "resting" in (await person.says("smaller")).text
    assert [step_in(await person.says("done")) for _ in range(2)] == [small, first]


async def test_hidden_steps_are_named_only_on_request(person):
    assert "dryer" not in (await person.says("i can't face the laundry")).text
    assert "dryer" in (await person.says("show me all the steps")).text


async def test_their_own_steps_come_before_a_playbook_next_time(person):
    await person.says("steps for the laundry: find coins, go to the laundrette")
    await person.says("first i need to find the bag")
    await person.says("the laundry is done")
    reply = await person.says("help me start on doing laundry")
    assert "last time" in reply.text and step_in(reply) == "find the bag"


async def test_stuck_is_about_the_task_that_was_last_shown(person):
    await person.says("add fix the gate")
    assert (await person.says("i'm stuck")).intents == ["task.breakdown"]


async def test_a_general_method_is_not_passed_off_as_a_playbook(person):
    assert "general way in" in (await person.says("break down call of duty")).text


async def test_a_place_is_kept_and_a_step_can_be_taken_back(person):
    await person.says("break down the taxes")
    second = step_in(await person.says("done"))
    await person.says("skip")
    await person.says("undo")
    await person.says("enough for now")
    await person.waits(days=2)
    assert step_in(await person.says("carry on with the taxes")) == second


async def test_the_timer_of_a_finished_step_does_not_ring(person):
    for text in ("break down the taxes", "yes", "done"):
        await person.says(text)
    await person.waits(minutes=5)
    assert person.received() == []


@pytest.mark.parametrize("block", ["but im frozen", "and i cant move", "but its too much"])
async def test_a_job_told_with_being_frozen_gets_a_first_step(person, block):
    reply = await person.says(f"i need to clean the kitchen {block}")
    assert [action.op for action in reply.actions] == ["task.breakdown"]
    assert (await person.says("nope still too hard")).actions[0].op == "step.smaller"
    assert await person.tasks() == ["clean the kitchen"]


@pytest.mark.parametrize(
    ("message", "op"),
    [("im drowning theres too much shit", "overwhelm"), ("sort my day out for me", "plan.day")],
)
async def test_a_plea_is_understood(person, message, op):
    await person.says("i need to clean the kitchen")
    assert (await person.says(message)).actions[0].op == op
