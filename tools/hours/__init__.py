"""Billable time: tracked from focus, added afterwards, and shown as a timesheet."""
