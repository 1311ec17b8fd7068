from datetime import UTC, datetime, timedelta

import pytest

from constellation.channels.terminal.status_line import distance, inert, status_line
from constellation.channels.terminal.text import width_of
from constellation.values import Status, Upcoming

NOW = datetime(2027, 3, 2, 9, tzinfo=UTC)
BUSY = Status(
    "UTC",
    Upcoming("call the dentist about the crown", NOW + timedelta(minutes=90)),
    [Upcoming("tea", NOW + timedelta(seconds=185))],
    waiting=0,
)


def test_it_shows_timers_and_what_is_next():
    assert status_line(BUSY, NOW, 80) == (
        "tea 3:05 left · Next: call the dentist about the crown in 1 h 30 min"
    )


def test_a_narrow_line_cuts_words_before_times():
    assert status_line(BUSY, NOW, 40) == "tea 3:05 left · Next: cal… in 1 h 30 min"
    assert status_line(BUSY, NOW, 20) == "tea 3:05 left"
    assert all(width_of(status_line(BUSY, NOW, width)) <= width for width in range(1, 80))


def test_words_mean_nothing_to_tmux_or_a_shell():
    status = Status("UTC", Upcoming("#(date) #[fg=red] %n $(date) `date` \\e\x1b\nx", NOW), [], 0)
    assert not set(inert(status_line(status, NOW, 80))) & set("#%$`\\\x1b\n")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "now"), (59, "in 59 s"), (600, "in 10 min"), (3599, "in 1 h"), (260000, "in 3 days")],
)
def test_distances(seconds, words):
    assert distance(NOW + timedelta(seconds=seconds), NOW) == words
