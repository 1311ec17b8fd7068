"""Focus periods: starting, breaks, check-ins, parked thoughts, and guarding a good run."""
