"""Parses one file, and gives its best example of each shape."""

import re
import string
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from tools.code import categories, shapes
from tools.code.habits import parts
from tools.code.languages import BY_SUFFIX
from tools.code.sources import Skipped, text_of
from tools.text import printable, storable

# An example is taken in at a glance. A longer one is cut, and used only if there is no other.
IDEAL_LINES, MAX_LINES, MAX_CHARS = 5, 14, 900
MAX_NAME_WORDS = 12
_WORDS = f"{string.ascii_letters}{string.digits}_ ".encode()
_TEST_PATH = re.compile(r"(?:^|[/_.])(?:tests?|specs?)[/_.]|[a-z]Tests?[./]")
_DOC_TAG = re.compile(
    rb"[@:<](?:param|returns?|throws|raises|example|summary)\b|>>> |Args:|# (?:Examples?|Errors)"
)


@dataclass(frozen=True, slots=True)
class Sighting:
    role: str
    name: str
    snippet: str
    place: str
    # Alike for snippets that differ only in their words.
    outline: int
    # Lower is better.
    awkwardness: int
    in_tests: bool


@cache
def _reader(suffix: str) -> tuple[Parser, Query]:
    language = BY_SUFFIX[suffix]
    module, _, function = language.grammar[suffix].partition(".")
    grammar = Language(getattr(import_module(module), function)())
    patterns = [
        f"({kind}) @{role}"
        for role, kinds in language.nodes.items()
        for kind in kinds.split()
        if grammar.id_for_node_kind(kind, True)
    ]
    return Parser(grammar), Query(grammar, " ".join(patterns))


def read(root: Path, path: Path) -> tuple[str, list[Sighting]]:
    """The file's fate, and what it shows."""
    try:
        source = text_of(path).encode()
    except Skipped as why:
        return str(why), []
    parser, query = _reader(path.suffix.lower())
    tree = parser.parse(source).root_node
    if tree.has_error and not BY_SUFFIX[path.suffix.lower()].macros:
        return "didn't parse", []
    file = " ".join(printable(storable(path.relative_to(root).as_posix())).split())
    in_tests = bool(_TEST_PATH.search(file))
    best: dict[tuple[str, str], tuple[int, int, int]] = {}
    for role, nodes in QueryCursor(query).captures(tree).items():
        for node in _worth_naming(role, nodes, source):
            for key, start, end in _shapes_of(role, node, source, in_tests):
                lines = source.count(b"\n", start, end) + 1
                is_long = lines > MAX_LINES or end - start > MAX_CHARS
                option = abs(lines - IDEAL_LINES) + 50 * is_long, start, end
                best[key] = min(option, best.get(key, option))
    found, line, counted = [], 1, 0
    for (role, name), (awkwardness, start, end) in sorted(best.items(), key=lambda b: b[1][1]):
        line, counted = line + source.count(b"\n", counted, start), start
        snippet = _snippet(source, start, end)
        outline = zlib.crc32(snippet.encode().translate(None, _WORDS))
        found.append(
            Sighting(role, name, snippet, f"{file}:{line}", outline, awkwardness, in_tests)
        )
    return "parsed only in part" if tree.has_error else "read", found


def _worth_naming(role: str, nodes: list[Node], source: bytes) -> Iterable[Node]:
    """Quick tests that spare most nodes the slower ones."""
    if role == "module":
        return (
            n for n in nodes if n.type == "field_declaration" or not _indent(source, n.start_byte)
        )
    return _first_of_each(nodes, source) if role == "call" else nodes


def _indent(source: bytes, start: int) -> str:
    lead = source[source.rfind(b"\n", 0, start) + 1 : start]
    return lead[: len(lead) - len(lead.lstrip())].decode()


def _first_of_each(calls: list[Node], source: bytes) -> Iterator[Node]:
    """Most nodes are calls, and most of those repeat, so only the first of each is looked at."""
    seen = set()
    for node in sorted(calls, key=lambda node: node.byte_range):
        arguments = node.child_by_field_name("arguments") or node.named_children[-1]
        callee = source[node.start_byte : arguments.start_byte][-100:]
        if callee not in seen:
            seen.add(callee)
            yield node


def _is_telling(call: str, in_tests: bool) -> bool:
    """`len(x)` is in every file, and is nobody's habit."""
    return (in_tests and ("assert" in call or "callback" in call)) or categories.has_cue(call)


def _shapes_of(
    role: str, node: Node, source: bytes, in_tests: bool
) -> Iterator[tuple[tuple[str, str], int, int]]:
    if node.has_error:
        return
    names = ["_".join(parts(name)[:MAX_NAME_WORDS]) for name in shapes.ROLES[role](node)]
    names = [name for name in names if role != "call" or _is_telling(name, in_tests)]
    if not any(names):
        return
    shown = _in_context(role, node)
    start = min(each.start_byte for each in [shown, *shapes.marks_before(shown)])
    for name in names:
        yield (role, name), start, shown.end_byte
    if role == "function":
        before = shown.prev_named_sibling
        if before and "comment" in before.type:
            start = before.start_byte
        elif b'"""' not in source[start : start + MAX_CHARS]:
            return
        if tag := _DOC_TAG.search(source, start, min(shown.end_byte, start + MAX_CHARS)):
            word = next(iter(parts(tag[0].decode())), "doctest")
            word = {"examples": "example", "return": "returns"}.get(word, word)
            yield ("doc", f"doc_comment_with_{word}"), start, shown.end_byte


def _in_context(role: str, node: Node) -> Node:
    """A handler is shown with its `try`, and a call with the statement that uses its result."""
    parent = node.parent
    if parent and node.type == "match_arm":
        return parent.parent or node
    if parent and (role == "handler" or node.type in ("finally_clause", "ensure")):
        return parent.parent or node if parent.type == "body_statement" else parent
    while (
        role == "call"
        and parent
        and re.search("assign|declarat(or|ion)$|await|return", parent.type)
    ):
        node, parent = parent, parent.parent
    return shapes.whole(node)


def _snippet(source: bytes, start: int, end: int) -> str:
    indent = _indent(source, start)
    text = source[start : min(end, start + MAX_CHARS)].decode(errors="ignore")
    lines = text.split("\n")
    if end - start > MAX_CHARS:
        lines = lines[:-1] or lines
    return "\n".join(line.removeprefix(indent) for line in lines[:MAX_LINES]).rstrip()
