"""What an agent may do only once the person has said yes."""
