"""The one failure that reading a time can end in."""

from memory.errors import PatternError


class ImpossibleTime(PatternError):
    """The words name a time that doesn't exist, or a repeat that can't be kept."""
