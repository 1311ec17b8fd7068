"""Names the shape of a syntax node. Two nodes with one name are the same habit.

A name keeps what a programmer would repeat on purpose (the error caught, what is done about it,
the base class, the decorator) and drops the rest. It has no word from a string or a comment.
"""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from tools.code.habits import parts

# What names a shape comes early in a node, and nested nodes would make whole texts quadratic.
HEAD_BYTES = 600
_NOISE = re.compile(
    r"\"\"\"[\s\S]*?(?:\"\"\"|$)|\"(?:\\.|[^\"\\])*\"?|(?<![&<])'(?:\\.|[^'\\\n])*'|`[^`]*`?"
    r"|/\*[\s\S]*?(?:\*/|$)|(?://|# ).*"
)
_PATH = r"[$@]?[A-Za-z_]\w*(?:(?:\.|::|->|\\)[$]?[A-Za-z_]\w*)*"
_DEED = re.compile(
    rf"(?:(raise|throw|return|continue|break|next|retry)\b\s*)?(?:(?:new|await|nil,)\s+)*\\?"
    rf"({_PATH})?(!?\s*\(|!)?"
)
_FAILS = re.compile(r"raise|throw|panic|bail|Err|\berr|Fatal|Exception")
_SAID_PLAINLY = frozenset("None null nil nullptr false False true True err undefined".split())
_BLOCKS = ("block", "statement_block", "compound_statement", "then", "statement_list")
_WRAPPERS = frozenset(
    "expression_statement lexical_declaration variable_declaration export_statement "
    "var_declaration type_declaration decorated_definition template_declaration".split()
)
_ROUTINE = frozenset(
    "override overrides inline test_method suppress_warnings allow doc self this std".split()
)


def code_of(node: Node | None, until: Node | None = None) -> str:
    """The start of a node, without strings and comments."""
    if node is None:
        return ""
    length = min(HEAD_BYTES, until.start_byte - node.start_byte) if until else HEAD_BYTES
    return _NOISE.sub("''", (node.text or b"")[:length].decode(errors="ignore")).strip()


def whole(node: Node) -> Node:
    """With the `export`, `const` or decorators that belong to it."""
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    return node


def marks_before(node: Node) -> list[Node]:
    marks: list[Node] = []
    while (before := node.prev_named_sibling) and before.type in ("attribute_item", "decorator"):
        marks.insert(0, node := before)
    return marks


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _tail(path: str, keep: int = 1) -> str:
    names = [name for name in re.findall(r"\w+", path) if name not in _ROUTINE]
    # An owner of one letter is an alias or a local variable, whose name says nothing.
    return " ".join([name for name in names[-keep:-1] if len(name) > 1] + names[-1:])


def _statements(node: Node | None) -> list[Node]:
    if node is None or node.type not in _BLOCKS:
        return [node] if node else []
    inside = [child for child in node.named_children if "comment" not in child.type]
    return inside[0].named_children if inside and inside[0].type == "statement_list" else inside


def _body(node: Node) -> Node | None:
    blocks = (child for child in node.named_children if child.type in _BLOCKS)
    return _field(node, "body", "consequence", "value") or next(blocks, None)


def _deed(statement: Node) -> str:
    """Such as "raise ValueError", "return None" or "logger warning"."""
    code = code_of(statement)
    found = _DEED.match(code)
    verb, path, called = found.groups("") if found else ("", "", "")
    if verb in ("raise", "throw"):
        if path == "Object.assign":
            return f"{verb} error with fields"
        is_new = called or _tail(path)[:1].isupper()
        return f"{verb} {_tail(path)}" if is_new else f"re{verb}"
    if verb:
        return f"{verb} {_tail(path) if called or path in _SAID_PLAINLY else ''}"
    if path in ("pass", "if", "for", "while", "switch"):
        return "ignore" * (path == "pass")
    return "log" if re.match(r"(?i)\W*(self.|this\W+)?_?log", path) else _tail(path) * bool(called)


