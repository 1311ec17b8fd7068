"""What can be done with patterns."""

from tools.patterns.operations import judging, planning

__all__ = ["judging", "planning"]
