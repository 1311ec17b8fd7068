"""What can be done with focus periods."""

from tools.focus.operations import drifting, looking, parking, starting, stopping

__all__ = ["drifting", "looking", "parking", "starting", "stopping"]
