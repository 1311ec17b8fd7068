"""What can be done with reminders and timers."""

from tools.reminders.operations import answering, following, moving, setting, timers

__all__ = ["answering", "following", "moving", "setting", "timers"]
