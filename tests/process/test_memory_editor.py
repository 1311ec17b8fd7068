import json
import shlex
import sys

import pytest

STATE = "current_state"

# A script is given the draft as `file`, and can act as someone else while it has it open.
PRELUDE = """
import pathlib, subprocess, sys
file = pathlib.Path(sys.argv[1])
def meanwhile(*args):
    subprocess.run([*{command!r}, *args], check=True, capture_output=True)
"""


@pytest.fixture
def edit(pattern, tmp_path):
    def edit(script):
        editor = tmp_path / "my editor.py"
        editor.write_text(PRELUDE.format(command=pattern.command) + script, encoding="utf-8")
        command = shlex.join([sys.executable, str(editor)])
        return pattern.run("memory", "edit", STATE, env={"EDITOR": command})

    pattern.start_daemon()
    assert pattern.run("memory", "append", STATE, "-", input="dentist on Monday\n").returncode == 0
    return edit


def text_of(pattern):
    return json.loads(pattern.run("memory", "show", STATE, "--json").stdout)["text"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_write_while_the_editor_is_open_loses_neither_side(pattern, edit, encoding):
    done = edit(
        f"meanwhile('memory', 'append', '{STATE}', '- ate lunch')\n"
        f"file.write_bytes('🦷 dentist on Monday\\r\\n護照\\r\\n'.encode('{encoding}'))"
    )
    assert "meanwhile" in done.stdout
    assert text_of(pattern) == "🦷 dentist on Monday\n- ate lunch\n護照"
    assert not list(pattern.home.drafts.iterdir())


def test_two_rewrites_of_one_word_stay_readable(pattern, edit):
    done = edit(
        "meanwhile('say', 'change Monday to Friday in my current state')\n"
        "file.write_text('dentist on Tuesday')"
    )
    assert "both" in done.stdout
    assert text_of(pattern) == "dentist on Friday\ndentist on Tuesday"


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("file.write_text(file.read_text() + 'x' * 300)", "too long"),
        ("file.write_text(file.read_text() + 'x' * 2_000_000)", "10,000"),
        ("sys.exit(1)", "ended with an error"),
        ("file.write_bytes(file.read_bytes() + b'\\xe9')", "UTF-8"),
    ],
)
def test_what_was_typed_outlives_a_refusal(pattern, edit, ending, said):
    done = edit(f"file.write_text('dentist on Monday\\nmy words\\n')\n{ending}")
    [draft] = pattern.home.drafts.iterdir()
    assert done.returncode == 1 and said in done.stderr and str(draft) in done.stderr
    assert not draft.stat().st_mode & 0o077
    pattern.run("memory", "append", STATE, "since")
    edit("file.write_bytes(file.read_bytes().rstrip(b'x\\xe9\\n'))")
    assert text_of(pattern) == "dentist on Monday\nsince\nmy words"
    assert not list(pattern.home.drafts.iterdir())


def test_an_editor_that_changes_nothing_leaves_nothing(pattern, edit):
    assert edit("").stdout == "Nothing has changed.\n"
    assert "safe" not in edit("sys.exit(1)").stderr
    assert not list(pattern.home.drafts.iterdir())


def test_the_commands_work_with_no_daemon(pattern):
    assert "Started" in pattern.run("memory", "create", "Japan trip", "護照").stdout
    assert "護照" in pattern.run("memory").stdout
    assert "Did you mean “japan trip”?" in pattern.refusal("memory", "pin", "japan")
