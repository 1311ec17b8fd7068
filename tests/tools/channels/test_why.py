""" "Why didn't I get that?" and "why did you send that?", from the record."""


async def answers(person, expected):
    for question, part in expected.items():
        reply = await person.says(question)
        assert reply.actions[0].op.startswith("channel.why"), question
        assert part in reply.text, (question, reply.text)


async def test_with_nothing_on_record_it_says_so(person):
    await person.says("i need to do taxes")
    await answers(
        person,
        {
            "why didnt i get that": "nothing on record",
            "my alarm never went off": "nothing on record",
            "why did you send that": "no record of sending",
            "why wasn't i reminded about the dentist": "no reminder about “the dentist”",
            "why didn't you nudge me": "Nothing has called for a nudge",
            "why didn't I get my morning briefing": "turned off",
            "why didn't you remind me to do taxes": "on your list, but has no reminder",
        },
    )
    await person.says("remind me at 5")
    assert await person.reminders() == [("do taxes", "2027-03-02T17:00")]
    for other in ("why didn't i get the job", "why didn't you tell me about Rome", "why"):
        assert all("channel" not in action.op for action in (await person.says(other)).actions)


async def test_each_way_that_a_reminder_goes_missing_is_named(person):
    for words in (
        "at 10 to call the vet",
        "every hour to stretch",
        "at 4pm to post the form",
        "every day at 1pm to take my vyvanse",
        "every day at 11 to feed the fish",
        "at 9pm to lock up",
    ):
        await person.says(f"remind me {words}")
    await person.says("skip the fish reminder today")
    await person.says("cancel the form reminder")
    await person.waits(until="10:02")
    await person.says("quiet for 2 hours")
    await person.waits(until="11:30")
    await person.laptop_sleeps(until="15:20")
    await person.waits(until="16:10")
    await answers(
        person,
        {
            "why didn't you tell me about the vet": "to the simulation at 10:00 am",
            "how come i didn't get my stretch reminder at 11": "you'd asked for quiet",
            "why didn't you remind me to stretch at 2pm": "I wasn't running",
            "why was my meds reminder late": "I wasn't running",
            "why didnt the form reminder go off": "cancelled",
            "why no reminder for the form": "cancelled",
            "what happened to my reminder about the form": "cancelled",
            "did you send the fish reminder?": "skipped",
            "you never reminded me to lock up!": "hasn't come due yet",
            "why didn't my alarm go off this morning": "11:00 am",
            "no reminder came yesterday": "nothing on record",
            "why did you remind me about the vet?": "set at 9:00 am: “call the vet”",
            "why am i getting these": "“stretch” (every hour)",
            "why did you send me that nudge": "no record of sending you a nudge",
        },
    )


async def test_one_that_waited_for_a_chat_or_a_presentation_says_so(person):
    await person.says("remind me at 10 to call the vet")
    await person.says("remind me at 11 to post the form")
    await person.says("remind me at 12 to feed the cat")
    person.simulation.is_open = False
    await person.waits(until="10:20")
    await answers(person, {"why didn't i get that?": "waiting for a chat to open"})
    await person.says("cancel the vet reminder")
    await answers(person, {"where was my vet reminder": "dropped it unsent"})
    await person.waits(until="11:20")
    person.simulation.is_open = True
    await person.says("i'm presenting until 1pm")
    await answers(person, {"why was the form reminder late": "no chat was open before"})
    await person.waits(until="13:10")
    await answers(person, {"why was that late": "while you were presenting"})


async def test_a_nudge_is_explained_and_so_is_one_that_was_held(person):
    await person.says("focus on the report")
    await person.says("quiet for 4 hours")
    await person.waits(until="12:50")
    await answers(person, {"why didn't you nudge me about water": "you'd asked for quiet"})
    await person.waits(until="13:30")
    assert any(message.kind == "nudge" for message in person.received())
    await answers(person, {"what was that for": "my own idea"})
    assert "I've stopped" in (await person.says("1")).text
