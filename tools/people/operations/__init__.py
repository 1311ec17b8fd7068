"""What can be done about people."""

from tools.people.operations import importing, keeping, parting, showing

__all__ = ["importing", "keeping", "parting", "showing"]
