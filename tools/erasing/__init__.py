"""Seeing all that is held, and removing some of it for good."""
