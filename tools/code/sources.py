"""Which files of a folder are the person's own source, and their text."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from tools.code.languages import BY_SUFFIX
from tools.decoding import decode

# Hardly anything written by hand is larger, or has lines this long on average.
MAX_BYTES = 500_000
MINIFIED_LINE = 200
NOT_OWN = frozenset(
    "node_modules bower_components vendor vendors vendored _vendor third_party thirdparty "
    "third-party 3rdparty site-packages dist-packages venv __pycache__ dist target obj pods "
    "generated __generated__".split()
)
_GENERATED_NAME = re.compile(r"[.-]min\.|\.(bundle|pb|g|designer|generated)\.|_pb2|_generated\.")
_GENERATED_MARK = re.compile(
    r"^\W*(?:#|//|/?\*|\"\"\").*(?:@generated|do not (?:edit|modify)|auto-?generated"
    r"|generated (?:by|from|automatically)|automatically generated)",
    re.IGNORECASE | re.MULTILINE,
)

Rules = list[tuple[Path, GitIgnoreSpec]]


class Skipped(Exception):
    """Its message is the file's fate."""


def source_files(root: Path) -> Iterator[Path]:
    """Links are never followed, so nothing outside the folder is read."""
    waiting = [(root, _inherited(root))]
    while waiting:
        folder, rules = waiting.pop()
        rules = [*rules, *_rules(folder, ".gitignore")]
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                path = Path(entry.path)
                if entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    if _is_own(path) and not _is_ignored(path, rules, "/"):
                        waiting.append((path, rules))
                elif (
                    path.suffix.lower() in BY_SUFFIX
                    and entry.is_file(follow_symlinks=False)
                    and not _is_ignored(path, rules)
                ):
                    yield path


def _is_own(folder: Path) -> bool:
    return folder.name.lower() not in NOT_OWN and not os.access(folder / "pyvenv.cfg", os.F_OK)


def _inherited(root: Path) -> Rules:
    """The rules of the repository that the folder is in, unless they ignore the folder itself."""
    rules: Rules = []
    for folder in [root, *root.parents]:
        if folder != root:
            rules = [*_rules(folder, ".gitignore"), *rules]
        if os.access(folder / ".git", os.F_OK):
            rules = [*_rules(folder, ".git/info/exclude"), *rules]
            return [] if folder != root and _is_ignored(root, rules, "/") else rules
    return []


def _rules(folder: Path, name: str) -> Rules:
    try:
        file = folder / name
        lines = decode(file.read_bytes(), "latin-1").splitlines() if file.is_file() else []
    except OSError:
        return []
    patterns = []
    for line in lines:
        # Git passes over a line that it can't read.
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line])
            patterns.append(line)
    return [(folder, GitIgnoreSpec.from_lines(patterns))] if patterns else []


def _is_ignored(path: Path, rules: Rules, ending: str = "") -> bool:
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + ending).include
        if verdict is not None:
            return verdict
    return False


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError:
        raise Skipped("unreadable") from None
    if len(raw) > MAX_BYTES:
        raise Skipped("too large")
    text = re.sub(r"\r\n?", "\n", decode(raw, "cp1252"))
    if "\0" in text:
        raise Skipped("binary")
    is_minified = len(text) > MINIFIED_LINE * (text.count("\n") + 5)
    head = "\n".join(line[:200] for line in text[:3000].splitlines()[:20])
    if is_minified or _GENERATED_NAME.search(path.name.lower()) or _GENERATED_MARK.search(head):
        raise Skipped("generated")
    return text
