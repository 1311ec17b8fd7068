"""Turns `config.toml`, as people type and save it, into TOML. Each line keeps its number."""

import errno
import json
import re
import tomllib
from pathlib import Path

from tools.decoding import decode, unfenced

# No list or text in a config is longer, and each further line is parsed from the start again.
LONGEST_VALUE_LINES = 300
# Every setting, calendar and group together come to a tenth of this.
MAX_BYTES = 200_000

_QUOTES = "\"'“”„‘’«»″`"
_SETTING = re.compile(r"(\s*)(\w[\w .-]{0,200}?|\"[^\"]*\")\s*[=:]\s*(.*)")
_COMMENT = r"(?<!\s)(\s+#.*|\s*)"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}][,;]?(\s*#.*|\s*)")
_BARE = re.compile(rf"(?!#)[{_QUOTES}]?(.*?)[{_QUOTES}]?{_COMMENT}")
# Its backslashes are single, so that "C:\new" must not be read as holding a line break.
_WINDOWS_PATH = re.compile(r'"((?:[A-Za-z]:|~|\.{1,2}|\\\\[\w.$-]+)\\(?!\\)[^"]*)"')
_CURLY = re.compile(r"(?<=[\[{,=\s])[“”„‘’]([^\n]{0,500}?)[“”‘’](?=\s*[,\]}#\n])")


def toml_in(path: Path) -> str:
    """Raises `OSError`, also for a file that is far too large."""
    with path.open("rb") as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise OSError(errno.EFBIG, f"it is over {MAX_BYTES // 1000} KB", str(path))
    return as_toml(raw)


def as_toml(raw: bytes) -> str:
    """What is valid stays as it is. So does what has no one meaning, for the parser to name."""
    text = re.sub(r"\r\n?", "\n", decode(raw, "cp1252")).replace("\N{NO-BREAK SPACE}", " ")
    lines, mended = unfenced(text).split("\n"), []
    while lines:
        statement = _first_statement(lines)
        mended.append(statement)
        del lines[: statement.count("\n") + 1]
        # The parser stops here, and looking for the end of each later list is slow.
        if _SETTING.fullmatch(statement) and not _is_valid(statement):
            break
    return "\n".join([*mended, *lines])


def _first_statement(lines: list[str]) -> str:
    line = re.sub(r"^(\s*)(?:;|//)", r"\1#", lines[0])
    if not (setting := _SETTING.fullmatch(line)):
        return line
    indent, key, value = setting.groups()
    if _is_valid(line) and not _WINDOWS_PATH.search(value):
        return line
    start = f"{indent}{key if _is_valid(f'{key} = 0') else _string(key)} = "
    if not value.startswith(("[", "{", '"""', "'''")):
        return start + _single(value)
    for more in range(min(len(lines), LONGEST_VALUE_LINES)):
        whole = "\n".join([value, *lines[1 : more + 1]])
        if value[0] in "[{":
            whole = _WINDOWS_PATH.sub(lambda path: _string(path[1]), whole)
        for reading in (whole, _CURLY.sub(lambda item: _string(item[1]), whole)):
            if _is_valid(start + reading):
                return start + reading
    if bare := re.fullmatch(rf"\[([^\[\]{{}}\"]*)\]{_COMMENT}", value):
        items = (_single(item.strip()) for item in bare[1].split(",") if item.strip())
        return f"{start}[{', '.join(items)}]{bare[2]}"
    return line


def _single(value: str) -> str:
    if _is_valid(f"x = {value}") and not _WINDOWS_PATH.match(value):
        return value
    found = _QUOTED.fullmatch(value) or _BARE.fullmatch(value)
    return _string(found[1]) + found[2] if found else f'"" {value}'


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _is_valid(statement: str) -> bool:
    try:
        tomllib.loads(statement)
    # A number with thousands of digits raises a plain `ValueError`.
    except (ValueError, RecursionError):
        return False
    return True
