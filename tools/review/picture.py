"""Paints a review's sections down one column, for a phone."""

from typing import Any

from PIL import ImageFont
from PIL.Image import Image

from tools.canvas import BODY, DEEP, FAINT, MARGIN, SMALL, TITLE, WIDTH, Canvas, shade

# More than the fullest review takes. The rest is cut off.
_TALLEST = 4000
_RIGHT = WIDTH - MARGIN
_LINE, _NOTE, _CELL, _HEADING = 50, 40, 60, 42
# A lone bar has its name to the left. Every bar leaves room for its figure on the right.
_NAME, _FIGURE, _PAIRED_FIGURE = 340, 170, 270


def paint(data: dict[str, Any]) -> Image:
    """`sections` are those of `tools.review.layout`, with text that the font has."""
    canvas, y = Canvas(_TALLEST), MARGIN
    for line in _wrapped(data["title"], TITLE):
        canvas.write(MARGIN, y + 28, line, TITLE)
        y += 60
    for section in data["sections"]:
        y = _section(canvas, y + 28, section)
    return canvas.image.crop((0, 0, WIDTH, y + MARGIN))


def _section(canvas: Canvas, y: int, section: dict[str, Any]) -> int:
    canvas.write(MARGIN, y + 28, section["heading"], _HEADING, DEEP)
    y += 64
    for item in section["items"]:
        tick = [(MARGIN + 2, y + 26), (MARGIN + 12, y + 36), (MARGIN + 30, y + 13)]
        canvas.draw.line(tick, DEEP, 5, "curve")
        canvas.write(MARGIN + 48, y + _LINE / 2, _fitted(item, _RIGHT - MARGIN - 48), BODY)
        y += _LINE
    for row in section["rows"]:
        y = _row(canvas, y, row)
    if energy := section["energy"]:
        canvas.heat_map(y + _LINE, _CELL, energy["days"], energy["rows"])
        y += _LINE + _CELL * len(energy["rows"])
    for line in _wrapped(" ".join(section["notes"]), SMALL):
        canvas.write(MARGIN, y + 28, line, SMALL, FAINT)
        y += _NOTE
    return y


def _row(canvas: Canvas, y: int, row: dict[str, Any]) -> int:
    is_lone = len(row["bars"]) == 1
    name = _fitted(row["label"], _NAME - 20 if is_lone else _RIGHT - MARGIN)
    canvas.write(MARGIN, y + _LINE / 2, name, BODY)
    left, figure = (MARGIN + _NAME, _FIGURE) if is_lone else (MARGIN, _PAIRED_FIGURE)
    height = _LINE if is_lone else 36
    y += 0 if is_lone else _LINE
    for bar in row["bars"]:
        middle, right = y + height / 2, left + max(10, bar["share"] * (_RIGHT - figure - left))
        fill = shade(0.3) if bar["is_guess"] else DEEP
        canvas.draw.rounded_rectangle((left, middle - 13, right, middle + 13), 5, fill)
        canvas.write(right + 14, middle, bar["text"], SMALL)
        y += height
    return y if is_lone else y + 8


def _fitted(text: str, width: int) -> str:
    font, text = ImageFont.load_default(BODY), text.replace("…", "...")
    shorter = (f"{text[:end].rstrip(' .')}..." for end in range(len(text), -1, -1))
    if font.getlength(text) <= width:
        return text
    return next(each for each in shorter if font.getlength(each) <= width)


def _wrapped(text: str, size: int) -> list[str]:
    font = ImageFont.load_default(size)
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= _RIGHT - MARGIN:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
