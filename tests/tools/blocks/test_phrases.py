import pytest

CONVERSATIONS = {
    "about blocks": {
        "what do you know about me?": "block.view",
        "what blocks do i have": "block.list",
        "my current state is frazzled": "block.write",
        "set my active context to the Acme report": "block.write",
        "add rail pass and hotel to my trip block": "block.append",
        "add to the trip block: call the airline tomorrow at 10": "block.append",
        "in my trip block change yen to cash": "block.replace",
        "remove hotel from my trip block": "block.replace",
        "what's in my trip block": "block.show",
        "what did my trip block say yesterday": "block.show",
        "roll back my trip block to version 1": "block.rollback",
        "pin my trip block": "block.pin",
        "unpin my trip block": "block.pin",
        "make my trip block append-only": "block.protect",
        "archive the trip block": "block.archive",
        "load the trip block": "block.load",
        "start a block called Acme launch": "block.create",
        "swap my trip block for my acme launch block": "block.swap",
    },
    "about other things": {
        "add trip": "task.add",
        "archive trip": "task.shelve",
        "add a walk around the block": "task.add",
        "add buy a knife block": "task.add",
        "i need to clear my trip block": "task.add",
        "add writer's block to my list": "task.add",
        "remind me to add socks to my trip block at 4": "reminder.add",
        "remind me to load the dishwasher at 5": "reminder.add",
        "remember that my current state is bad": "recall.insert",
    },
}


@pytest.fixture
async def person(new_person):
    person = await new_person()
    await person.says("start a block called trip: passport, 護照, and yen")
    return person


@pytest.mark.parametrize("topic", CONVERSATIONS)
async def test_each_message_reaches_its_operation(person, topic):
    for message, op in CONVERSATIONS[topic].items():
        reply = await person.says(message)
        assert [action.op for action in reply.actions] == [op], (message, reply.text)
        assert reply.agent == "archive" or not op.startswith("block.")


async def test_a_slip_in_a_name_is_asked_about(person, text_of):
    assert "Did you mean “trip”?" in (await person.says("add 🎉 socks to my tirp block")).text
    await person.says("yes")
    assert await text_of("trip") == "passport, 護照, and yen\n🎉 socks"


async def test_adding_to_no_block_offers_to_start_it(person, text_of):
    assert "Start one?" in (await person.says("add milk to my shopping block")).text
    await person.says("yes")
    assert await text_of("shopping") == "milk" and await person.tasks() == []


async def test_a_reminder_in_the_same_message_is_still_set(person, text_of):
    await person.says("add socks to my trip block and remind me at 6pm to pack")
    assert (await text_of("trip")).endswith("\nsocks")
    assert await person.reminders() == [("pack", "2027-03-02T18:00")]
