"""`pattern doctor`: looks at every part, and names the one command that mends each fault."""
