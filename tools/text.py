"""Makes any incoming text safe to store and to show."""

import re

from memory.errors import PatternError

_ESCAPE_SEQUENCE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|(?:\x1b[\]PX^_]|[\x90\x9d])[^\x07\x1b\x9c]{0,2000}(?:\x07|\x1b\\|\x9c)"  # titles, links
    r"|\x1b[ -/]*[0-~]"
)
_LINE_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# Control characters, halves of surrogate pairs, and the marks that reorder what is shown.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)
# A paste may carry a stray control character; a file that isn't text is full of them.
_BINARY_SHARE = 0.2
# Wider than a ruled line or an indent. Dozens of patterns try each start within a run of blanks
# or marks, which takes seconds once it is thousands long.
LONGEST_RUN = 120
_PADDING = re.compile(rf"\s{{{LONGEST_RUN},}}|([\W_]{{1,4}}?)\1{{{LONGEST_RUN // 4},}}")


class UnusableText(PatternError):
    """Nothing can be made of this text."""


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _without_escapes(text))


def storable(text: str) -> str:
    """Bytes that weren't UTF-8 arrive as lone surrogates, which SQLite refuses."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def clean(text: str, limit: int) -> str:
    """The text without anything that could steer a terminal, or a reason why it's no use."""
    if len(text) > limit:
        raise UnusableText(
            f"That's more than the {limit:,} characters I can take at a time, "
            "so none of it was kept: send it in parts."
        )
    plain = _without_escapes(text)
    noise = len(_UNPRINTABLE.findall(plain)) + plain.count("\ufffd")
    if noise > max(2, len(plain) * _BINARY_SHARE):
        raise UnusableText("That looks like binary data rather than words, so I haven't kept it.")
    return _UNPRINTABLE.sub("", plain)


def unpadded(text: str) -> str:
    """A key that was held down, or the blanks in a paste, cut to a length that says as much."""
    half = LONGEST_RUN // 2
    return _PADDING.sub(lambda run: run[0][:half] + run[0][half:][-half:], text)


def _without_escapes(text: str) -> str:
    return _LINE_BREAK.sub("\n", _ESCAPE_SEQUENCE.sub("", text))
