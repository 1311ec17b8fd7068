"""Medication: the record of doses, their timing, and supply. It never advises."""
