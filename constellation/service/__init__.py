"""Running under systemd, as a user service."""
