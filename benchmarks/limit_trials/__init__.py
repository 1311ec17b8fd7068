"""The inputs that `limits.py` tries."""
