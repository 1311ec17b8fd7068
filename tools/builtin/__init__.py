"""What every agent can do with the shared memory."""
