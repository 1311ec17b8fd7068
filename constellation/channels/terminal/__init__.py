"""The terminal: `chats` runs in the daemon, and the rest in the person's own process."""
