"""Writes a review as one HTML page, with no script and nothing to fetch.

Charts are lists and tables that hold their figures as text, so a screen reader has them whole.
"""

from html import escape
from pathlib import Path

from tools.review.layout import Room, Row, Section, sections
from tools.review.results import Energy, Noticed, Review
from tools.text import printable

# It also tells a saved review from a file that must not be written over.
OPENING = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Pattern review">
"""
_PAGE = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<header><h1>{title}</h1>{opening}</header>
{sections}
{footer}</main>
</body>
</html>
"""


def write(review: Review) -> str:
    return OPENING + _PAGE.format(
        title=escape(review.title),
        style=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
        opening=f"<p>{escape(review.opening)}</p>" if review.opening else "",
        sections="\n".join(map(_section, sections(review, Room()))),
        footer=f"<footer>{how_to_answer(review.pattern, '<code>{}</code>')}</footer>\n"
        if review.pattern
        else "",
    )


def how_to_answer(pattern: Noticed, marked: str) -> str:
    """For where there are no buttons. `marked` sets a command off."""
    confirm, reject, reword = (
        marked.format(f"pattern patterns {verb}")
        for verb in (f"confirm {pattern.id}", f"reject {pattern.id}", f"reword {pattern.id} TEXT")
    )
    fits = f"If it fits: {confirm}. " if pattern.state == "suggested" else ""
    return f"{fits}If it doesn't fit: {reject}. To put it your way: {reword}."


def _section(section: Section) -> str:
    items = "".join(f"<li>{_text(item)}</li>" for item in section.items)
    parts = [
        f"<h2>{section.heading}</h2>",
        f"<p>{_text(section.lead)}</p>" if section.lead else "",
        f"<ul>{items}</ul>" if items else "",
        f"<dl>{''.join(map(_row, section.rows))}</dl>" if section.rows else "",
        _heat_map(section.energy) if section.energy else "",
        *(f'<p class="note">{_text(note)}</p>' for note in section.notes),
    ]
    return "\n".join(["<section>", *filter(None, parts), "</section>"])


def _row(row: Row) -> str:
    return f"<dt>{_text(row.label)}</dt>" + "".join(
        f'<dd><span class="bar{" guess" * bar.is_guess}" style="--share:{bar.share:.3f}"></span>'
        f"{bar.text}</dd>"
        for bar in row.bars
    )


def _heat_map(energy: Energy) -> str:
    days = "".join(f'<th scope="col">{day}</th>' for day in energy.days)
    rows = "".join(
        f'<tr><th scope="row">{hour}</th>{"".join(map(_cell, levels))}</tr>'
        for hour, levels in energy.rows
    )
    return (
        '<table aria-label="Energy from 1 to 5, by time of day and weekday"><thead><tr>'
        f'<th scope="col"><span class="unseen">From</span></th>{days}</tr></thead>'
        f"<tbody>{rows}</tbody></table>"
    )


def _cell(level: float | None) -> str:
    if level is None:
        return '<td><span class="unseen">no report</span></td>'
    return f'<td class="level{level:.0f}">{level:.0f}</td>'


def _text(text: str) -> str:
    """Set apart, so that words that run right to left keep to their own place."""
    return f"<bdi>{escape(printable(text))}</bdi>"
