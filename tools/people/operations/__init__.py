"""What can be done about people."""

from tools.people.operations import importing, keeping, showing

__all__ = ["importing", "keeping", "showing"]
