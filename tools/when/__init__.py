"""Time phrases: find them in sentences, resolve them, and put times back into words."""

from tools.when.amending import amend
from tools.when.errors import ImpossibleTime
from tools.when.frame import Frame
from tools.when.meaning import When
from tools.when.reading import find, read, read_duration
from tools.when.recurrence import Recurrence
from tools.when.wallclock import on_day
from tools.when.wording import clock, day_name, distance, length, stamp
from tools.when.zones import country_of, find_zone

__all__ = [
    "Frame",
    "ImpossibleTime",
    "Recurrence",
    "When",
    "amend",
    "clock",
    "country_of",
    "day_name",
    "distance",
    "find",
    "find_zone",
    "length",
    "on_day",
    "read",
    "read_duration",
    "stamp",
]
