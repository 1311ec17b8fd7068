"""The daemon's life: crashes, stops, rivals and upgrades."""

import os
import shutil
import signal
import stat
import time

from constellation import lock
from constellation.home import Home


def test_a_reminder_survives_kill_9_and_can_be_snoozed_and_the_snooze_undone(pattern):
    pattern.start_daemon()
    assert "stretch" in pattern.say("remind me to stretch in 2 seconds")
    pattern.kill_daemon()
    assert pattern.run("status").returncode == 1

    chat = pattern.start("chat")
    chat.expect("(?i)stretch")
    chat.type("snooze 20 minutes\n")
    chat.expect("20 minutes")
    [snoozed] = pattern.json("reminders")["reminders"]
    chat.type("undo\n")
    assert chat.ended() == 0
    assert snoozed["due"] not in [each["due"] for each in pattern.json("reminders")["reminders"]]


def test_a_second_daemon_is_turned_away_and_stop_waits_for_the_first(pattern):
    first = pattern.start_daemon()
    assert "already running" in pattern.refusal("daemon")
    assert pattern.json("status")["pid"] == first.process.pid

    assert pattern.run("stop").returncode == 0
    assert not lock.daemon_exists(pattern.home)
    assert not pattern.home.socket.exists()
    assert first.ended() == 0
    assert pattern.json("status") == {"running": False}
    assert pattern.run("stop").returncode == 0


def test_a_deep_home_works_stays_private_and_logs_no_words(pattern):
    pattern.home = Home.at(pattern.cwd / ("deep " * 30) / "hôme")
    pattern.env |= {"PATTERN_HOME": str(pattern.home.data_folder), "PATTERN_LOG_LEVEL": "debug"}
    daemon = pattern.start_daemon()
    pattern.say("remind me to feed the axolotl tomorrow at 9")
    assert "axolotl" in pattern.run("status", "--line").stdout

    assert pattern.home.socket.is_socket()
    for path in [pattern.home.data_folder, *pattern.home.data_folder.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    daemon.process.send_signal(signal.SIGINT)
    assert daemon.ended() == 0
    assert "axolotl" not in pattern.home.log_file.read_text()


def test_a_newer_install_replaces_the_daemon_and_an_older_one_leaves_it(pattern, install):
    newer = shutil.copytree(install, pattern.cwd / "newer")
    os.utime(newer / "tools" / "__init__.py", (time.time() + 1,) * 2)
    from_newer = {"PYTHONPATH": str(newer)}
    old = pattern.start_daemon()
    chat = pattern.start("chat")
    chat.type("remind me to water the fern tomorrow at 9\n")
    chat.expect("fern")

    assert "zone" in pattern.refusal("tasks", env=from_newer | {"PATTERN_ZOEN": "UTC"}).lower()
    assert pattern.daemon_pid == old.process.pid

    assert "fern" in pattern.run("reminders", env=from_newer).stdout
    assert old.ended() == 0
    replacement = pattern.daemon_pid
    assert pattern.json("status")["pid"] == replacement
    chat.type("remind me to oil the gate tomorrow at 10\n")
    chat.expect("gate")
    assert pattern.run("status", env=from_newer).returncode == 0
    assert pattern.daemon_pid == replacement


def test_a_reminder_raises_a_desktop_notification_and_waits_for_a_chat(pattern):
    notifier, shown = pattern.cwd / "bin" / "notify-send", pattern.cwd / "shown"
    notifier.parent.mkdir()
    notifier.write_text(f'#!/bin/sh\necho "$@" >> "{shown}"\n')
    notifier.chmod(0o755)
    pattern.env["DISPLAY"] = "a pretend desktop"
    pattern.start_daemon()
    pattern.say("remind me to stretch in 1 second")
    pattern.wait_until(lambda: shown.exists() and "stretch" in shown.read_text().lower())

    assert "waiting" in pattern.run("tasks").stderr
    assert "stretch" in pattern.run("chat").stdout.lower()
    assert pattern.json("status")["waiting"] == 0


def test_commands_import_almost_nothing_while_a_daemon_runs(pattern):
    pattern.start_daemon()
    heavy = {"pydantic", "sqlalchemy", "asyncio", "prompt_toolkit", "structlog", "agents"}
    for command in (["say", "hello"], ["status"], ["status", "--line"], ["tasks"]):
        done = pattern.run(*command, env={"PYTHONPROFILEIMPORTTIME": "1"})
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert done.returncode == 0 and "click" in imported
        assert not imported & heavy
