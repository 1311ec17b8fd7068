"""What can be done with calendars and events."""

from tools.calendar.operations import exporting, feeds, telling

__all__ = ["exporting", "feeds", "telling"]
