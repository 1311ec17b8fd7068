"""Where a reminder goes, and that nothing is lost when Discord fails."""

import asyncio
from datetime import timedelta

import discord
import pytest

from constellation.channels.discord import bot, check, posting, session
from tests import loopback
from tests.fake_discord import FAMILY, PERSON, TOKEN, buttons, until
from tests.full_disk import FULL, full_disk
from tools.channels.settings import Discord

POSTING = "POST .*/messages"


async def test_the_client_can_reach_only_loopback(fake):
    assert discord.http.Route("GET", "/").url.startswith(f"http://127.0.0.1:{fake.port}/")
    assert discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY.host == "127.0.0.1"
    assert not any(map(loopback.is_loopback, ["discord.com", "192.0.2.1", "", None]))


async def test_a_reminder_goes_where_the_person_last_wrote(phone, fake):
    person = phone.person
    await phone.says("remind me at 10 to water the fern")
    await person.says("remind me at 11 to feed the cat")
    await person.waits(until="10:30")
    assert len(person.received()) == 1 and fake.unread() == []
    await phone.says("thanks")
    assert "feed the cat" in (await phone.gets(until="11:30"))["content"]
    assert person.received() == []


@pytest.mark.parametrize("thing", ["take my meds", "dentist appointment"])
async def test_an_unanswered_dose_or_appointment_moves_on_after_five_minutes(phone, fake, thing):
    person = phone.person
    await person.says(f"remind me at 10: {thing}")
    await person.waits(until="10:04")
    assert len(person.received()) == 1 and fake.unread() == []
    chaser = await phone.gets(until="10:05")
    assert "away from the terminal" in chaser["content"] and thing in chaser["content"]
    await person.waits(hours=2)
    assert person.received() == [] and fake.unread() == []
    assert "nothing has changed" not in (await phone.presses(chaser, "Done"))["content"]
    why = (await phone.says("why did you send that?"))["content"]
    assert "to the terminal at <t:" in why and "to Discord at <t:" in why


