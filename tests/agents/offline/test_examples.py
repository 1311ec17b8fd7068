"""The examples hold together, the shipped weights match them, and the guards hold."""

from collections import Counter

import pytest

from agents.offline import classifying, lessons
from agents.offline.guards import Doubt, doubt_about
from agents.offline.meanings import hints, meanings
from agents.offline.utterance import Utterance
from agents.personas import HOST, personas
from tools.operation import OPERATIONS
from tools.slots import READERS, SLOT_TYPES


def test_every_meaning_names_things_that_exist():
    for meaning in meanings().values():
        if meaning.talk:
            assert meaning.talk in personas()[HOST].lines
            continue
        arguments = {"", *OPERATIONS[meaning.call].arguments.model_fields}
        assert {meaning.slot, meaning.time, *meaning.find, *meaning.args} <= arguments, meaning.key
        assert set(meaning.find.values()) <= SLOT_TYPES.keys()
        assert meaning.reader in ("", *READERS) and meaning.label
        assert bool(meaning.slot) == ("{" in meaning.examples), meaning.key
    assert {hint.when for hint in hints()} <= {"", *SLOT_TYPES}


def test_no_example_has_two_meanings():
    pairs = {(lesson.text, lesson.meaning.key) for lesson in lessons.written()}
    assert [text for text, count in Counter(text for text, _ in pairs).items() if count > 1] == []


def test_the_weights_were_built_from_these_examples():
    built = {classifying.classifier(name).digest for name in ("meaning", "words", "slots")}
    assert built == {lessons.digest()}, "run scripts/train_intents.py"


@pytest.mark.parametrize(
    ("key", "text", "doubt"),
    [
        ("care.log dose", "swallowed my tablets with some tea", None),
        ("care.log dose", "nearly forgot but i swallowed my tablets", None),
        ("care.log dose", "never swallowed my tablets", Doubt.DENIED),
        ("care.log dose", "have i swallowed my tablets", Doubt.ASKED),
        ("care.log dose", "swallowed my tablets?", Doubt.ASKED),
        ("care.log dose", "my sister swallowed hers", Doubt.SOMEONE_ELSE),
        ("care.log dose", "she came in and swallowed the tablets", Doubt.SOMEONE_ELSE),
        ("care.log dose", "imagine i swallowed my tablets", Doubt.IMAGINED),
        ("care.log dose", "i usually have swallowed them by now", Doubt.IMAGINED),
        ("care.log dose", "swallowed my tablets, jk", Doubt.IMAGINED),
        ("timer.start", "could you count down ten minutes", None),
        ("timer.start", "i dont want a countdown", Doubt.DENIED),
        ("timer.start", "why is the countdown ten minutes", Doubt.ASKED),
        ("timer.start", "he wants a countdown", Doubt.SOMEONE_ELSE),
        ("reminder.add", "nudge me at 5 so i dont forget", None),
        ("task.add", "the council needs to mend the path", Doubt.SOMEONE_ELSE),
        ("task.add", "the bins need to go out", None),
        ("invoice.paid", "the acme payment bounced", Doubt.DENIED),
        ("undo", "no no i didnt mean that, reverse it", None),
        ("undo", "dont reverse it", Doubt.DENIED),
    ],
)
def test_a_guard_names_its_doubt(key, text, doubt):
    assert doubt_about(Utterance(text), meanings()[key], range(0)) is doubt


def test_slips_and_dictation_read_as_the_words_meant():
    for typed, meant in {
        "rewind me to ring jo": "remind me to ring jo",
        "rewind the tape": "rewind the tape",
        "set a time for 10 minutes": "set a timer for 10 minutes",
        "set a time for lunch": "set a time for lunch",
        "wats on my lsit pleeease": "whats on my list please",
        "quite tired": "quite tired",
    }.items():
        assert Utterance(typed).words == meant.split()
