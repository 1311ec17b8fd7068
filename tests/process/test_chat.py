"""The chat, through pipes and on a terminal."""

import os
import re

COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:3[0-8]|9[0-7])[;m]")


def test_a_piped_chat_outlives_a_crash_and_respects_a_stop(pattern):
    chat = pattern.start("chat")
    chat.type("remind me to stretch in 3 seconds\n")
    chat.expect("(?i)stretch.*\n")
    pattern.kill_daemon()
    chat.expect("(?i)stretch")

    pattern.run("stop")
    chat.expect("reminders are paused")
    assert pattern.run("status").returncode == 1
    chat.type("remind me to oil the gate tomorrow at 10\n")
    chat.expect("gate")
    assert chat.ended() == 0
    assert "\x1b" not in chat.raw and "\a" not in chat.raw
    assert pattern.run("status").returncode == 0


def test_bad_input_and_a_closed_output_do_no_harm(pattern):
    pattern.start_daemon()
    chat = pattern.start("chat")
    for line in (b"\xff\xfe\x80", b"a\x00b", b"x" * 3_000_000, b""):
        chat.type(line + b"\n")
    chat.type(b"remind me to \x1b]0;title\x07wave\x1b[2J tomorrow at 9")
    assert chat.ended() == 0
    assert "\x1b" not in chat.raw and "\x00" not in chat.raw
    for text in ("", "caf\udce9", "- a list\n- that begins with a dash"):
        assert pattern.say(text).strip()

    gone, output = os.pipe()
    os.close(gone)
    done = pattern.run("say", "remind me to oil the gate tomorrow at 10", stdout=output)
    os.close(output)
    assert (done.returncode, done.stderr) == (1, "")
    pattern.start("chat").expect("gate")


def test_a_reminder_arrives_without_trampling_what_is_being_typed(pattern):
    chat = pattern.start_on_terminal()
    chat.expect("Europe/London")
    chat.expect("Nothing coming up")
    chat.type("remind me to stretch in 2 seconds\r")
    chat.type("remind me to oil the ")
    pattern.wait_until(lambda: "\a" in chat.raw)
    chat.type("gate tomorrow at 10\r")
    chat.expect("(?s)Flux: [^>]*oil the gate")
    assert COLOUR.search(chat.raw)

    chat.type("\x03")
    chat.expect("keeps running")
    assert chat.ended() == 0
    assert pattern.run("status").returncode == 0


def test_a_narrow_colourless_terminal_takes_a_paste_as_one_message(pattern):
    chat = pattern.start_on_terminal(columns=30, NO_COLOR="1")
    chat.expect("Nothing coming up")
    chat.type("\x1b[200~i need to buy milk\rand email the landlord\x1b[201~\r")
    pattern.wait_until(lambda: len(pattern.json("tasks")["tasks"]) == 2)
    chat.type("undo\rquit\r")
    chat.expect("keeps running")
    assert chat.ended() == 0
    assert pattern.json("tasks")["tasks"] == []
    assert not COLOUR.search(chat.raw)

    dumb = pattern.start_on_terminal(columns=30, TERM="dumb")
    dumb.type("remind me to water the plants on the balcony tomorrow at 9\n")
    dumb.expect("Flux: ")
    dumb.type("\x04")
    assert dumb.ended() == 0
    assert "\x1b" not in dumb.raw
    assert max(map(len, dumb.text.partition("Flux")[2].splitlines())) <= 30
