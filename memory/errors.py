"""Failures that a person can act on. Importing this costs nothing, so clients use it too."""


class PatternError(Exception):
    """A failure whose text is one clear sentence, fit to show as it is."""


class StorageError(PatternError):
    """The database can't be opened, read or written. The transaction changed nothing."""
