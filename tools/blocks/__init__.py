"""The memory blocks, as the person and the agents use them."""
