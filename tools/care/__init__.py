"""Everyday care: logging and asking about doses, water, food, movement and sleep."""
