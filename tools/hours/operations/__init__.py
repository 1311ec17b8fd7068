"""What can be done with hours."""

from tools.hours import tracking
from tools.hours.operations import entries, sheets

__all__ = ["entries", "sheets", "tracking"]
