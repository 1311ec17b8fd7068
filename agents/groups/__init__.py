"""How agents work together: one file for each pattern, and each agent's rules."""
