"""Where messages go, and what the record says became of them."""
