"""Calendars that are read from files and addresses, events told in chat, and export."""
