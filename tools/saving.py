"""Writes a file whole or not at all, whatever happens to the process or the disk meanwhile."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

PRIVATE, USUAL = 0o600, 0o666


def write_whole(path: Path, content: str | bytes | Iterable[bytes], mode: int = PRIVATE) -> None:
    """Text is written as UTF-8. A link to the file stays a link."""
    content = content.encode() if isinstance(content, str) else content
    path = path.resolve()
    # Cut short, so that the longest name that a folder allows still leaves room.
    draft = path.with_name(f"{path.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
