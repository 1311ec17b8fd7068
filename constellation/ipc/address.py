"""A name for the socket that fits the kernel's limit, however deep the home is."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# sun_path holds 104 bytes on macOS and 108 on Linux, the last of them a NUL.
MAX_ADDRESS_BYTES = 103


@contextmanager
def short_address(socket_file: Path) -> Iterator[str]:
    """A name to bind or connect with, good only inside the block.

    The socket itself stays in the home, where no other user can take its place and no cleaner of
    temporary files will remove it.
    """
    if len(os.fsencode(socket_file)) <= MAX_ADDRESS_BYTES:
        yield str(socket_file)
        return
    import tempfile

    # $TMPDIR can be as deep as the home is.
    with tempfile.TemporaryDirectory(prefix="pattern-", dir="/tmp") as private:
        link = Path(private, "home")
        link.symlink_to(socket_file.parent)
        yield str(link / socket_file.name)
