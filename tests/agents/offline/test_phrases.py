"""The phrase data holds together, and no message can break a turn."""

import fnmatch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agents.offline.phrasebook import phrasebook
from agents.offline.template import Either, Slot, parse
from agents.personas import HOST, personas
from tools.operation import OPERATIONS
from tools.slots import READERS, SLOT_TYPES


def slots_in(parts):
    for part in parts:
        if isinstance(part, Slot):
            yield part
        elif isinstance(part, Either):
            for option in part.options:
                yield from slots_in(option)


def test_every_phrase_names_things_that_exist():
    for phrase in phrasebook().phrases:
        slots = list(slots_in(phrase.template.parts))
        assert {slot.type for slot in slots} <= {None, *SLOT_TYPES}
        assert phrase.reader in ("", *READERS)
        if phrase.talk:
            assert phrase.talk in personas()[HOST].lines
        elif not phrase.reader:
            arguments = OPERATIONS[phrase.call].arguments.model_fields
            assert {slot.name for slot in slots} <= {"_", *arguments}, phrase.call


def test_every_operation_is_looked_after_by_exactly_one_agent():
    phrasebook()
    for op in OPERATIONS:
        assert sum(agent.looks_after(op) for agent in personas().values()) == 1, op
    for agent in personas().values():
        assert all(fnmatch.filter(OPERATIONS, each) for each in agent.operations or ()), agent.name


def test_a_template_gives_every_way_to_fill_its_slots():
    template = parse("<go> {what} to {where}", {"go": "(move|shift) [it]"})
    said = ["move", "go", "to", "gym", "to", "five"]
    splits = [[said[f.start : f.end] for f in way] for way in template.matches(said, bool, 0, 6)]
    assert splits == [[["go"], ["gym", "to", "five"]], [["go", "to", "gym"], ["five"]]]


def test_unbalanced_brackets_are_refused():
    with pytest.raises(ValueError, match="balance"):
        parse("(a|b", {})


PIECES = [
    "remind me",
    "to",
    "at",
    "5",
    "in 10",
    "every day",
    "every 2 hours",
    "tomorrow",
    "an hour before",
    "until i do it",
    "and",
    ",",
    ".",
    "\n",
    "?",
    "it",
    "the milk",
    "buy",
    "done",
    "snooze",
    "skip",
    "cancel",
    "make it",
    "move",
    "all",
    "1",
    "2",
    "yes",
    "no",
    "undo",
    "timer",
    "i need to",
    "add",
    "my list",
    "nag me",
    "im in tokyo",
    "stop",
    "shelve",
    "remember that",
    "31 feb",
    "9999999",
    "@flux",
    ":",
    "task:1",
    "é",
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=st.lists(st.sampled_from(PIECES), min_size=1, max_size=6), wait=st.integers(0, 40))
async def test_any_jumble_gets_a_proper_reply(person, words, wait):
    reply = await person.says(" ".join(words))
    assert reply.text.strip() and "went wrong" not in reply.text
    await person.waits(minutes=wait)
