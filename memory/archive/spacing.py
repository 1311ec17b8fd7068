"""Sets apart the words that no space sets apart, so that a word index can hold them.

The indexes keep no copy of the text, and remove an entry by working its words out again. A
change to `spaced` therefore needs a migration that rebuilds them.
"""

import re

# Thai, kana, Chinese and Hangul.
UNSPACED = "\u0e01-\u0e30\u3041-\u30fa\u30fc\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff"
# Without the skin tones, so that any thumbs-up finds any other.
EMOJI = "\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001f3fa\U0001f400-\U0001faff"

HYPHENATED = re.compile(r"(?<![A-Za-z])[A-Za-z]+(?:-[A-Za-z]+)+")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_EMOJI = re.compile(f"[{EMOJI}]")


def spaced(text: str) -> str:
    """Each such character as a word, each emoji as its number, and "wi-fi" also as "wifi"."""
    joined = [word.replace("-", "") for word in HYPHENATED.findall(text)]
    text = _EMOJI.sub(lambda emoji: f" u{ord(emoji[0]):x} ", _UNSPACED.sub(r" \g<0> ", text))
    return " ".join([text, *joined])
