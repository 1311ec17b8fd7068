"""Patterns: what keeps happening, the evidence for it, and plans made from it."""
