"""Whatever is typed, the grammar answers, declines or refuses."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.when import Frame, ImpossibleTime, amend, find, find_zone, read, read_duration, stamp
from tools.when.words import words

PIECES = sorted(
    words(
        "at on in for by from to and of the a an every other except until starting between next "
        "last this before after ago later half quarter past am pm noon midnight tonight today "
        "tomorrow morning night lunch mon friday sundays weekdays weekend feb may december easter "
        "second minutes hour day days week month years business daily hourly twice times end "
        "first fifth 0th 31st 99th twenty five hundred 0 1 2 5 12 13 24 29 30 60 0000 430 2027 "
        "9999 20270230 99999999999999 ٣ ５ ² ½ : / - . , + ( ) utc est time 9:30 5pm 2/30 1.5"
    )
    | {"remind me", "every day", "every 2 hours", "every month", "of the month", "at 9", "for 3"}
)
pieces = st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])).map("".join)
texts = st.one_of(st.lists(pieces, max_size=8).map("".join), st.text(max_size=30))
frames = st.builds(
    Frame,
    st.datetimes(datetime(2026, 1, 1), datetime(2029, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe"]).map(ZoneInfo),
    day_first=st.booleans(),
)


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(texts, frames)
def test_nothing_but_a_refusal_is_ever_raised(text, frame):
    find_zone(text)
    with suppress(ImpossibleTime):
        read_duration(text)
    with suppress(ImpossibleTime):
        read(text, frame)
    with suppress(ImpossibleTime):
        changed = amend(text, frame.now + timedelta(hours=5), frame)
        assert changed is None or stamp(changed.at, frame)
    with suppress(ImpossibleTime):
        if when := find(text, frame):
            assert when.at is None or (when.day is None and when.at.tzinfo is frame.zone)
            assert all(0 <= start < end <= len(text) for start, end in when.spans)
            assert when.repeat is None or when.repeat.describe()


@given(
    frames,
    st.timedeltas(timedelta(minutes=1), timedelta(days=500)),
    st.sampled_from([-8, -3.5, 0, 1, 5.75, 13]).map(lambda hours: timezone(timedelta(hours=hours))),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S%z", "%Y%m%dT%H%M%S%z", "T", " "]),
)
def test_a_timestamp_with_its_offset_is_that_very_instant(frame, ahead, offset, form):
    """Results give times in this form, so programs and models hand them back in it."""
    at = (frame.instant + ahead).astimezone(offset).replace(microsecond=0)
    text = at.strftime(form) if "%" in form else at.isoformat(form)
    sentence = find(f"call the bank at {text} about it", frame)
    for when in (read(text, frame), amend(text, frame.now, frame), sentence):
        assert when.at.timestamp() == at.timestamp()


def test_the_hour_in_a_timestamp_is_never_taken_for_the_evening(said_at):
    assert read("2027-03-02T10:30", said_at("2027-03-02T11:00")).at.hour == 10


@pytest.mark.parametrize("piece", ["9", "1 ", "at 5, ", "1 min and ", "every ", " ", "a."])
def test_a_time_is_found_beside_a_long_run(piece, said_at):
    """`benchmarks/fuzz.py` checks that the cost grows only with the length."""
    run = piece * (10_000 // len(piece))
    found = find(f"on 9 april at 4:15pm ring the vet about {run}", said_at())
    assert f"{found.at:%m-%d %H:%M}" == "04-09 16:15"


def test_a_long_run_of_weekdays_is_refused_in_words(said_at):
    with pytest.raises(ImpossibleTime, match="one at a time"):
        find(f"on 9 april at 4:15pm ring the vet about {'mon ' * 2_500}", said_at())
