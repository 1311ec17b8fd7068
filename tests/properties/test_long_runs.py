"""Inputs on which a careless pattern backtracks. Each would take minutes, or never end."""

from datetime import UTC, datetime

import pytest

from agents.model import claims, doses
from constellation.channels.terminal.text import wrap
from constellation.config_text import as_toml
from tools.builtin.documents import read_document
from tools.task_lists import checklists
from tools.text import LONGEST_RUN, unpadded

BLANKS = " " * 300_000


@pytest.mark.parametrize("run", [" ", "\n", " \n\t", ".", ", ", "-", "?!", "_"])
async def test_a_key_that_was_held_down_changes_nothing_but_its_own_length(person, run):
    await person.says(f"remember that the code is 4417{run * (9000 // len(run))}by the door")
    [note] = (await person.calls("recall.list"))["notes"]
    assert note["text"].startswith("the code is 4417") and note["text"].endswith("by the door")
    assert len(note["text"]) <= LONGEST_RUN + len("the code is 4417 by the door")


@pytest.mark.parametrize("text", ["a\n" + "-" * 120 + "\nb", "0" * 500, ".- -... " * 50, "a" * 999])
def test_ordinary_runs_and_whatever_has_a_meaning_stay(text):
    assert unpadded(text) == text


def test_a_checklist_with_long_runs():
    text = f"- [{BLANKS}no\n-{BLANKS}-\n- [ ] milk {'@due(' * 60_000}\n- [x] eggs"
    assert [task.title[:4] for task in checklists.read(text) if not task.is_remark] == [
        "milk",
        "eggs",
    ]


def test_front_matter_with_long_runs():
    text = f"---\ntags: a{BLANKS}b , c\n---\nThe note."
    tags = read_document("a.md", "a", text, datetime(2027, 3, 2, tzinfo=UTC)).tags
    assert [tag.split() for tag in tags] == [["a", "b"], ["c"]]


def test_a_config_with_long_runs():
    lines = as_toml(f"zone = a{BLANKS}b # c\nd{BLANKS}e".encode()).split("\n")
    assert [line.split() for line in lines] == [["zone", "=", '"a', 'b"', "#", "c"], ["d", "e"]]


def test_a_model_that_is_stuck_on_a_few_marks():
    stuck = f"I've set a reminder{' - ?' * 5_000} for you"
    assert claims.judge(stuck, claims.Evidence()) is claims.Verdict.UNBACKED
    assert not doses.invents_an_amount("1" * 300_000, "took it")


def test_wrapping_a_line_with_long_runs():
    assert wrap(f"milk{BLANKS}", 40) == ["milk"]
    assert wrap("🙂" * 200_000, 40) == ["🙂" * 20] * 10_000
