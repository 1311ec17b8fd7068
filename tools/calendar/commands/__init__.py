"""`pattern calendar`."""
