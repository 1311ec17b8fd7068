"""A model's wording of a pattern passes the same checks as its other words."""

import pytest

from tools.patterns import writing


class Says:
    def __init__(self, sentence):
        self.sentence = sentence

    async def write(self, brief):
        return brief.answer(sentence=self.sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "You always forget lunch on busy days.",
        "Calls wait because of a lack of willpower.",
        "You skipped lunch three days in a row.",
        "A second Ritalin tends to help your afternoons.",
        "Lunch slips, so I'll remind you at noon.",
        "You should eat earlier.",
        "More on lunch at www.example.org",
    ],
)
async def test_a_wording_that_shames_advises_or_promises_is_dropped(sentence):
    assert await writing.word(Says(sentence), ["no lunch again"]) is None


async def test_a_gentle_guess_is_kept_on_one_line():
    gentle = Says("Lunch tends to slip past\nwhen you're busy.")
    assert await writing.word(gentle, ["no lunch"]) == "Lunch tends to slip past when you're busy."
