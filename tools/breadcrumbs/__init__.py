"""Breadcrumbs: where the person left a thing, and the way back into it."""
