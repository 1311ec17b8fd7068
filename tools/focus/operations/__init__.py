"""What can be done with focus periods."""

from tools.focus.operations import looking, parking, starting, stopping

__all__ = ["looking", "parking", "starting", "stopping"]
