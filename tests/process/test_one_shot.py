"""Commands with no daemon, and what happens when the home is in a bad way."""

import ctypes
import os
import resource
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's process controls")


def test_say_with_no_daemon_keeps_the_reminder_and_says_that_nothing_will_ring(pattern):
    done = pattern.run("say", "-", input="remind me to call mum tomorrow at 9\n")
    assert done.returncode == 0
    assert "call mum" in done.stdout.lower() and "isn't running" not in done.stdout
    assert "isn't running" in done.stderr
    assert pattern.daemon_pid is None
    assert len(pattern.json("reminders")["reminders"]) == 1


def test_commands_and_a_daemon_started_together_take_turns(pattern):
    pets = ["cat", "dog", "newt"]
    commands = [pattern.start("say", "remind me to feed the", pet, "tomorrow at 9") for pet in pets]
    pattern.start_daemon()
    assert [command.ended() for command in commands] == [0, 0, 0]
    assert len(pattern.json("reminders")["reminders"]) == 3


def test_the_chat_shows_why_the_daemon_could_not_start(pattern):
    pattern.home.create()
    pattern.home.config_file.write_text('day_start = "4am"\n')
    sentence = pattern.refusal("chat")
    assert str(pattern.home.config_file) in sentence and "did you mean day_starts" in sentence


def test_a_damaged_database_is_named_and_left_as_it_is(pattern):
    pattern.home.create()
    damaged = b"not a database " * 500
    pattern.home.database.write_bytes(damaged)
    assert "damaged" in pattern.refusal("chat")
    assert pattern.home.database.read_bytes() == damaged


def obey_file_modes():
    """Root writes to read-only files, unless it gives up that power before exec."""
    pr_capbset_drop, cap_dac_override = 24, 1
    if os.getuid() == 0:
        ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0)


@linux_only
def test_a_read_only_database_gets_one_sentence(pattern):
    pattern.say("remind me to call mum tomorrow at 9")
    pattern.home.database.chmod(0o400)
    sentence = pattern.refusal("say", "remind me to eat at 1pm", preexec_fn=obey_file_modes)
    assert "read-only" in sentence


@linux_only
def test_a_full_disk_refuses_the_message_and_loses_nothing_confirmed(pattern):
    pid = pattern.start_daemon().process.pid
    pattern.say("remind me to call mum tomorrow at 9")
    room = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, room[1]))
    assert "disk" in pattern.refusal("say", "remind me to buy a drive tomorrow at 10")

    resource.prlimit(pid, resource.RLIMIT_FSIZE, room)
    pattern.say("remind me to empty the bin tomorrow at 11")
    kept = [each["text"].lower() for each in pattern.json("reminders")["reminders"]]
    assert kept == ["call mum", "empty the bin"]
    assert pattern.daemon_pid == pid
