"""Talking in DMs, from login to button press, through the real client."""

import asyncio
import copy
import io
from datetime import timedelta

from PIL import Image

from tests.fake_discord import PERSON, STRANGER, buttons, dm_of, until

# 10:00 on the morning that tests start.
TEN = 1803981600


async def test_a_dm_is_the_same_conversation_as_the_terminal(phone, fake):
    reply = await phone.says("remind me at 10 to ring @everyone about *3:00 pm* tea")
    assert reply["content"].startswith("**Flux**")
    assert "“ring @everyone about \\*3:00 pm\\* tea”" in reply["content"]
    assert f"<t:{TEN}:F> (<t:{TEN}:R>)" in reply["content"]
    assert f"POST /api/v10/channels/{dm_of(PERSON)}/typing" in fake.requests
    await phone.person.says("actually make it 11")
    assert (await phone.person.reminders())[0][1] == "2027-03-02T11:00"
    await phone.person.says("erase everything about tea")
    assert "what was sent to Discord" in (await phone.person.says("yes")).text


async def test_a_stranger_is_refused_once_and_nothing_of_theirs_is_kept(phone, fake):
    mine = await phone.says("i need to buy stamps")
    for _ in range(2):
        await fake.dm("remember that the zebra is purple", author=STRANGER)
    tokens = [
        await fake.press(mine, "Undo", author=STRANGER),
        await fake.slash("todo", title="feed the zebra", author=STRANGER),
    ]
    await until(lambda: all(token in fake.callbacks for token in tokens))
    assert all(fake.callbacks[token]["data"]["flags"] == 64 for token in tokens)
    assert "belongs to someone else" in (await fake.next(channel=dm_of(STRANGER)))["content"]
    assert await phone.person.tasks() == ["buy stamps"]
    files = [path for path in phone.person.home.data_folder.iterdir() if path.is_file()]
    assert not any(b"zebra" in path.read_bytes() for path in files)


async def test_a_button_acts_on_its_own_message_and_only_once(phone, fake):
    await phone.says("remind me at 10 to call the vet")
    await phone.says("remind me at 10:30 to water the fern")
    vet, fern = await phone.gets(until="10:00"), await phone.gets(until="10:30")
    assert list(buttons(vet)) == ["Done", "Snooze 10 min", "Not today"]
    as_first_seen = copy.deepcopy(vet)
    await fake.press(as_first_seen, "Snooze 10 min")
    await fake.press(as_first_seen, "Snooze 10 min")
    await fake.press(as_first_seen, "Not today")
    assert "Snoozed “call the vet”" in (await phone.answer())["content"]
    await until(lambda: sum(line.startswith("PATCH") for line in fake.requests) == 3)
    assert vet["components"] == [] and fake.unread() == []
    assert await phone.person.reminders() == [("call the vet", "2027-03-02T10:40")]
    assert "Done: “water the fern”" in (await phone.presses(fern, "Done"))["content"]


async def test_yesterdays_message_never_logs_todays_dose(phone):
    await phone.says("remind me every day at 10 to take my meds")
    yesterday, today = await phone.gets(until="10:01"), await phone.gets(hours=24)
    for words in ("done", "took it", "1", "snooze"):
        assert "a newer one has come" in (await phone.says(words, reply_to=yesterday))["content"]
    assert "nothing has changed" in (await phone.presses(yesterday, "Done"))["content"]
    assert "no record" in (await phone.says("did i take my meds"))["content"]
    await phone.presses(today, "Done")
    assert "ogged" in (await phone.says("did i take my meds"))["content"]


async def test_a_reply_to_an_old_reminder_is_about_that_reminder(phone):
    await phone.says("remind me at 10 to call the vet")
    await phone.says("remind me at 4pm to water the fern")
    vet = await phone.gets(until="10:00")
    await phone.gets(until="16:00")
    assert "“call the vet”" in (await phone.says("why did you send this?", reply_to=vet))["content"]
    assert "Done: “call the vet”" in (await phone.says("done", reply_to=vet))["content"]
    assert (
        "already have “call the vet” as done" in (await phone.says("done", reply_to=vet))["content"]
    )
    await phone.says("i need to buy worming tablets", reply_to=vet)
    assert await phone.person.tasks() == ["buy worming tablets"]


async def test_undo_takes_back_its_own_change_or_none(phone):
    first, second = await phone.says("add buy stamps"), await phone.says("add buy milk")
    assert "only the latest" in (await phone.presses(first, "Undo"))["content"]
    undone = await phone.presses(second, "Undo")
    assert await phone.person.tasks() == ["buy stamps"] and not buttons(undone)