def handler(node: Node) -> Iterator[str]:
    body = node.child_by_field_name("body") or next(
        (child for child in node.named_children if child.type in _BLOCKS), None
    )
    if node.type == "match_arm":
        if not code_of(node).startswith("Err"):
            return
        body = _body(node)
    caught = re.findall(r"\b([A-Z]\w+|exception)\b(?![.:\\]+\w)", code_of(node, body))[:2]
    deeds = [_deed(statement) for statement in _statements(body)[-3:]] or ["ignore"]
    logs = "log and " * ("log" in deeds[:-1])
    yield f"catch {' or '.join(caught)} then {logs}{deeds[-1] or 'fall back'}"


def guard(node: Node) -> Iterator[str]:
    statements = _statements(_body(node))
    if not 0 < len(statements) <= 2 or _field(node, "alternative"):
        return
    deed, condition = _deed(statements[-1]), code_of(_field(node, "condition"))
    on_error = re.search(r"\berr(or)?\b", condition)
    if not deed or not (on_error or _FAILS.search(deed)):
        return
    if re.match(r"t\.(Fatal|Error)", code_of(statements[-1])):
        deed = "fail the test"
    if on_error:
        yield f"if error {deed}"
    elif re.search(r"(===?|is) *(None|null|nil|nullptr)\b|\.nil\?|\bnull ===?", condition):
        yield f"if missing {deed}"
    elif re.search(r"isinstance|instanceof|typeof|is_a\?", condition):
        yield f"check type or {deed}"
    else:
        yield f"guard clause {deed}"


def scope(node: Node) -> Iterator[str]:
    keyword, *rest = re.findall(_PATH, code_of(node).replace("async ", "", 1))[:6]
    if keyword in ("finally", "ensure"):
        inside = _statements(_body(node)) or node.named_children
        if inside and (deed := _deed(inside[-1])):
            yield f"{keyword} {deed}"
    elif call := re.search(rf"({_PATH})\(", code_of(node, _body(node)).partition(keyword)[2]):
        yield f"{keyword} {_tail(call[1])}"
    elif rest:
        yield f"{keyword} {_tail(rest[0]) if keyword == 'with' else 'block'}"


def loop(node: Node) -> Iterator[str]:
    code = code_of(node)
    waits = re.search(r"(?i)(sleep|delay|backoff|setTimeout)\w*\(|\bsleep ", code)
    tries = re.search(r"\b(try|begin|err|Err|Ok)\b", code)
    if tries and (waits or re.search(r"(?i)retr[yi]|attempt|\btries", code)):
        yield "retry loop" + " with backoff" * bool(waits)
    elif waits:
        yield "poll and sleep"


def _marks(node: Node) -> Iterator[str]:
    """Its decorators, annotations or attributes."""
    own = [c for c in node.named_children if c.type in ("modifiers", "attribute_list", "decorator")]
    for mark in [*marks_before(node), *own]:
        for path, inside in re.findall(rf"[@\[]({_PATH})(\([\w, ]*\))?", code_of(mark)):
            name = _tail(path, 2) + inside * (path in ("derive", "cfg"))
            if "_".join(parts(name)) not in ("", *_ROUTINE):
                yield name


def type_(node: Node) -> Iterator[str]:
    name, body = _field(node, "name"), _body(node)
    if node.type == "impl_item":
        if trait := code_of(_field(node, "trait")):
            yield f"impl {_tail(trait.partition('<')[0])}"
        return
    if name is None or (body is None and node.type != "type_spec"):
        return
    noun = node.type.removeprefix("abstract_").partition("_")[0]
    marks = [f"{noun} marked {mark}" for mark in _marks(node)]
    after = " ".join(
        code_of(child)
        for child in node.named_children
        if body and name.end_byte <= child.start_byte < body.start_byte
        if "param" not in child.type
    )
    plain = re.sub(
        r"(?<=\w)<.*>|\[.*\]|\b(extends|implements|public|private|final|virtual|object)\b",
        " ",
        after,
    )
    yield from marks
    if bases := re.findall(_PATH, plain.replace("metaclass=", "")):
        yield f"{noun} extending {_tail(bases[0])}"
    elif not marks and (words := parts(code_of(name))):
        yield f"{noun} named {words[-1]}"


