import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from constellation.data import backups, contents, restoring
from constellation.data.daily import daily_backup
from memory import deliveries, inbox
from memory.errors import StorageError
from tools.erasing import copies

NOW = datetime(2027, 3, 2, 9, tzinfo=UTC)


def damage(path):
    raw = path.read_bytes()
    path.write_bytes(raw[:40_000] + b"\xff" * 60_000 + raw[100_000:])


async def test_the_job_backs_up_each_day_and_tells_once_of_a_failure(person):
    home, runtime = person.home, person.runtime
    await person.says("i need to renew the permit")
    await person.waits(days=2)
    assert backups.last_good(home) is None

    runtime.jobs.add("backup", daily_backup(home, person.simulation.clock, runtime.report))
    await person.says("hello")
    await person.waits(hours=50)
    assert [f"{each.at:%d %H}" for each in backups.listed(home)] == ["06 09", "05 09", "04 09"]
    assert contents.describe(backups.last_good(home).path).startswith("1 task")

    person.received()
    home.backups.rename(home.data_folder / "moved")
    home.backups.touch()
    await person.waits(hours=23)
    assert len([m for m in person.received() if "backup didn't work" in m.text]) == 1


async def test_a_week_of_days_and_a_month_of_weeks_are_kept(person):
    home = person.home
    manual = backups.make(home, backups.new_path(home.backups, backups.MANUAL, NOW))
    for day in range(50):
        backups.make_daily(home, NOW + timedelta(days=day))
    ages = [49 - (each.at - NOW).days for each in backups.listed(home) if each.path != manual]
    assert ages == [0, 1, 2, 3, 4, 5, 6, 8, 15, 22, 29]
    assert len(list(home.backups.iterdir())) == 12


async def test_a_damaged_database_never_pushes_out_a_good_backup(person):
    backups.make_daily(person.home, NOW)
    await person.simulation.power_off()
    damage(person.home.database)
    with pytest.raises(StorageError, match="damaged"):
        backups.make_daily(person.home, NOW + timedelta(days=60))
    assert [path.name for path in person.home.backups.iterdir()] == ["daily-20270302T090000.db"]


async def test_restoring_rings_and_sends_nothing_a_second_time(person, bring_back):
    for message in (
        "remind me at 11 to ring the vet",
        "remind me every day at 8am to take my meds",
        "remind me on friday at 3pm to post the form",
        "keep on at me about the bins until i do it",
    ):
        await person.says(message)
    copy = backups.make(person.home, person.home.backups / "copy.db")
    await person.says("done with the bins")
    await person.says("i need to buy stamps")
    await person.waits(until="2027-03-04T08:10")
    person.received()
    await person.simulation.power_off()

    done = bring_back(person.home, copy, person.simulation.clock.now())
    await person.simulation.power_on()
    assert person.received() == [] and await person.tasks() == []
    assert done.gone_by == ["“ring the vet”, from Tue 2 Mar, 11:00 am, 2 days ago"]
    assert [(text, due[8:]) for text, due in await person.reminders()] == [
        ("the bins", "04T08:25"),
        ("take my meds", "05T08:00"),
        ("post the form", "05T15:00"),
    ]
    assert "I was off" in (await person.says("did i take my meds")).text

    await person.simulation.power_off()
    bring_back(person.home, done.replaced, person.simulation.clock.now())
    await person.simulation.power_on()
    assert await person.tasks() == ["buy stamps"]


async def test_what_was_under_way_in_an_old_copy_stays_there(person, bring_back):
    def under_way(ctx):
        inbox.admit(ctx.session, "discord", "1", "i need to do this twice", ctx.now)
        deliveries.state_of(ctx.session, "discord").bookmark = "7:1"

    await person.says("i need to paint the shed")
    await person.says("remind me every day at 7pm to stretch")
    await person.says("remind me at 10 to ring the vet")
    person.simulation.is_open = False
    await person.waits(until="10:05")
    await person.runtime.transactions.run(under_way)
    copy = backups.make(person.home, person.home.backups / "copy.db")
    await person.simulation.power_off()
    await person.waits(until="2027-06-01T19:20")

    done = bring_back(person.home, copy, person.simulation.clock.now())
    person.simulation.is_open = True
    await person.simulation.power_on()
    [late] = [message for message in person.received() if message.kind != "nudge"]
    assert "stretch" in late.text and "20 minutes ago" in late.text
    assert "ring the vet" in done.gone_by[0]
    assert await person.tasks() == ["paint the shed"]
    assert contents.value(person.home.database, "SELECT bookmark FROM channel_states") is None