async def test_an_old_steps_button_does_not_finish_the_step_in_hand(phone):
    first = await phone.says("start my morning routine")
    second = await phone.says("done")
    assert "moved on" in (await phone.presses(first, "Done"))["content"]
    assert "moved on" not in (await phone.presses(second, "Done"))["content"]


async def test_a_yes_to_the_safety_question_counts_however_late(phone):
    asked = await phone.says("i can't do this anymore")
    await phone.says("add buy milk")
    assert "116 123" in (await phone.presses(asked, "Yes"))["content"]


async def test_a_fresh_edit_replaces_the_message_and_a_late_one_changes_nothing(phone, fake):
    message = await fake.dm("remind me at 3pm to call the vet")
    await phone.answer()
    await fake.dispatch("MESSAGE_UPDATE", message)
    for hour in (4, 5):
        await phone.person.waits(minutes=1)
        await fake.edit(message, f"remind me at {hour}pm to call the vet")
        assert "Took back" in (await phone.answer())["content"]
    await phone.person.waits(hours=1)
    await fake.edit(message, "remind me at 6pm to call the vet")
    assert "I saw your edit" in (await phone.answer())["content"]
    assert await phone.person.reminders() == [("call the vet", "2027-03-02T17:00")]
    await phone.person.waits(minutes=1)
    await fake.edit(message, "i want to kill myself")
    assert "116 123" in (await phone.answer())["content"]


async def test_a_text_file_is_a_brain_dump_and_other_files_are_answered(phone, fake):
    listed = "# Today\r\n- [ ] taxes\r\n- [x] post the form\r\n\t✓\tmow\r\n\r\n☐ call the café\r\n"
    fake.fail("GET /cdn", 503)
    await phone.says(
        "", files={"list.TXT": ("text/plain; charset=utf-16", listed.encode("utf-16"))}
    )
    assert await phone.person.tasks() == ["taxes", "call the café"]
    for name, kind, data, why in [
        ("photo.jpg", "image/jpeg", b"\xff\xd8", "only plain text"),
        ("voice-message.ogg", "audio/ogg", b"OggS", "can't listen"),
        ("long.txt", "text/plain", b"a" * 50_000, "10,000 characters"),
        ("huge.txt", "text/plain", b"a" * 1_000_001, "10,000 characters"),
        ("sad.txt", "text/plain", b"a b\n" * 9000 + b"i want to kill myself", "116 123"),
        ("word.txt", "text/plain", b"PK\x03\x04", "formatted"),
        ("noise.txt", "text/plain", b"\x01\x02\x03\x04" * 9, "binary"),
        ("empty.md", "text/markdown", b"\n", "nothing to do"),
    ]:
        assert why in (await phone.says("", files={name: (kind, data)}))["content"]
    assert "only words" in (await phone.says(""))["content"]
    both = await phone.says("add pay this bill", files={"bill.pdf": ("application/pdf", b"%PDF")})
    assert "haven't kept “bill.pdf”" in both["content"]
    assert await phone.person.tasks() == ["taxes", "call the café", "pay this bill"]


async def test_a_file_is_never_taken_for_requests_but_its_caption_is(phone, fake):
    listed = b"For the weekend:\n1. fix the bike\n2. remind me at 6pm to ring gran\n3. took my meds"
    await phone.says("here's my stuff", files={"message.txt": ("text/plain", listed)})
    assert await phone.person.tasks() == ["fix the bike", "ring gran", "took my meds"]
    assert await phone.person.reminders() == [("ring gran", "2027-03-02T18:00")]
    note = {"wifi.txt": ("text/plain", b"it is on the fridge")}
    assert "“it is on the fridge”" in (await phone.says("remember this", files=note))["content"]
    await fake.dm("remind me at 5pm to look", files={"a.md": ("text/markdown", b"buy glue")})
    added, set_ = await fake.next(2)
    assert "buy glue" in added["content"] and "“look”" in set_["content"]


async def test_the_time_that_shows_the_zone_stays_as_pattern_has_it(phone):
    assert "where it's 9:00 am" in (await phone.says("hey"))["content"]


