"""The real daemon and the real Discord client, against the loopback fake."""

import asyncio
import itertools
import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from constellation import config_writer, keys
from tests import loopback
from tests.fake_discord import PERSON, STRANGER, TOKEN, FakeDiscord, dm_of, until

in_thread = asyncio.to_thread


@pytest.fixture
async def fake(pattern, tmp_path):
    """Python loads `sitecustomize` as each process starts, so Pattern needs no setting for this."""
    async with FakeDiscord() as fake:
        (folder := tmp_path / "site").mkdir()
        source = Path(loopback.__file__).read_text()
        (folder / "sitecustomize.py").write_text(f"{source}\n\nconfine({fake.port})\n")
        pattern.env["PYTHONPATH"] += f":{folder}"
        yield fake


async def pair(pattern, fake):
    setup = pattern.start("setup", "discord")
    setup.type(f"{TOKEN}\n")
    await in_thread(setup.expect, r"oauth2/authorize\?client_id=\d+")
    await in_thread(setup.expect, r"pair \d{6}")
    await until(lambda: fake.sockets)
    code = re.search(r"pair (\d{6})", setup.text)[1]
    await fake.dm(f"pair {(int(code) + 1) % 10**6:06}", author=STRANGER)
    assert "isn't the code" in (await fake.next(channel=dm_of(STRANGER)))["content"]
    await fake.dm(f"Pair {code[:3]} {code[3:]}")
    await in_thread(setup.expect, "Discord is set up")
    assert await in_thread(setup.ended) == 0 and TOKEN not in setup.text
    welcome = (await fake.next())["content"]
    assert "nobody answers" in welcome and "116 123" in welcome


async def test_a_reminder_set_in_the_terminal_is_a_dm_that_snoozes_after_a_restart(pattern, fake):
    await in_thread(pattern.start_daemon)
    await pair(pattern, fake)
    await until(lambda: fake.commands)
    await in_thread(pattern.say, "remind me in 2 seconds to stretch")
    reminder = await fake.next()
    assert "“stretch”" in reminder["content"]

    await in_thread(pattern.kill_daemon)
    await until(lambda: not fake.sockets)
    await in_thread(pattern.start_daemon)
    await until(lambda: fake.sockets)
    await fake.press(reminder, "Snooze 10 min")
    assert "Snoozed “stretch”" in (await fake.next())["content"]
    [snoozed] = (await in_thread(pattern.json, "reminders"))["reminders"]
    wait = datetime.fromisoformat(snoozed["due"]) - datetime.now(UTC)
    assert timedelta(minutes=9) < wait <= timedelta(minutes=10)
    assert TOKEN not in pattern.home.log_file.read_text() + pattern.home.config_file.read_text()


async def test_three_dms_sent_while_it_was_down_are_each_handled_once_at_their_time(pattern, fake):
    keys.store(pattern.home, "discord", TOKEN)
    config_writer.set_values(pattern.home, "discord", {"user": PERSON})
    sent = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=2)
    texts = ["add buy stamps", "remind me in 5 hours to call the vet", "done with the stamps"]
    dms = [await fake.dm(t, at=sent + timedelta(minutes=n)) for n, t in enumerate(texts)]

    daemon = await in_thread(pattern.start_daemon)
    replies = await fake.next(3)
    answered = [reply["sent"]["message_reference"]["message_id"] for reply in replies]
    assert list(map(str, answered)) == [dm["id"] for dm in dms]
    await in_thread(pattern.run, "stop")
    assert await in_thread(daemon.ended) == 0

    await in_thread(pattern.start_daemon)
    await fake.dm("tasks")
    assert "Your list is empty" in (await fake.next())["content"]
    [reminder] = (await in_thread(pattern.json, "reminders"))["reminders"]
    assert datetime.fromisoformat(reminder["due"]) == sent + timedelta(hours=5, minutes=1)


async def test_set_up_refuses_a_bad_token_and_with_no_daemon_starts_one(pattern, fake):
    for token, why in (("123456789012345678", "isn't a bot token"), ("a.b.c", "doesn't accept")):
        done = await in_thread(pattern.run, "setup", "discord", input=f"{token}\n")
        assert done.returncode == 1 and why in done.stderr and not keys.stored(pattern.home)
    await pair(pattern, fake)
    await fake.dm("add buy stamps")
    assert "buy stamps" in (await fake.next())["content"]
    assert json.loads(pattern.home.keys_file.read_text()) == {"discord": TOKEN}


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux's /proc")
def test_a_daemon_with_no_discord_loads_neither_its_client_nor_pillow(pattern):
    pattern.start_daemon()
    loaded = Path(f"/proc/{pattern.daemon_pid}/maps").read_text()
    assert "/aiohttp/" not in loaded and "/PIL/" not in loaded


async def test_a_restore_and_new_settings_lose_and_double_no_dm(pattern, fake):
    keys.store(pattern.home, "discord", TOKEN)
    config_writer.set_values(pattern.home, "discord", {"user": PERSON})
    await in_thread(pattern.start_daemon)
    # The restore gives two replies one id. With their DMs in one second, they must still differ.
    real_time, second, steps = fake.now, fake.now().replace(microsecond=0), itertools.count()
    fake.now = lambda: second + timedelta(milliseconds=10 * next(steps))
    await fake.dm("add buy stamps")
    await fake.next()
    await in_thread(pattern.run, "backup")
    await fake.dm("add paint the shed")
    since = await fake.next()

    await in_thread(pattern.run, "stop")
    await fake.dm("add ring nan")
    fake.now = real_time
    assert (await in_thread(pattern.run, "restore", "--yes")).returncode == 0
    await in_thread(pattern.start_daemon)
    assert "ring nan" in (await fake.next())["content"]
    await until(lambda: fake.sockets)
    await fake.press(since, "Undo")
    assert "nothing has changed" in (await fake.next())["content"]

    jobs = [f"wash plate {number}" for number in range(8)]
    pattern.home.config_file.write_text(f"nudges_per_day = 1\n[discord]\nuser = {PERSON}\n")
    reloading = asyncio.create_task(in_thread(pattern.run, "status"))
    for job in jobs:
        await fake.dm(f"add {job}")
        assert job in (await fake.next())["content"]
    await reloading
    tasks = (await in_thread(pattern.json, "tasks"))["tasks"]
    assert sorted(task["title"] for task in tasks) == ["buy stamps", "ring nan", *jobs]
    assert fake.unread() == []
