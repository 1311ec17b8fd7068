"""Wordings that the person has taught Pattern, by correcting how it read them."""
