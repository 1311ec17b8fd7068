"""Routines, gone through one step at a time."""
