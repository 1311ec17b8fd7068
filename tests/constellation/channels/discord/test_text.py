"""Discord's markup: words stay words, times are live, and no part is too long."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from constellation.channels.discord.text import MAX_CONTENT, contents, size
from constellation.values import Outgoing
from tools.told import Told

THREE = Told("3:00 pm", "clock", 100)


def shown(text, *times):
    return "\n".join(contents(Outgoing(1, "reply", "flux", text, times=list(times))))


def test_only_patterns_own_words_for_one_instant_become_a_timestamp():
    assert shown("“at 3:00 pm” is at 3:00 pm.", THREE).endswith("“at 3:00 pm” is at <t:100:t>.")
    assert "<t:" not in shown("tea at 3:00 pm: 3:00 pm", THREE)
    assert "<t:" not in shown("3:00 pm and 3:00 pm", THREE, Told("3:00 pm", "clock", 86500))
    assert "<t:" not in shown("13:00 pm", THREE)


def test_markup_is_escaped_and_links_are_left_whole():
    assert shown("a\n# b\n> c\n[d](https://e.org/f_g) <t:1:R> ||h||") == (
        "**Flux**\na\n\\# b\n\\> c\n\\[d](https://e.org/f_g) \\<t:1:R> \\|\\|h\\|\\|"
    )


def test_a_long_paragraph_is_split_between_sentences():
    parts = contents(Outgoing(1, "reply", "flux", "This is one sentence of many. " * 150))
    assert len(parts) == 3 and all(part.endswith("many.") for part in parts)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from([*"a \n*\\#🎉`", " 3:00 pm "]), st.integers(1, 1500)), max_size=8
    )
)
def test_every_part_fits_and_nothing_is_lost(runs):
    text = "x" + "".join(piece * times for piece, times in runs)
    parts = contents(Outgoing(1, "reply", "flux", text, times=[THREE] * text.count("3:00")))
    assert all(0 < size(part) <= MAX_CONTENT for part in parts)
    plain = "".join(re.sub(r"\\(.)", r"\1", re.sub(r"^```$", "", p, flags=re.M)) for p in parts)
    plain = re.sub(r"^\*\*Flux\*\*:?", "", plain).replace("<t:100:t>", "3:00 pm")
    assert "".join(plain.split()) == "".join(text.split())


def test_numbers_that_discord_would_renumber_are_no_list():
    assert shown("1. tea\n2. toast").endswith("\n1. tea\n2. toast")
    assert shown("5. March: vet\n12. March: tax").endswith("\n5\\. March: vet\n12\\. March: tax")
