"""Whatever a reader is given, it reads it or refuses it in words."""

import pytest

from memory.errors import PatternError, StorageError
from tests.properties.fuzzing import crashes, home_in_use
from tests.properties.readers import READERS, Reader


@pytest.fixture(scope="module")
def rig():
    with home_in_use() as rig:
        yield rig


@pytest.mark.parametrize("name", READERS)
def test_odd_input_is_read_or_refused_in_words(rig, name):
    assert [*crashes(READERS[name], rig, seed=0, count=READERS[name].quick)] == []


def test_a_reader_that_trusts_isdigit_is_caught():
    def careless(rig, text):
        return [int(word) for word in text.split() if word.isdigit()]

    faults = crashes(Reader(careless, lambda rig: ["in 5 days"], 200), None, seed=0, count=200)
    assert {fault.what.split()[0] for fault in faults} == {"ValueError"}


@pytest.mark.parametrize(("error", "faults"), [(PatternError, 0), (StorageError, 1)])
def test_only_a_refusal_passes(error, faults):
    def refusing(rig, text):
        raise error("No.")

    assert len([*crashes(Reader(refusing, lambda rig: ["a"], 1), None, seed=0, count=1)]) == faults


def test_a_turn_that_fails_behind_its_apology_is_caught(rig, monkeypatch):
    monkeypatch.setattr("agents.offline.turn.respond", lambda *_: 1 / 0)
    reader = Reader(
        READERS["messages"].read, lambda rig: ["add milk"], 1, lambda _, given: given[0]
    )
    [fault] = crashes(reader, rig, seed=0, count=1)
    assert fault.what.startswith("ZeroDivisionError")
