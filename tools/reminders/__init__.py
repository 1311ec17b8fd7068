"""Reminders and timers: whatever the person asked to be told at a certain time."""
