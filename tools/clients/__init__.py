"""Clients, their projects and their rates, and the money that those are counted in."""
