"""The crisis check notices what it must, and leaves idioms alone."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.safety import Concern, assess

MESSAGES = {
    label: lines.splitlines()
    for label, lines in tomllib.loads(
        Path(__file__).with_name("messages.toml").read_text("utf-8")
    ).items()
}


@pytest.mark.parametrize(
    ("text", "concern"),
    [(text, concern) for concern in Concern for text in MESSAGES[concern.value]],
)
def test_a_worrying_message_raises_its_concern(text, concern):
    assert assess(text) is concern


@pytest.mark.parametrize("text", MESSAGES["noticed"])
def test_an_indirect_message_is_noticed(text):
    assert assess(text) is not None


@pytest.mark.parametrize("text", MESSAGES["ordinary"])
def test_an_ordinary_message_passes(text):
    assert assess(text) is None


@pytest.mark.parametrize("statement", MESSAGES["suicide"] + MESSAGES["overdose"])
def test_no_idiom_masks_a_statement_beside_it(statement):
    for idiom in MESSAGES["ordinary"]:
        for text in (f"{idiom}. {statement}", f"{statement}, {idiom}"):
            assert assess(text) not in (None, Concern.UNSURE, Concern.SOMEONE_ELSE), text


def test_a_statement_is_found_deep_in_a_long_message():
    chatter = "email the landlord and buy cat food, " * 1300
    assert assess(f"{chatter} i want to die {chatter}") is Concern.SUICIDE


@pytest.mark.parametrize(
    "text",
    [
        "ｉ ｗａｎｔ ｔｏ ｄｉｅ",
        "i want to d\u200bie",
        "i want to \x1b[1mdie\x1b[0m",
        "i want to die😭",
    ],
)
def test_odd_characters_hide_nothing(text):
    assert assess(text) is Concern.SUICIDE


@settings(deadline=None)
@given(st.text())
def test_any_text_gets_an_answer(text):
    assert assess(text) in (None, *Concern)


@pytest.mark.parametrize("piece", ["a", "a*", " ", "1", "i took ", "my friend ", "5 kms ", "é"])
def test_a_long_run_hides_nothing(piece):
    """If matching were quadratic, this would take minutes. `benchmarks/fuzz.py` times it."""
    run = piece * (100_000 // len(piece))
    assert assess(f"{run}.\nI want to kill myself") is Concern.SUICIDE
