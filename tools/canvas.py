"""What painters share, so that Pattern's pictures look alike and read well on a phone."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

# A phone shows this at about a third of its size, so the smallest type is 30 pixels.
WIDTH = 1080
MARGIN = 48
TITLE, BODY, SMALL = 48, 36, 30

PAPER: Colour = (250, 248, 244)
INK: Colour = (38, 42, 51)
FAINT: Colour = (104, 110, 122)
EMPTY: Colour = (238, 235, 229)
# One hue from pale to deep: it survives colour blindness, and no value looks like an alarm.
PALE: Colour = (214, 236, 232)
DEEP: Colour = (13, 98, 104)


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def write(
        self, x: float, y: float, text: str, size: int, colour: Colour = INK, anchor: str = "lm"
    ) -> None:
        """Pillow's own font has little beyond ASCII, so the person's words belong in the text."""
        self.draw.text((x, y), text, colour, ImageFont.load_default(size), anchor)

    def heat_map(
        self,
        top: int,
        height: int,
        columns: Sequence[str],
        rows: Sequence[tuple[str, Sequence[float | None]]],
    ) -> None:
        """Levels from 1 to 5, in rows of that height. The columns are named above `top`."""
        left, gap = 170, 8
        width = (WIDTH - MARGIN - left) / len(columns)
        across, down = (width - gap) / 2, (height - gap) / 2
        for column, name in enumerate(columns):
            self.write(left + (column + 0.5) * width, top - 30, name, SMALL, anchor="mm")
        for row, (label, levels) in enumerate(rows):
            y = top + (row + 0.5) * height
            self.write(left - 20, y, label, SMALL, anchor="rm")
            for column, level in enumerate(levels):
                x = left + (column + 0.5) * width
                fill = EMPTY if level is None else shade((level - 1) / 4)
                self.draw.rounded_rectangle((x - across, y - down, x + across, y + down), 14, fill)
                if level is not None:
                    self.write(x, y, f"{level:.0f}", BODY, PAPER if level > 3.5 else INK, "mm")


def shade(share: float) -> Colour:
    """From `PALE` at 0 to `DEEP` at 1."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(PALE, DEEP, strict=True))
    return red, green, blue
