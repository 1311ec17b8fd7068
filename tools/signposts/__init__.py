"""Points from the chat to what only a command can do."""
