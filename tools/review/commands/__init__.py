"""The command for the weekly review."""
