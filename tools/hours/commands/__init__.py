"""Defines `pattern hours`."""
