"""The operations, by what they are for."""

from tools.erasing.operations import erasing, showing

__all__ = ["erasing", "showing"]
