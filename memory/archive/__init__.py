"""Notes and insights: what a store of them must do, and the one in SQLite."""
