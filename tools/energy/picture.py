"""Paints the energy map: a row for each time of day, and a column for each weekday."""

from typing import Any

from PIL.Image import Image

from tools.canvas import BODY, EMPTY, FAINT, INK, MARGIN, PAPER, SMALL, TITLE, WIDTH, Canvas, shade

_LEFT, _TOP, _ROW, _GAP = 170, 230, 96, 8


def paint(data: dict[str, Any]) -> Image:
    """`rows` pairs each label with a level from 1 to 5, or None, for each of `columns`."""
    canvas = Canvas(_TOP + _ROW * len(data["rows"]) + MARGIN)
    canvas.write(MARGIN, 70, "Your energy", TITLE)
    canvas.write(MARGIN, 126, data["caption"], SMALL, FAINT)
    width = (WIDTH - MARGIN - _LEFT) / len(data["columns"])
    for column, name in enumerate(data["columns"]):
        canvas.write(_LEFT + (column + 0.5) * width, _TOP - 30, name, SMALL, anchor="mm")
    for row, (label, levels) in enumerate(data["rows"]):
        y = _TOP + (row + 0.5) * _ROW
        canvas.write(_LEFT - 20, y, label, SMALL, anchor="rm")
        for column, level in enumerate(levels):
            x = _LEFT + (column + 0.5) * width
            across, down = (width - _GAP) / 2, (_ROW - _GAP) / 2
            fill = EMPTY if level is None else shade((level - 1) / 4)
            canvas.draw.rounded_rectangle((x - across, y - down, x + across, y + down), 14, fill)
            if level is not None:
                canvas.write(x, y, f"{level:.0f}", BODY, PAPER if level > 3.5 else INK, "mm")
    return canvas.image
