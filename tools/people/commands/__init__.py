"""`pattern people`."""
