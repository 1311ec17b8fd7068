"""Paints a picture in a process of its own, so that Pillow's memory goes when it is done."""

import json
from dataclasses import asdict

import structlog

from tools import children
from tools.pictures import Picture

log = structlog.get_logger()

# It takes a fraction of a second. The words must not wait long for it.
GIVE_UP_SECONDS = 5.0


async def paint(picture: Picture) -> bytes | None:
    """Its PNG, or None if it can't be painted."""
    given = json.dumps(asdict(picture)).encode()
    try:
        return await children.python("-m", Picture.__module__, given=given, seconds=GIVE_UP_SECONDS)
    except (TimeoutError, children.ChildFailed):
        log.warning("painting_failed", painter=picture.painter, exc_info=True)
        return None
