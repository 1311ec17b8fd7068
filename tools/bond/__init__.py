"""How well Pattern and the person know each other, which sets the agents' tone."""
