"""Playbooks answer to their own jobs, and to no others."""

import re

import pytest

from tools.steps.library import method_for, playbook_for, playbooks
from tools.tasks.kinds import KINDS, effort_of, kind_of


def test_every_playbook_answers_to_its_examples():
    assert len(playbooks()) >= 60
    for book in playbooks():
        assert [playbook_for(title) for title in book.examples] == [book] * len(book.examples)


def test_every_outline_has_a_smaller_way_in_and_no_scolding():
    for atoms in [*(book.atoms for book in playbooks()), *map(method_for, KINDS)]:
        assert len(atoms) >= 4 and atoms[0].smaller
        for atom in atoms:
            assert len(atom.text) <= 160
            assert not re.search(r"\b(just|overdue|should have)\b", f"{atom.text} {atom.smaller}")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("tax return", "tax-return"),
        ("return the parcel", "return-parcel"),
        ("do the washing up", "dishes"),
        ("do the washing", "laundry"),
        ("write an essay on taxes", "essay"),
        ("call the dentist about the bill", "dentist"),
        ("call of duty", None),
        ("wash the dog", None),
        ("move the car", None),
        ("moving on from dave", None),
        ("print the essay", None),
        ("text Bill", None),
        ("post on instagram", None),
        ("present to the board", None),
        ("baby shower", None),
        ("clean up the code", None),
    ],
)
def test_a_shared_word_is_not_enough(title, name):
    book = playbook_for(title)
    assert (book and book.name) == name


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("ring mum about the taxes", "call"),
        ("call of duty", "other"),
        ("tax return", "paperwork"),
        ("return the kettle", "errand"),
        ("phone bill", "money"),
        ("cancel the gym", "other"),
        ("finish the report", "writing"),
        ("", "other"),
    ],
)
def test_kinds(title, kind):
    assert kind_of(title) == kind


def test_effort_goes_by_the_size_of_the_job():
    assert effort_of("quick email to Jo") < effort_of("laundry") < effort_of("do the taxes")
