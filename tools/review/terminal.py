"""Draws a review in characters. It needs no colour, and its charts fit in 50 columns."""

from unicodedata import east_asian_width

from tools.reply import brief
from tools.review.layout import Bar, Room, Row, Section, sections
from tools.review.results import Energy, Review

ROOM = Room(items=10, rows=4, letters=90)
# With a time such as "120h 45m" between them, these come to 48 columns.
BAR_CELLS, LABEL_CELLS = 14, 20
_HEAT = "  ", "░░", "▒▒", "▓▓", "██"


def draw(review: Review) -> str:
    top = "\n".join(filter(None, [review.title, review.opening]))
    return "\n\n".join([top, *map(_section, sections(review, ROOM))])


def _section(section: Section) -> str:
    lines = [section.heading, section.lead]
    lines += [f"• {item}" for item in section.items]
    figures = max((len(row.bars[0].text) for row in section.rows), default=0)
    for row in section.rows:
        lines += _row(row, figures)
    lines += _heat_map(section.energy) if section.energy else []
    return "\n".join(filter(None, lines + section.notes))


def _row(row: Row, figures: int) -> list[str]:
    """A name comes after its bar, or above, so that no width of letter can bend a column."""
    if len(row.bars) > 1:
        return [f"• {row.label}", *(f"  {_bar(bar)}  {bar.text}" for bar in row.bars)]
    is_wide = any(east_asian_width(letter) in "WF" for letter in row.label)
    label = brief(row.label, LABEL_CELLS // 2 if is_wide else LABEL_CELLS)
    return [f"  {_bar(row.bars[0])}  {row.bars[0].text:>{figures}}  {label}"]


def _bar(bar: Bar) -> str:
    cells = max(1, round(bar.share * BAR_CELLS))
    return (("░" if bar.is_guess else "█") * cells).ljust(BAR_CELLS)


def _heat_map(energy: Energy) -> list[str]:
    rows = [("", energy.days)] + [
        (hour, [f"{_HEAT[round(each) - 1]}{each:.0f}" if each else "·" for each in levels])
        for hour, levels in energy.rows
    ]
    return [hour.rjust(5) + "".join(cell.rjust(5) for cell in cells) for hour, cells in rows]
