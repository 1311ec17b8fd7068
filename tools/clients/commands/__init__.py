"""Defines `pattern clients`."""
