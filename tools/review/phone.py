"""Divides a review between a picture and the few words beside it.

The painter's font has only plain Latin letters. What it can't write goes in the words instead.
"""

from dataclasses import asdict, replace
from unicodedata import category, normalize

from tools.pictures import Picture
from tools.reply import brief, series
from tools.review.layout import PATTERN, WINS, Room, Section, sections, wins_section
from tools.review.results import Review

# A taller picture is shrunk past reading in a phone's preview.
ROOM = Room(items=4, rows=3, letters=60)
WINS_NAMED = 3
_PLAIN = str.maketrans(
    dict(zip("“”‘’–—ØøŁłĐđı", "\"\"''--OoLlDdi", strict=True)) | {"ß": "ss", "æ": "ae", "Æ": "AE"}
)


def picture(review: Review, *, replaces: str) -> Picture | None:
    """None if it has no chart, and so nothing that words don't do better."""
    charts = [each for each in sections(review, ROOM) if each.heading not in (WINS, PATTERN)]
    if not any(each.rows or each.energy for each in charts):
        return None
    labels = dict.fromkeys(row.label for each in charts for row in each.rows)
    unwritten = [label for label in labels if not _written(label)]
    key = {label: f"[{number}]" for number, label in enumerate(unwritten, 1)}
    titles = [title for title in map(_written, review.done) if title]
    drawn = [wins_section(review, titles, ROOM)] if titles or review.also else []
    # Plans are sentences in the person's words, so they go beside it.
    drawn += [_relabelled(each, key) for each in charts if each.rows or each.energy or each.notes]
    data = {"title": review.title, "sections": [asdict(each) for each in drawn]}
    alt = " ".join(map(_described, charts))
    return Picture("tools.review.picture", data, alt, replaces, _beside(review, key))


def _beside(review: Review, key: dict[str, str]) -> str:
    lines = [review.title, review.opening]
    if review.done:
        # First those that the picture can't show.
        first = sorted(review.done, key=lambda title: bool(_written(title)))[:WINS_NAMED]
        names = [f"“{brief(title, ROOM.letters)}”" for title in first]
        rest = len(review.done) - len(names)
        lines.append(f"Done: {series(names + [f'{rest} more'] * bool(rest))}.")
    if key:
        lines.append(f"In the picture, {series([f'{n} is “{name}”' for name, n in key.items()])}.")
    lines += review.plans[: ROOM.rows]
    if pattern := review.pattern:
        lines += [f"\n{PATTERN}: {pattern.text}", *(f"• {line}" for line in pattern.evidence)]
    return "\n".join(filter(None, lines))


def _relabelled(section: Section, key: dict[str, str]) -> Section:
    rows = [replace(row, label=_written(row.label) or key[row.label]) for row in section.rows]
    return replace(section, items=[], rows=rows, notes=[_written(note) for note in section.notes])


def _written(text: str) -> str:
    """In ASCII, without accents or emoji. Empty if that would lose a letter or a currency."""
    plain = normalize("NFKD", text.translate(_PLAIN))
    if any(not c.isascii() and category(c).startswith(("L", "N", "Sc")) for c in plain):
        return ""
    kept = " ".join(plain.encode("ascii", "ignore").decode().split())
    return kept if any(map(str.isalnum, kept)) else ""


def _described(section: Section) -> str:
    rows = [f"{row.label}: {', '.join(bar.text for bar in row.bars)}." for row in section.rows]
    return " ".join([f"{section.heading}.", *rows, *section.notes])
