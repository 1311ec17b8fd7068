"""Small trained classifiers. Their weights are shipped, so nothing is trained at run time."""
