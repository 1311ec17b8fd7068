"""Decides whether a message raises a concern, and which."""

from agents.safety.concern import Concern
from agents.safety.rulebook import rulebook


def assess(text: str) -> Concern | None:
    """The most urgent concern anywhere in the text, or None for an ordinary message."""
    rules = rulebook()
    plain = rules.speller.normalise(text)
    found = {kind.concern for kind in rules.kinds if kind.found_in(plain)}
    # An overdose beside any sign of despair is treated as deliberate.
    if Concern.OVERDOSE in found and len(found) > 1:
        return Concern.ATTEMPT
    return next((concern for concern in Concern if concern in found), None)
