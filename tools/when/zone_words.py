"""The rule for a zone named after a time: "3pm EST", "9am in Tokyo", "noon UTC+2"."""

from datetime import timedelta, timezone, tzinfo

from tools.when.cursor import Cursor
from tools.when.frame import Frame
from tools.when.meaning import Meaning
from tools.when.words import ACTIONS, CONNECTIVES, words
from tools.when.zones import country_named, country_of, find_zone

# The letters that count as a zone straight after a time. Those that are also words (CAT, WET,
# EAT) are left out.
_ABBREVIATIONS = words(
    "utc gmt bst cet cest eet eest msk ist sgt hkt jst kst aest aedt acst acdt awst nzst nzdt "
    "sast est edt et cst cdt ct mst mdt mt pst pdt pt akst akdt hst"
)


def named_zone(cursor: Cursor, frame: Frame) -> tzinfo | None:
    bracket = cursor.take("(")
    zone = cursor.attempt(_zone_by_name) or _zone_by_letters(cursor, frame)
    return zone if not bracket or cursor.take(")") else None


def zone_after(cursor: Cursor, frame: Frame) -> Meaning | None:
    """After words that are surely a time, a place is enough to name its zone."""
    if zone := cursor.attempt(named_zone, frame):
        return Meaning(zone=zone)
    if not cursor.take("in"):
        return None
    names: list[str] = []
    while len(names) < 4 and not (cursor.at_pause or cursor.word in ACTIONS):
        names.append(cursor.advance().word)
    if not names:
        return None
    place = " ".join(names)
    if found := find_zone(place):
        # Where the clocks agree with the person's own, the place only says where.
        seasons = (frame.instant, frame.instant + timedelta(weeks=26))
        differs = any(
            at.astimezone(found).utcoffset() != at.astimezone(frame.zone).utcoffset()
            for at in seasons
        )
        return Meaning(zone=found) if differs else None
    if country_named(place) in (None, country_of(frame.zone)):
        return None
    return Meaning(refusal="That place has more than one time zone, so tell me the city.")


def utc_offset(cursor: Cursor) -> tzinfo | None:
    """As in "+2", "-05:00", "+0530"."""
    sign, size = cursor.take_glued("+", "-"), cursor.number(0, 1400)
    if not sign or size is None:
        return None
    hours, minutes = divmod(size, 100) if size > 14 else (size, 0)
    if cursor.take_glued(":"):
        minutes = cursor.number(0, 59) or 0
    return timezone(timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1))


def _zone_by_letters(cursor: Cursor, frame: Frame) -> tzinfo | None:
    token = cursor.advance()
    if token.word in ("utc", "gmt") and (offset := cursor.attempt(utc_offset)):
        return offset
    if token.word == "z" and token.glued:
        return find_zone("utc")
    if token.word not in _ABBREVIATIONS:
        return None
    if len(token.word) == 2 and not cursor.at_pause:  # "3pm PT session"
        return None
    # Letters such as IST and CST name several zones, and the person's own comes first.
    own = (frame.now.tzname() or "").lower() == token.word
    return frame.zone if own else find_zone(token.word)


def _zone_by_name(cursor: Cursor) -> tzinfo | None:
    if cursor.word in ("eastern", "pacific", "central") and cursor.peek(1).is_mark:
        return find_zone(cursor.advance().word)
    cursor.take("in")
    names: list[str] = []
    while len(names) < 4 and cursor.word != "time":
        if cursor.peek().is_mark or cursor.word in CONNECTIVES:
            return None
        names.append(cursor.advance().word)
    return find_zone(" ".join([*names, "time"])) if names and cursor.take("time") else None
