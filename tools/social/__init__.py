"""The social battery: what plans cost, when a week is full, and time to recover."""
