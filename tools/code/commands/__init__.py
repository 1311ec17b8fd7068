"""The commands for code patterns."""
