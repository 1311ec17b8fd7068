"""A picture that goes with a message: a painter's name and plain data, until it is shown.

A painter is a module under `tools` with `paint(data) -> PIL.Image.Image`. Run as a program, this
reads one picture as JSON and writes its PNG, which keeps Pillow out of the daemon.
"""

import io
import json
import re
import sys
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Picture:
    # Such as "tools.energy.picture".
    painter: str
    data: dict[str, Any]
    # What it shows, for a screen reader.
    alt: str
    # A part of the message that is left out where the picture is shown, and what is said instead.
    replaces: str = ""
    beside: str = ""


def png(picture: Picture) -> bytes:
    # The name has been stored, and may have come back from an export.
    if not re.fullmatch(r"tools(\.\w+)+", picture.painter):
        raise ValueError("A painter is a module under tools.")
    file = io.BytesIO()
    import_module(picture.painter).paint(picture.data).save(file, "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(png(Picture(**json.load(sys.stdin))))
