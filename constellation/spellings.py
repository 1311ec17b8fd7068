"""The ways that people write a setting's value, each brought to one form.

A refusal is a `ValueError` whose text finishes the sentence "The setting x is 'y', …".
"""

import difflib
import re
import zoneinfo
from collections.abc import Iterable
from datetime import time
from functools import cache
from importlib import resources

from constellation.values import MAX_MESSAGE_CHARS

# Likeness, from 0 to 1. The first is difflib's default, for when something is surely wrong and any
# hint helps. The second still finds two swapped letters in a four-letter word, and little else.
LOOSE_MATCH = 0.6
TIGHT_MATCH = 0.75

LOG_LEVELS = ("debug", "info", "warning", "error")
EMBEDDERS = ("default", "off", "sentence-transformers", "ollama", "openai")

_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?", re.ASCII)
_LOCALE = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?(?:[.@][\w@.-]+)?", re.ASCII)


def closest(word: str, known: Iterable[str], likeness: float = LOOSE_MATCH) -> str | None:
    return next(iter(difflib.get_close_matches(word, list(known), n=1, cutoff=likeness)), None)


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}


def zone(value: object) -> str | None:
    if _is_unset(value):
        return None
    names = _zone_names()
    typed = _folded(value).replace(" ", "_")
    if typed in names:
        return names[typed]
    cities = {name.rpartition("/")[2]: names[name] for name in sorted(names, reverse=True)}
    hints = cities | names
    # "UTC+1" is close to "Etc/GMT+1", which is an hour behind UTC, not ahead.
    if not re.search(r"\d", typed) and (meant := closest(typed, hints, TIGHT_MATCH)):
        raise ValueError(f"which isn't a time zone; did you mean {hints[meant]}?")
    raise ValueError('which isn\'t a time zone; use a name such as "Europe/London".')


def locale(value: object) -> str | None:
    if _is_unset(value):
        return None
    match = _LOCALE.fullmatch(_folded(value)) if isinstance(value, str) else None
    if not match:
        raise ValueError('which isn\'t a locale; use a name such as "en_GB" or "en_US".')
    language, region = match.groups()
    return f"{language}_{_iso_code(region)}" if region else language


def country(value: object) -> str | None:
    if _is_unset(value):
        return None
    table = resources.files("tzdata.zoneinfo").joinpath("iso3166.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    codes = {name.lower(): code for code, name in rows}
    typed = _folded(value)
    if _iso_code(typed) in codes.values():
        return _iso_code(typed)
    codes |= {"united kingdom": "GB", "usa": "US"}
    if meant := closest(typed, codes, TIGHT_MATCH):
        raise ValueError(f"which isn't a two-letter country code; did you mean {codes[meant]}?")
    raise ValueError('which isn\'t a two-letter country code such as "GB" or "US".')


def time_of_day(value: object) -> time:
    if isinstance(value, time):
        return value
    typed = _folded(value)
    if typed in ("midnight", "24:00"):
        return time(0)
    if typed == "noon":
        return time(12)
    # TOML reads a bare 4.30 as the number 4.3, which could as well mean 04:18.
    match = None if isinstance(value, float) else _TIME.fullmatch(typed)
    if match:
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and half and 1 <= hour <= 12:
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        if minute < 60 and not half and hour < 24:
            return time(hour, minute)
    raise ValueError('which isn\'t a time of day such as "22:00" or "10pm".')


def switch(value: object) -> bool:
    typed = _folded(value)
    if typed in ("true", "yes", "y", "on", "1"):
        return True
    if typed in ("false", "no", "n", "off", "0"):
        return False
    raise ValueError("but it can only be true or false.")


def size(value: object) -> int:
    """No block may hold more than one message can carry."""
    typed = _folded(value).replace(",", "")
    if re.fullmatch(r"[0-9]{1,9}", typed) and 0 < int(typed) <= MAX_MESSAGE_CHARS:
        return int(typed)
    raise ValueError(f"but it can only be a whole number from 1 to {MAX_MESSAGE_CHARS}.")


def log_level(value: object) -> str:
    typed = _folded(value)
    if typed in LOG_LEVELS:
        return typed
    if meant := closest(typed, LOG_LEVELS):
        raise ValueError(f"which isn't a log level; did you mean {meant}?")
    raise ValueError(f"but it can only be one of {', '.join(LOG_LEVELS)}.")


def embedder(value: object) -> str:
    typed = re.sub(r"[_ ]", "-", _folded(value))
    typed = {"false": "off", "none": "off", "no": "off", "true": "default"}.get(typed, typed)
    if typed in EMBEDDERS:
        return typed
    if meant := closest(typed, EMBEDDERS):
        raise ValueError(f"which isn't an embedder; did you mean {meant}?")
    raise ValueError(f"but it can only be one of {', '.join(EMBEDDERS)}.")


def name(value: object) -> str | None:
    return None if _is_unset(value) else str(value).strip()


def url(value: object) -> str | None:
    if _is_unset(value) or re.fullmatch(r"https?://[^\s/@]+(?:/\S*)?", _folded(value)):
        return name(value)
    raise ValueError('which isn\'t an address such as "http://localhost:11434".')


def _folded(value: object) -> str:
    return str(value).strip().lower()


def _is_unset(value: object) -> bool:
    return value is None or not _folded(value)


def _iso_code(region: str) -> str:
    return "GB" if region == "uk" else region.upper()


def small_count(value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", str(value).strip()):
        raise ValueError("but it should be a whole number from 0 to 99.")
    return int(str(value))
