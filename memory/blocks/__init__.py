"""Blocks: short texts that the agents keep in view, each with its whole history."""
