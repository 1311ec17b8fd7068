"""What can be planned: the way to an appointment, and a day."""

from tools.planning.operations import day, leaving

__all__ = ["day", "leaving"]
