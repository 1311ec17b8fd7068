"""Importing tasks from the lists that people already have."""
