"""Places by name, as in "I'm in Tokyo now"."""

import tomllib
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from tools.when import country_of, find_zone


@pytest.mark.parametrize(
    ("place", "key"),
    [
        ("Tokyo", "Asia/Tokyo"),
        ("new york", "America/New_York"),
        ("NYC", "America/New_York"),
        ("Japan", "Asia/Tokyo"),
        ("the UK", "Europe/London"),
        ("San Francisco", "America/Los_Angeles"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Mumbai", "Asia/Kolkata"),
        ("europe/berlin", "Europe/Berlin"),
        ("pacific time", "America/Los_Angeles"),
        ("UTC", "UTC"),
        ("Texas", "America/Chicago"),
        ("Paris, Texas", "America/Chicago"),
        ("Perth, Australia", "Australia/Perth"),
    ],
)
def test_a_place_gives_its_zone(place, key):
    assert find_zone(place).key == key


@pytest.mark.parametrize(
    "text",
    [
        "the kitchen",
        "trouble",
        "bed",
        "the center",
        "the US",
        "Australia",
        "Georgia",
        "time",
        "../zone.tab",
    ],
)
def test_no_zone_is_guessed_for_a_non_place_or_a_place_with_several(text):
    assert find_zone(text) is None


def test_every_listed_place_leads_to_its_zone():
    listed = tomllib.loads(files("tools.when").joinpath("places.toml").read_text("utf-8"))
    for key, names in listed["zones"].items():
        assert {find_zone(name).key for name in names.split(",")} == {key}


@pytest.mark.parametrize(
    ("key", "country"),
    [("Europe/Oslo", "NO"), ("Asia/Calcutta", "IN"), ("US/Eastern", "US"), ("UTC", None)],
)
def test_a_zone_gives_its_country_even_by_a_legacy_name(key, country):
    assert country_of(ZoneInfo(key)) == country