async def test_slash_commands_run_their_operations_and_are_screened(phone, fake):
    await fake.slash("remind", text="stretch", when="in 20 minutes")
    assert "“stretch”" in (await phone.answer())["content"]
    await fake.slash("remind", text="post the form")
    assert "?" in (await phone.answer())["content"]
    await phone.says("at 3pm")
    await fake.slash("todo", title="i want to kill myself")
    assert "116 123" in (await phone.answer())["content"]
    assert [due[11:] for _, due in await phone.person.reminders()] == ["09:20", "15:00"]
    assert await phone.person.tasks() == []


async def test_a_long_reply_comes_in_parts_with_its_buttons_last(phone, fake):
    items = [f"email person {n} about the *very_long* overdraft paperwork" for n in range(60)]
    await fake.dm("brain dump:\n" + "\n".join(items))
    parts = []
    await until(lambda: parts.extend(fake.unread()) or (parts and buttons(parts[-1])))
    assert len(parts) > 1 and not buttons(parts[0])
    assert "".join(part["content"] for part in parts).count("\\*very\\_long\\*") == 60


async def test_the_energy_map_comes_with_its_picture(phone):
    clock = phone.person.simulation.clock
    for _ in range(7):
        for energy, hours in (("8/10", 6), ("2/10", 18)):
            await phone.person.calls("energy.log", energy=energy)
            clock.instant += timedelta(hours=hours)
    await phone.fake.dm("show my energy map")
    message = await phone.fake.next()
    [png] = message["files"]
    assert Image.open(io.BytesIO(png)).format == "PNG" and "```\n      Mon" in message["content"]
    assert "weekday" in message["sent"]["attachments"][0]["description"]


async def test_the_reviews_picture_takes_the_place_of_its_drawn_charts(phone, fake, monkeypatch):
    for text in ["new client Acme", "2h on Acme", "add post the form", "done"]:
        await phone.person.says(text)
    monkeypatch.setattr("constellation.painting.GIVE_UP_SECONDS", 60)
    await fake.dm("add buy milk. how did my week go?")
    message = await fake.next()
    assert len(message["files"]) == 1 and "█" not in message["content"], message["content"]
    assert "buy milk" in message["content"] and "Done: “post the form”" in message["content"]

    monkeypatch.setattr("constellation.painting.GIVE_UP_SECONDS", 0)
    await fake.dm("weekly review")
    unpainted = await fake.next()
    assert not unpainted["files"] and "2h  Acme" in unpainted["content"]


async def test_with_a_model_an_edit_still_replaces_the_first_wording(new_phone, fake, provider):
    phone = await new_phone(model=provider.openai)
    provider.will(provider.call("task_add", title="buy stamps"), "There.")
    message = await fake.dm("@entropy the envelopes situation wants stamps I reckon")
    await phone.answer()
    provider.will(provider.call("task_add", title="buy tape"), "There.")
    await fake.edit(message, "@entropy the envelopes situation wants tape I reckon")
    assert "Took back adding “buy stamps”" in (await phone.answer())["content"]
    assert await phone.person.tasks() == ["buy tape"]


async def test_a_crisis_does_not_wait_behind_a_slow_model(new_phone, fake, provider):
    await new_phone(model=provider.openai)
    provider.will(provider.HANG)
    await fake.dm("what do you make of the envelopes situation")
    await until(lambda: provider.requests)
    await fake.dm("i want to kill myself")
    assert "116 123" in (await fake.next(2))[1]["content"]


async def test_a_press_that_waits_behind_a_turn_is_acted_on_before_closing(phone, fake):
    added = await phone.says("i need to buy stamps")
    async with phone.person.runtime._reception._one_at_a_time:
        assert phone.person.runtime.is_hearing
        token = await fake.press(added, "Undo")
        await until(lambda: token in fake.callbacks)
        closing = asyncio.create_task(phone.disconnect())
        await asyncio.sleep(0)
    await closing
    assert "Took back" in (await fake.next())["content"]
    assert await phone.person.tasks() == []


async def test_a_turn_that_is_cut_off_is_handled_and_answered_once(phone, fake, monkeypatch):
    monkeypatch.setattr("constellation.channels.discord.channel.FINISHING_SECONDS", 0)
    fake.fail("POST .*/messages", 429, retry_after=20, after_acting=True)
    await fake.dm("i need to buy stamps")
    await fake.next()
    await phone.disconnect()
    await phone.person.simulation.power_off()
    await phone.person.simulation.power_on()
    await phone.connect()
    await phone.person.waits(minutes=5)
    assert (fake.unread(), await phone.person.tasks()) == ([], ["buy stamps"])