@pytest.mark.parametrize(
    ("said", "first", "then"),
    [("focus on the report", "09:54", "09:55"), ("i need to send Noor the plan", "09:49", "09:50")],
)
async def test_a_word_about_a_calendars_appointment_moves_on_too(
    new_phone, fake, tmp_path, said, first, then
):
    (tmp_path / "work.ics").write_text(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Call with Noor\n"
        "DTSTART:20270302T100000Z\nDTEND:20270302T103000Z\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    phone = await new_phone(calendars={"work": str(tmp_path / "work.ics")})
    await phone.person.says(said)
    await phone.person.waits(until=first)
    assert "Call with Noor" in phone.person.received()[-1].text and fake.unread() == []
    assert "Call with Noor" in (await phone.gets(until=then))["content"]


async def test_one_that_is_answered_goes_no_further(phone, fake):
    await phone.says("remind me at 10 to take my meds")
    await phone.presses(await phone.gets(until="10:01"), "Done")
    await phone.person.waits(hours=1)
    assert phone.person.received() == []


@pytest.mark.parametrize(
    ("status", "reason"), [(503, "having an outage"), (None, "couldn't reach it")]
)
async def test_a_failure_moves_it_to_the_next_channel_and_is_on_record(phone, fake, status, reason):
    await phone.says("remind me at 10 to call the vet")
    fake.fail(POSTING, status)
    await phone.person.waits(until="10:00")
    assert len(phone.person.received()) == 1
    why = (await phone.person.says("why didn't i get that?")).text
    assert "Discord didn't take it at 10:00 am" in why and reason in why and "terminal" in why


async def test_with_no_other_channel_it_is_tried_again_and_arrives_once(phone, fake):
    phone.person.simulation.is_open = False
    await phone.says("remind me at 10 to call the vet")
    fake.fail(POSTING, 429)
    fake.fail(POSTING, 503)
    fake.fail(POSTING, 503, after_acting=True)
    assert "call the vet" in (await phone.gets(until="10:05"))["content"]


async def test_a_reply_that_fails_is_sent_by_the_outbox(phone, fake):
    fake.fail(POSTING, 503)
    await fake.dm("add buy stamps")
    await until(lambda: not fake._faults)
    await phone.settled()
    assert "buy stamps" in (await phone.gets(seconds=5))["content"]


async def test_a_long_rate_limit_is_kept_to_and_a_slow_post_is_not_waited_for(
    phone, fake, monkeypatch
):
    for hour in (10, 11, 12):
        await phone.says(f"remind me at {hour} to water fern {hour}")
    with monkeypatch.context() as patch:
        patch.setattr(posting, "PATIENCE_SECONDS", 0.05)
        fake.fail(POSTING, 429, retry_after=0.5)
        await phone.person.waits(until="10:00")
    assert len(phone.person.received()) == 1
    await fake.next()
    fake.fail(POSTING, 429, retry_after=600)
    await phone.person.waits(until="11:00")
    asked = len(fake.requests)
    await phone.person.waits(until="12:00")
    assert len(phone.person.received()) == 2 and len(fake.requests) == asked


@pytest.mark.parametrize("has_arrived", [True, False])
async def test_a_slow_post_is_not_repeated_in_a_digest(phone, fake, monkeypatch, has_arrived):
    person, post, go_on = phone.person, fake._post, asyncio.Event()
    await phone.says("remind me at 10 to water the fern")
    await phone.says("remind me at 10:05 to feed the cat")
    person.simulation.is_open = False

    async def slowly(*request):
        await go_on.wait()
        return await post(*request)

    async def arrives():
        go_on.set()
        await until(lambda: not phone.channel._poster._turn.locked())

    monkeypatch.setattr(fake, "_post", slowly)
    with monkeypatch.context() as patch:
        patch.setattr(posting, "PATIENCE_SECONDS", 0.05)
        await person.waits(until="10:00")
    person.simulation.clock.instant += timedelta(minutes=6)
    if has_arrived:
        await arrives()
    delivering = asyncio.create_task(person.simulation.catch_up())
    await asyncio.wait([delivering], timeout=2)
    await arrives()
    await delivering
    await person.waits(minutes=2)
    fern, cat = (message["content"] for message in fake.unread())
    assert "the fern" in fern and "the cat" in cat and "the fern" not in cat


@pytest.mark.parametrize("is_told", [True, False])
async def test_a_dm_that_met_a_full_disk_is_read_once_there_is_room(phone, fake, is_told):
    with full_disk():
        fake.fail(POSTING, 503, times=0 if is_told else 1)
        await fake.dm("add buy stamps")
        await until(lambda: phone.channel._session._conversation._unsaved)
        told = [message["content"] for message in fake.unread()]
        assert [FULL in text and "no need to resend" in text for text in told] == [True] * is_told
    assert "buy stamps" in (await phone.answer())["content"]
    assert await phone.person.tasks() == ["buy stamps"]


async def test_a_connection_that_ends_under_a_post_leaves_it_to_the_next_channel(phone, fake):
    await phone.says("remind me at 10 to call the vet")
    fake.fail(POSTING, 429, retry_after=20)
    ringing = asyncio.create_task(phone.person.waits(until="10:00"))
    await until(lambda: not fake._faults)
    await phone.disconnect()
    await ringing
    assert len(phone.person.received()) == 1


async def test_a_slow_reply_is_not_sent_to_the_terminal_as_well(phone, fake, monkeypatch):
    monkeypatch.setattr(type(phone.channel), "is_open", False)
    fake.fail(POSTING, 429, retry_after=0.5)
    await fake.dm("add buy stamps", at=fake.now() - timedelta(hours=1))
    await until(lambda: not fake._faults)
    await phone.person.simulation.catch_up()
    await phone.answer()
    assert phone.person.received() == []


async def test_closed_dms_are_told_of_once_on_the_terminal(phone, fake):
    await phone.says("remind me every hour to stretch")
    fake.dms_are_closed = True
    await phone.person.waits(until="11:30")
    texts = [message.text for message in phone.person.received()]
    assert texts.count(bot.CLOSED_DMS) == 1 and sum("stretch" in text for text in texts) == 2
    fake.dms_are_closed = False
    assert "stretch" in (await phone.gets(until="12:00"))["content"]
    assert (await phone.person.calls("channel.status"))["troubles"] == {}


@pytest.mark.parametrize("noticed_by", ["the gateway", "a request"])
async def test_a_revoked_token_is_told_of_and_loses_nothing(phone, fake, noticed_by):
    person = phone.person
    await phone.says("remind me at 10 to call the vet")
    fake.token = "another"
    if noticed_by == "the gateway":
        await fake.drop_gateway(4004)
    await person.waits(until="10:00")
    await until(lambda: not phone.channel._session)
    await fake.dm("add buy stamps")
    while not (await person.calls("channel.status"))["troubles"]:
        pass
    await phone.settled()
    texts = [message.text for message in person.received()]
    assert len(texts) == 2 and bot.BAD_TOKEN in texts
    await phone.disconnect()
    fake.token = TOKEN
    await phone.connect()
    assert await person.tasks() == ["buy stamps"]
    assert (await person.calls("channel.status"))["troubles"] == {}


async def test_dms_that_the_gateway_missed_are_fetched_in_order(phone, fake):
    sockets, fake.sockets = fake.sockets, []
    await fake.dm("add buy stamps")
    await fake.dm("add buy milk")
    fake.sockets = sockets
    fake.fail("GET .*/messages", 503)
    await fake.drop_gateway()
    await until(lambda: fake.sockets)
    await fake.dm("add buy eggs")
    await fake.next(3)
    assert await phone.person.tasks() == ["buy stamps", "buy milk", "buy eggs"]


async def test_after_a_suspend_missed_dms_come_before_late_reminders(phone, fake, monkeypatch):
    person = phone.person
    person.simulation.is_open = False
    for words in ("at 10 to call the vet", "at 11 to feed the cat", "at 12 to post the form"):
        await phone.says(f"remind me {words}")
    fake.sockets.clear()
    await fake.dm("cancel the vet reminder", at=fake.now() + timedelta(minutes=30))
    monkeypatch.setattr(session, "time_asleep", lambda real=session.time_asleep: real() + 14400)
    person.simulation.clock.instant += timedelta(hours=4)
    assert not phone.channel.is_open
    await until(lambda: phone.channel.is_open and fake.sockets)
    await phone.settled()
    cancelled, digest = fake.unread()
    assert "Cancelled" in cancelled["content"] and "vet" not in digest["content"]
    assert "“post the form”" in (await phone.presses(digest, "Done 2"))["content"]
    await until(lambda: list(buttons(digest)) == ["Done 1"])


async def test_more_than_a_page_of_history_is_read_and_none_of_it_twice(phone, fake):
    await phone.disconnect()
    for _ in range(105):
        await fake.dm("pair 000000")
    await fake.dm("add buy stamps")
    for _ in range(2):
        await phone.connect()
        await phone.disconnect()
    assert len(fake.unread()) == 1 and await phone.person.tasks() == ["buy stamps"]


async def test_a_server_channel_gets_its_letter_or_the_person_hears_why_not(phone, fake):
    await phone.person.says("send a message to #family: Running late <@1> @here")
    await phone.person.says("tell the gone channel that it's cancelled")
    [posted] = fake.unread(FAMILY)
    assert posted["content"].endswith("Running late \\<@1> @here")
    [told] = phone.person.received()
    assert "couldn't post" in told.text and "#gone" in told.text


async def test_the_check_names_each_fault(fake):
    async def faults(token=TOKEN, trouble=None, **section):
        found = await check.faults(token, Discord(**{"user": PERSON} | section), trouble)
        return " ".join(fault.what for fault in found)

    assert await faults(targets={"family": FAMILY}) == ""
    assert "token is missing" in await faults(token="")
    assert "doesn't accept" in await faults(token="old")
    assert "paired account" in await faults(user=PERSON + 7)
    assert "#gone" in await faults(targets={"gone": FAMILY + 1})
    assert "won't let me DM" in await faults(trouble=bot.CLOSED_DMS)
    fake.fail("GET", 503)
    assert "outage" in await faults()
