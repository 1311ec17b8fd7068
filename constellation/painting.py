"""Paints a picture in a process of its own, so that Pillow's memory goes when it is done."""

import asyncio
import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import structlog

from tools.pictures import Picture

log = structlog.get_logger()

# It takes a fraction of a second. The words must not wait long for it.
GIVE_UP_SECONDS = 5.0


async def paint(picture: Picture) -> bytes | None:
    """Its PNG, or None if it can't be painted."""
    try:
        painter = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-P", "-m", Picture.__module__],
            input=json.dumps(asdict(picture)).encode(),
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)},
            capture_output=True,
            check=True,
            timeout=GIVE_UP_SECONDS,
        )
    except (OSError, subprocess.SubprocessError):
        log.warning("painting_failed", painter=picture.painter, exc_info=True)
        return None
    return painter.stdout
