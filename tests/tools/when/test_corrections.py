"""Second thoughts in mid-sentence. All are said on Tuesday 2 March 2027 at 10:00."""

import pytest

from tools.when import ImpossibleTime, find, read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("call mum at 5, no wait 6", "2027-03-02 18:00"),
        ("call mum at 5 no 6 no 7", "2027-03-02 19:00"),
        ("call mum tomorrow, actually thursday", "2027-03-04"),
        ("friday sorry i mean saturday call mum", "2027-03-06"),
        ("tomorrow at 9 wait no 10 call mum", "2027-03-03 10:00"),
        ("call mum tomorrow at 7pm, make it 8", "2027-03-03 20:00"),
        ("call mum at 6am i mean pm", "2027-03-02 18:00"),
        ("tonight no tomorrow night call mum", "2027-03-03 20:00"),
        ("call mum in 10 mins, no make that 20", "2027-03-02 10:20"),
        ("call mum in 2 hours no 3", "2027-03-02 13:00"),
        ("call mum at 3 actually in 20", "2027-03-02 10:20"),
        ("call mum on 20th april oops 21st", "2027-04-21"),
        ("call mum next tuesday no wednesday at 9", "2027-03-10 09:00"),
        ("call mum every monday no thursday at 9", "2027-03-04 09:00"),
        ("at 5 call mum, no wait 6", "2027-03-02 18:00"),
        ("at 5 call mum tomorrow, no wait 6", "2027-03-03 18:00"),
        ("tomorrow call mum at 5, actually thursday", "2027-03-04 17:00"),
    ],
)
def test_the_last_word_stands_and_the_rest_is_kept(text, expected, said_at, shown):
    when = find(text, said_at())
    assert (shown(when), when.rest) == (expected, "call mum")
    time_words = " ".join(text[start:end] for start, end in when.spans)
    assert shown(read(time_words, said_at())) == expected


@pytest.mark.parametrize(
    "rest",
    [
        "to buy 2 eggs, no wait 3",
        "to book a table for friday, no wait saturday",
        "to say the party is actually friday",
        "wait 10 minutes then rinse",
        "sorry 2 bother you",
        "sorry am driving",
        "no 6 bus",
        "no later than 6",
    ],
)
def test_other_words_take_nothing_back(rest, said_at, shown):
    when = find(f"remind me at 5 {rest}", said_at())
    assert (shown(when), when.rest) == ("2027-03-02 17:00", f"remind me {rest}")


@pytest.mark.parametrize("text", ["every day at 8 and 6, no wait 7", "every day at 8 no weekends"])
def test_an_unclear_change_to_a_repeat_is_refused(text, said_at):
    with pytest.raises(ImpossibleTime):
        find(text, said_at())
