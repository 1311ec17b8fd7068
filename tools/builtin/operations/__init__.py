"""The archive's operations."""

from tools.builtin.operations import importing, keeping, searching

__all__ = ["importing", "keeping", "searching"]
