"""Other programs' tools, lent to the agents over the Model Context Protocol."""
