"""Runs heavy work in a process of its own, whose memory goes with it and which can be stopped."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

_ROOT = str(Path(__file__).parent.parent)


class ChildFailed(Exception):
    """It couldn't be started, or it ended in an error."""


async def python(*arguments: str, given: bytes = b"", seconds: float) -> bytes:
    """What this copy of Pattern prints, run with those arguments. May raise `TimeoutError`."""
    search = os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))
    try:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", *arguments),
            env=os.environ | {"PYTHONPATH": search},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # A traceback may quote the person's words.
            stderr=asyncio.subprocess.DEVNULL,
        )
    except OSError as error:
        raise ChildFailed from error
    try:
        output, _ = await asyncio.wait_for(child.communicate(given), seconds)
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
    if child.returncode:
        raise ChildFailed
    return output
