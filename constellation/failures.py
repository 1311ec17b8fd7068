"""Any failure, as the one sentence that the person sees."""

from memory.errors import PatternError


def sentence_for(error: Exception) -> str:
    if isinstance(error, PatternError):
        return str(error)
    if isinstance(error, OSError):
        doing = f"use {error.filename}" if error.filename else "finish that"
        return f"Pattern couldn't {doing} ({error.strerror or type(error).__name__})."
    if isinstance(error, MemoryError):
        return "This machine hasn't enough free memory for that. Try it in smaller parts."
    import traceback

    # An exception's own words can quote the person, and this sentence may end up in a bug report.
    frames = traceback.extract_tb(error.__traceback__)
    where = f" at {frames[-1].filename.rpartition('/')[2]}:{frames[-1].lineno}" if frames else ""
    return f"Something went wrong inside Pattern ({type(error).__name__}{where})."
