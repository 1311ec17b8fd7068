"""The private socket between the daemon and its clients."""
