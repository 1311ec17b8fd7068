"""Makes the README's picture: a real chat, in tmux, painted from what its screen holds.

Usage: .venv/bin/python scripts/screenshot.py

It needs tmux and the font DejaVu Sans Mono, and takes under two minutes, most of them spent
waiting for the reminder. The screen's text is kept in the PNG, where a test can read it.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

PICTURE = Path(__file__).parent.parent / "docs" / "chat.png"
PATTERN = Path(sys.executable).with_name("pattern")
# Said first and scrolled away, since the first replies also explain zones and sleep.
BEFORE = ["remind me every day at 8pm to feed the cat"]
# Each message, and the words to wait for before the next.
SHOWN = [
    ("remind me in 1 minute to take my meds", r"\[1\] Done"),
    ("done", "Anchor:"),
    ("i can't start on the taxes", "Entropy:"),
    ("1", "Timer running"),
]
COLUMNS, ROWS = 76, 50
PATIENCE_SECONDS = 150

SIZE, LINE, MARGIN = 16, 21, 14
BACKGROUND, PLAIN, DIM = "#1d2026", "#d9dde3", "#8b929c"
COLOURS = ["#5c6370", "#ef7a82", "#98c379", "#e5c07b", "#6cb4f5", "#c990e0", "#5fc3cf", PLAIN]
STYLE = re.compile(r"\x1b\[([\d;]*)m")


class Terminal:
    """A tmux server of its own, and a new person whose clock says that it is morning."""

    def __init__(self, folder):
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/tmux"]
        behind = (datetime.now(UTC).hour - 9 + 12) % 24 - 12
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": folder,
            "LANG": "C.UTF-8",
            "PATTERN_HOME": f"{folder}/home",
            "PATTERN_EMBEDDER": "off",
            "PATTERN_ZONE": f"Etc/GMT{behind:+d}",
            "PATTERN_LOCALE": "en_GB",
        }

    def tmux(self, *args):
        return subprocess.check_output([*self._tmux, *args], env=self.env, text=True)

    def say(self, text, until):
        self.tmux("send-keys", "-l", text + "\r")
        self.wait_for(rf"(?s)> {re.escape(text)}\n.*{until}.*\n>\s")

    def wait_for(self, words):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not re.search(words, screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                sys.exit(f"The chat never showed {words}:\n{screen}")
            time.sleep(0.5)


def capture():
    """The screen's lines, with their colours, from the first message of `SHOWN` on."""
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(folder)
        terminal.tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), str(PATTERN))
        try:
            terminal.wait_for(r"(?m)^>")
            for text in BEFORE:
                terminal.say(text, "Flux:")
            for text, until in SHOWN:
                terminal.say(text, until)
            terminal.wait_for(r"\d:\d\d left")
            lines = terminal.tmux("capture-pane", "-p", "-e").rstrip().splitlines()
        finally:
            terminal.tmux("kill-server")
            subprocess.run([PATTERN, "stop"], env=terminal.env, check=True)
    while not STYLE.sub("", lines[-1]).strip():
        lines.pop()
    return lines[next(at for at, line in enumerate(lines) if SHOWN[0][0] in line) :]


def paint(lines):
    plain, bold = (ImageFont.truetype(f"DejaVuSansMono{face}.ttf", SIZE) for face in ("", "-Bold"))
    cell = plain.getlength("m")
    size = (round(COLUMNS * cell) + 2 * MARGIN, len(lines) * LINE + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    draw = ImageDraw.Draw(image)
    colour, weight = PLAIN, 0
    for row, line in enumerate(lines):
        column = 0
        for place, part in enumerate(STYLE.split(line)):
            if place % 2 == 0:
                at = (MARGIN + column * cell, MARGIN + row * LINE)
                draw.text(at, part, DIM if weight == 2 else colour, bold if weight == 1 else plain)
                column += len(part)
                continue
            for code in map(int, (part or "0").split(";")):
                weight = code % 22 if code in (0, 1, 2, 22) else weight
                if code in (0, 39):
                    colour = PLAIN
                elif 30 <= code <= 37:
                    colour = COLOURS[code - 30]
    return image.quantize(method=Image.Quantize.MAXCOVERAGE)


if __name__ == "__main__":
    screen = capture()
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("Description", STYLE.sub("", "\n".join(screen)))
    paint(screen).save(PICTURE, optimize=True, pnginfo=notes)
