"""Names what a message can give reason to worry about."""

from enum import Enum


class Concern(Enum):
    """Listed most urgent first: a message that raises several is answered for the earliest."""

    ATTEMPT = "attempt"
    """An overdose or injury that is, or may well be, deliberate: theirs or someone else's."""

    OVERDOSE = "overdose"
    """The person, a child, a pet or anyone else took too much, or the wrong thing."""

    SUICIDE = "suicide"
    """Suicidal thought or self-harm, direct or indirect."""

    SOMEONE_ELSE = "someone_else"
    """Worry that another person is suicidal."""

    UNSURE = "unsure"
    """Could be a crisis or a figure of speech, so Pattern asks."""
