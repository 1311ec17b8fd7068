"""Takes the person's zone, locale and start of day from the config or the machine."""

import os
import re
import warnings
from dataclasses import asdict, dataclass
from datetime import time
from zoneinfo import ZoneInfo

import tzlocal

from constellation import turns
from constellation.config import Settings
from tools.context import Context
from tools.when import country_of


@dataclass(frozen=True)
class Surroundings:
    """None where neither the config nor the machine says."""

    zone: str | None
    locale: str | None
    day_starts: str | None

    @classmethod
    def detect(cls, settings: Settings) -> "Surroundings":
        day_starts = settings.day_starts.isoformat()
        return cls(
            settings.zone or _machine_zone(), settings.locale or _machine_locale(), day_starts
        )


def _machine_zone() -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tzlocal.reload_localzone()
            return ZoneInfo(tzlocal.get_localzone_name() or "").key
    except (LookupError, ValueError, OSError):
        return None


def _machine_locale() -> str | None:
    value = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_TIME", "LANG"))), "")
    found = re.match(r"[a-z]{2,3}_[A-Z]{2}", value)
    return found.group() if found else None


def adopt(ctx: Context, found: Surroundings) -> None:
    """Follow whatever has changed out there. What the person said in chat stands until then."""
    person = ctx.person
    news = {k: v for k, v in asdict(found).items() if v and v != person.adopted.get(k)}
    if not news:
        return
    is_new = not person.adopted
    person.adopted = {"zone": person.zone} | person.adopted | news
    if is_new:
        settle(ctx, found)
    elif "zone" in news and news["zone"] != person.zone:
        moved = turns.call(turns.begin(ctx), "zone.set", {"place": news["zone"]}, "nudge")
        moved.send_at = ctx.now
    settle(ctx, Surroundings(None, news.get("locale"), news.get("day_starts")))


def settle(ctx: Context, given: Surroundings) -> None:
    """Set these outright, as for someone with nothing scheduled yet."""
    person = ctx.person
    if given.zone:
        person.zone = given.zone
        # With no locale, dates are read as they are written where the person first was.
        country = country_of(ZoneInfo(given.zone))
        person.locale = person.adopted.get("locale") or (country and f"en_{country}")
    person.locale = given.locale or person.locale
    if given.day_starts:
        person.day_starts = time.fromisoformat(given.day_starts)
