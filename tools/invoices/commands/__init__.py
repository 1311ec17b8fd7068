"""Defines `pattern invoices`."""
