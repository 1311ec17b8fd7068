"""Serving Pattern to other programs, over the Model Context Protocol."""
