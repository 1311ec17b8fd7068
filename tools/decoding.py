"""The text of a file, as any program may have saved it."""

import codecs
import re

from memory.errors import PatternError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Western text in an old code page has an accent here and there. Other scripts have runs.
_RUN_OF_HIGH_BYTES = re.compile(rb"[\xa1-\xff]{4}")
# A file that was converted twice has several returns before each newline. A run is tried only
# from its start, or a long one would take hours.
_LINE_END = re.compile(r"\r(?:(?<!\r\r)\r*+\n)?")


class UnknownEncoding(PatternError):
    """It is in an old code page, and not a Western one."""


def decode(raw: bytes, encoding: str | None = None) -> str:
    """`encoding` is for a file that isn't Unicode. Without it, that is taken to be Western."""
    for mark, name in _MARKS:
        if raw.startswith(mark):
            return raw.decode(name, errors="replace")
    even, odd = raw[0::2].count(0), raw[1::2].count(0)
    if max(even, odd) > len(raw) / 8 > 2 * min(even, odd):
        return raw.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    text = raw.decode("utf-8-sig", errors="replace")
    faults = text.count("\ufffd") - raw.count("\ufffd".encode())
    # One bad byte doesn't make the rest of a UTF-8 file something else.
    if not faults or len(text) - len(text.encode("ascii", "ignore")) > 4 * faults:
        return text
    if encoding is None and _RUN_OF_HIGH_BYTES.search(raw) and b"\0" not in raw:
        raise UnknownEncoding("it isn't UTF-8; save or export it again as UTF-8")
    return raw.decode(encoding or "cp1252", errors="replace")


def with_newlines(text: str) -> str:
    return _LINE_END.sub("\n", text)


def unfenced(text: str) -> str:
    """Without the code fence that came along when it was copied from a page or a chat."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n(?:(?!```).)*)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text
