"""What can be done. Internal."""
