"""Invoices: made or recorded, paid in parts, voided, and followed up."""
