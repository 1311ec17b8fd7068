"""The operations on medication. Logging and asking are `care.log` and `care.ask`."""

from tools.meds.operations import entries, overview, scheduling, supply

__all__ = ["entries", "overview", "scheduling", "supply"]
