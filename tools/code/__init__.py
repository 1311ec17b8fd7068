"""Code patterns: the habits that recur in the person's own repositories."""
