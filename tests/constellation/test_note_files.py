"""Reading files of notes, as people save them."""

import pytest

from constellation import note_files
from tools.builtin.documents import PASSAGE_CHARS

NOTE = """---
date: 2026-03-04
tags: [flat, "money matters"]
---
# Lease

The café’s landlord says that it ends on 30 June.

## Deposit
To get back:

- £900
- the second key

```sh
# not a heading

echo done
```
## Ring Ines
"""


def read(tmp_path, content, name="lease.md", encoding=None):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return note_files.read_file(path, encoding)


def test_markdown_is_split_under_its_headings(tmp_path):
    document = read(tmp_path, NOTE)
    assert (str(document.at.date()), document.tags) == ("2026-03-04", ["flat", "money matters"])
    assert [(passage.title, passage.text[:16]) for passage in document.passages] == [
        ("Lease", "The café’s landl"),
        ("Lease › Deposit", "To get back:\n\n- "),
        ("Lease", "Ring Ines"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n"])
def test_encodings_and_line_endings_change_nothing(tmp_path, encoding, ending):
    assert read(tmp_path, NOTE.replace("\n", ending).encode(encoding)) == read(tmp_path, NOTE)


def test_another_script_in_an_old_encoding_is_not_guessed_at(tmp_path):
    raw = "паспорт в ящике".encode("cp1251")
    with pytest.raises(note_files.Unreadable, match="--encoding"):
        read(tmp_path, raw)
    assert read(tmp_path, raw, encoding="cp1251").passages[0].text == "паспорт в ящике"


@pytest.mark.parametrize("text", ["A whole sentence. " * 300, "字" * 3000, "- an item\n" * 400])
def test_a_long_file_is_cut_with_nothing_lost(tmp_path, text):
    pieces = [passage.text for passage in read(tmp_path, text).passages]
    assert max(map(len, pieces)) <= PASSAGE_CHARS
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece.endswith((".", "字", "item")) for piece in pieces)


def test_a_journal_page_dates_from_its_name(tmp_path):
    assert str(read(tmp_path, "slept badly", "2025_11_30.txt").at.date()) == "2025-11-30"


@pytest.mark.parametrize(
    ("raw", "reason"),
    [(bytes(range(32)) * 9, "binary"), (b"{\\rtf1 hi}", "formatted"), (b"a" * 2_000_001, "2 MB")],
    ids=["binary", "rtf", "huge"],
)
def test_what_is_not_a_note_is_named(tmp_path, raw, reason):
    with pytest.raises(note_files.Unreadable, match=reason):
        read(tmp_path, raw)
