"""Views across features, such as the day ahead."""
