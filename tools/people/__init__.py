"""The people in a life: their names and dates, what was said of them, and meeting prep."""
