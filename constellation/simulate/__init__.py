"""Plays a script through the real runtime, on a simulated clock."""
