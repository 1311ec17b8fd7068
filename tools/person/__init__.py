"""What Pattern knows of the person: their zone, their day and their safety plan."""
