"""The to-do list and its shelf."""
