import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from constellation.channels.terminal.text import choice_lines, printable, width_of, wrap
from constellation.values import Outgoing


@given(st.text(st.characters()))
def test_no_control_character_gets_through(text):
    kept = printable(text).replace("\n", "")
    assert not any(unicodedata.category(character) in ("Cc", "Cs") for character in kept)


@given(st.text("ab -1.\n漢é🎉"), st.integers(4, 30))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_a_list_item_wraps_on_words_under_itself():
    assert wrap("1. call the dentist about it", 16) == ["1. call the", "   dentist about", "   it"]


def test_a_quick_answer_stays_with_its_number():
    message = Outgoing(1, "reminder", "flux", "Stretch", ["Done", "In 10 minutes"])
    assert choice_lines(message, None) == ["[1] Done  [2] In 10 minutes"]
    assert choice_lines(message, 20) == ["[1] Done", "[2] In 10 minutes"]