def function(node: Node) -> Iterator[str]:
    named = _field(node, "name", "declarator")
    if node.type == "variable_declarator":
        value = _field(node, "value")
        if not value or "function" not in value.type:
            return
        node = value
    name = _tail(code_of(named).partition("(")[0])
    words, body = parts(name), _body(node)
    if (
        len(name) < 2
        or name in ("bool", "operator")
        or not words
        or body is None
        or name in ("__init__", "constructor", "initialize", "__construct")
    ):
        return
    marks = [f"function marked {mark}" for mark in _marks(node)]
    yield from marks
    opening = "async " * ("async" in code_of(node, body).split())
    if words[0] == "test":
        yield f"{opening}test function"
    elif not marks:
        yield f"{opening}define {name}"
        statements = _statements(body) if len(words) > 1 else []
        if statements and len((ending := _deed(statements[-1])).split()) > 1:
            yield f"{opening}{words[0]} functions {ending}"


def call(node: Node) -> Iterator[str]:
    arguments = _field(node, "arguments", "block") or node.named_children[-1]
    callee = code_of(node, arguments).removeprefix("new ").rstrip("!")
    if chained := re.fullmatch(r"(expect|assertThat)\(.*\)([.\w]+)", callee, re.DOTALL):
        yield f"{chained[1]} {chained[2]}"
    elif re.fullmatch(_PATH, callee.lstrip("\\")):
        name = _tail(callee, 2)
        last = arguments.named_children[-1].type if arguments.named_children else ""
        takes_block = _field(node, "block") or re.search("function$|function_e|func_l|lambda", last)
        if not re.fullmatch(r"raise|Err|\w*Error|\w*Exception|Errorf|Fatalf?", name):
            yield f"{name} with callback" if takes_block else f"call {name}"


def _is_top_level(node: Node) -> bool:
    parent = whole(node).parent
    return parent is not None and parent.parent is None


def module(node: Node) -> Iterator[str]:
    is_field = node.type == "field_declaration"
    if not is_field and not _is_top_level(node):
        return
    code = code_of(node)
    if is_field and "static" not in code.partition("=")[0].split():
        return
    if node.type == "if_statement":
        if found := re.match(r"if (?:\w+\.)?(__name__|TYPE_CHECKING|sys\.\w+)", code):
            yield "main guard" if found[1] == "__name__" else f"module checks {found[1]}"
    elif found := re.match(rf"([^=]*)= *(?:new |await )?({_PATH})?(\()?", code):
        target = found[1].strip()
        if re.fullmatch(r"__\w+__|module\.exports", target):
            yield f"module declares {_tail(target)}"
        elif found[2] and found[3] and found[2] != "require":
            yield f"module level {_tail(found[2], 2)}"
        elif target.startswith("declare"):
            yield f"module {target}"
    elif not re.match(r"(pub\S* )?mod \w+;", code) and not is_field:
        yield "module has " + " ".join(re.findall(r"\w+", code.partition("\n")[0])[:4])


def markup(node: Node) -> Iterator[str]:
    tag = code_of(_field(node, "name"))
    aids = re.findall(r"\s(aria-\w+|role|alt|htmlFor)=", code_of(node))
    if aids or tag[:1].isupper():
        yield f"render {tag} with {aids[0]}" if aids else f"render {tag}"


ROLES: dict[str, Callable[[Node], Iterator[str]]] = {
    "handler": handler,
    "guard": guard,
    "scope": scope,
    "loop": loop,
    "type": type_,
    "function": function,
    "call": call,
    "module": module,
    "markup": markup,
}
