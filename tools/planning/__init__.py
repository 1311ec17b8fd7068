"""Planning backwards from a fixed time, warnings before transitions, and the day plan."""
