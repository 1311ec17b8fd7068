"""The ways that Pattern reaches a person."""
