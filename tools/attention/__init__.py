"""The one policy for everything that the person did not ask to be told."""
