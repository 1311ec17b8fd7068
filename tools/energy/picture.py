"""Paints the energy map: a row for each time of day, and a column for each weekday."""

from typing import Any

from PIL.Image import Image

from tools.canvas import FAINT, MARGIN, SMALL, TITLE, Canvas

_TOP, _ROW = 230, 96


def paint(data: dict[str, Any]) -> Image:
    """`rows` pairs each label with a level from 1 to 5, or None, for each of `columns`."""
    canvas = Canvas(_TOP + _ROW * len(data["rows"]) + MARGIN)
    canvas.write(MARGIN, 70, "Your energy", TITLE)
    canvas.write(MARGIN, 126, data["caption"], SMALL, FAINT)
    canvas.heat_map(_TOP, _ROW, data["columns"], data["rows"])
    return canvas.image
