"""The instants behind the times in a message, for a channel that can show them live."""

from dataclasses import dataclass
from typing import Literal

Form = Literal["stamp", "clock", "distance"]


@dataclass(frozen=True)
class Told:
    """One instant, as it was once put into words."""

    words: str
    form: Form
    # Seconds since 1970.
    at: int
