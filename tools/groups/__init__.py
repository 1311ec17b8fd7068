"""Groups of agents, and messages between agents. How a group works is in `agents/groups`."""
