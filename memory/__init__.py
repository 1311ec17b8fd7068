"""What is kept. Internal."""