async def test_a_damaged_home_comes_back_from_the_newest_sound_backup(person, command):
    home = person.home
    await person.says("i need to renew the permit")
    for day in (0, 1):
        backups.make_daily(home, NOW + timedelta(days=day))
    await person.simulation.power_off()
    for path in (home.database, backups.last_good(home).path):
        damage(path)
    broken = home.database.read_bytes()

    assert "is damaged" in command(home, "restore", "daily-20270303T090000.db", "-y").stderr
    assert "add --yes" in command(home, "restore").stderr
    assert home.database.read_bytes() == broken
    done = command(home, "restore", "--yes")
    assert done.exit_code == 0 and "Passed over daily-20270303" in done.stderr
    assert [path.read_bytes() for path in home.backups.glob("*.damaged")] == [broken]
    await person.simulation.power_on()
    assert await person.tasks() == ["renew the permit"]


async def test_forgetting_everything_leaves_only_what_it_names(person, command):
    home = person.home
    await person.says("remember that Zanzibar has the spare key")
    await person.runtime.transactions.run(lambda ctx: copies.record(ctx, "Discord"))
    backups.make_daily(home, NOW)
    await person.simulation.power_off()
    home.drafts.mkdir()
    for path in (home.drafts / "a.txt", home.log_file, home.last_good_config, home.config_file):
        path.write_text("# Zanzibar")
    (home.data_folder / "theirs.txt").write_text("Zanzibar")

    def holding():
        files = (path for path in home.data_folder.rglob("*") if path.is_file())
        return sorted(path.name for path in files if b"zanzibar" in path.read_bytes().lower())

    assert command(home, "forget", "--everything").exit_code == 1 and "pattern.db" in holding()
    said = command(home, "forget", "--everything", "--yes").stdout
    assert holding() == ["config.toml", "daily-20270302T090000.db", "theirs.txt"]
    assert "daily-20270302T090000.db: 1 note" in said
    assert "config.toml" in said and "what was sent to Discord" in said
    command(home, "memory", "forget", "--everything", "--backups", "--yes")
    assert holding() == ["config.toml", "theirs.txt"]


async def test_a_restore_names_lost_reminders_and_stops_undo(person, command, bring_back):
    home = person.home
    for words in ("every day at 7pm to stretch", "at 3 to post the form", "at 4 to ring nan"):
        await person.says(f"remind me {words}")
    backups.make_daily(home, NOW)
    await person.says("move the form reminder to 5pm")
    await person.says("remind me every friday at 8pm to do the bins")
    await person.simulation.power_off()

    lost = re.findall(r"^  “(.*)”", command(home, "restore").stdout, re.MULTILINE)
    assert lost == ["post the form", "do the bins"]
    bring_back(home, backups.last_good(home).path, person.simulation.clock.now())
    await person.simulation.power_on()
    assert "I can't take back the restore" in (await person.says("undo")).text
    assert len(await person.reminders()) == 3


async def test_the_backup_of_an_empty_database_is_passed_over(person, command):
    home = person.home
    backups.make_daily(home, NOW + timedelta(days=1))
    assert restoring.newest_sound(home) == (backups.last_good(home).path, {})
    await person.says("i need to renew the permit")
    backups.make_daily(home, NOW)
    await person.simulation.power_off()
    asked = command(home, "restore")
    assert "which is empty" in asked.stderr and "daily-20270302" in asked.stdout


async def test_a_folder_that_is_missing_is_not_made_a_file(person, command):
    for name in ("backup", "export"):
        assert "There is no folder usb." in command(person.home, name, "usb/").stderr


async def test_a_daily_backup_does_not_spoil_one_that_is_still_being_made(person):
    with ThreadPoolExecutor() as threads:
        list(threads.map(backups.make_daily, [person.home] * 4, [NOW] * 4))
    assert len(backups.listed(person.home)) == 4
