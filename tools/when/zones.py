"""Time zones by the names that people give them, and the country that each is in."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from zoneinfo import ZoneInfo


def find_zone(place: str) -> ZoneInfo | None:
    """The zone of a city, state, country or zone name. None if it has several, or is no place."""
    places = _places()
    name = _plain(place)
    bare = re.sub(r"( (standard|daylight|summer))? (time zone|timezone|time)$", "", name)
    key = places.get(name) or places.get(bare)
    if key is None and "," in place:
        key = _within(*(_plain(part) for part in place.rsplit(",", 1)))
    return ZoneInfo(key) if key else None


def country_of(zone: ZoneInfo) -> str | None:
    """The ISO 3166 code of the country that keeps this zone."""
    countries = _countries()
    return countries.get(zone.key) or countries.get(_links().get(zone.key, ""))


def country_named(place: str) -> str | None:
    """The ISO 3166 code of a country, whether or not it has just one zone."""
    return _country_codes().get(_plain(place))


def _within(city: str, region: str) -> str | None:
    """As in "Paris, France". Where the two disagree, as in "Paris, Texas", the region wins."""
    places = _places()
    if region in places:
        return places[region]
    key = places.get(city)
    country = _country_codes().get(region)
    return key if key and country and _countries().get(key) == country else None


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().replace("&", " and "))
    letters = re.sub(r"[\u0300-\u036f.'’!?]", "", letters).replace("_", " ")
    return " ".join(re.sub(r"(?<=[a-z])-(?=[a-z])", " ", letters).split()).removeprefix("the ")


def _read(package: str, name: str) -> str:
    from importlib.resources import files

    return files(package).joinpath(name).read_text(encoding="utf-8")


def _table(name: str) -> list[list[str]]:
    lines = _read("tzdata.zoneinfo", name).splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def _countries() -> dict[str, str]:
    return {row[2]: row[0] for row in _table("zone.tab")}


@cache
def _links() -> dict[str, str]:
    """Legacy names, and the zones that they stand for."""
    lines = _read("tzdata.zoneinfo", "tzdata.zi").splitlines()
    links = (line.split() for line in lines if line.startswith("L "))
    # tzdata links this one to a zone in another country that keeps the same time.
    return {name: target for _, target, name in links} | {"Iceland": "Atlantic/Reykjavik"}


@cache
def _listed() -> dict[str, dict[str, str]]:
    import tomllib

    return tomllib.loads(_read("tools.when", "places.toml"))


@cache
def _country_codes() -> dict[str, str]:
    codes = {_plain(name): code for code, name in _table("iso3166.tab")}
    aliases = _listed()["countries"].items()
    return codes | {name.strip(): code for code, names in aliases for name in names.split(",")}


@cache
def _places() -> dict[str, str]:
    places = {_plain(name): name for name in [*_links(), *_countries()] if "/" in name}
    by_country = defaultdict(list)
    for key, code in _countries().items():
        by_country[code].append(key)
        if not key.startswith("Antarctica/"):
            places[_plain(key.rsplit("/", 1)[1])] = key
    for name, code in _country_codes().items():
        if len(by_country[code]) == 1:
            places[name] = by_country[code][0]
    for name in _listed()["unclear"]["names"].split(","):
        places.pop(name.strip(), None)
    for key, names in _listed()["zones"].items():
        places |= {name.strip(): key for name in names.split(",")}
    return places
