"""The operations on groups, and `send_message`."""

from tools.groups.operations import asking, making, sending

__all__ = ["asking", "making", "sending"]
