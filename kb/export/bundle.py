"""ES modules as one file, so that a browser needs one request, and can repeat it after a failure.

kb's users have no Node.js, so tree-sitter parses the modules. Each keeps a scope of its own. They may use named
imports, exported declarations, and `import text from "./file" with { type: "text" }`. Any other form is refused.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_OPENING = frozenset(b"( [ { , ; : = =>".split())
_CLOSING = frozenset(b") ] } , ; : = =>".split())


@dataclass(frozen=True, slots=True)
class _Module:
    code: str
    exports: str  # Names, with commas between them.


def bundle(main: Path) -> str:
    """The module, after all that it imports, in the order in which a browser would run them."""
    modules: dict[Path, _Module] = {}
    _add(main.resolve(), modules, ())
    *imported, last = modules.values()
    scopes = [
        f"const ${number} = (() => {{\n{module.code}\nreturn {{ {module.exports} }};\n}})();\n"
        for number, module in enumerate(imported)
    ]
    return "".join([*scopes, last.code, f"\nexport {{ {last.exports} }};\n"])


def _add(path: Path, modules: dict[Path, _Module], importers: tuple[Path, ...]) -> None:
    if path in importers:
        raise SyntaxError(f"{path} imports itself, through {importers[-1]}.")
    imports, code = [], []
    exports: list[str] = []
    for statement in _parsed(path).named_children:
        if statement.type == "import_statement":
            imports.append(_import(statement, modules, (*importers, path)))
        elif statement.type == "export_statement":
            exports += _exported(statement, path)
            code.append(_field(statement, "declaration"))
        else:
            code.append(_text(statement))
    modules[path] = _Module("\n".join(imports + code), ", ".join(exports))


def _parsed(path: Path) -> Node:
    """Without its comments and layout, which every visitor would download."""
    parser, source = Parser(_JAVASCRIPT), path.read_bytes()
    root = parser.parse(source).root_node
    if root.has_error:
        raise SyntaxError(f"{path} is not valid JavaScript.")
    parts, end = [b";"], 0
    for token in _tokens(root):
        text = source[token.start_byte : token.end_byte]
        parts += [_gap(parts[-1], source[end : token.start_byte], text), text]
        end = token.end_byte
    return parser.parse(b"".join(parts[1:])).root_node


def _tokens(node: Node) -> Iterator[Node]:
    pending = node.children[::-1]
    while pending:
        if (node := pending.pop()).child_count and node.type not in ("string", "template_string", "regex"):
            pending += node.children[::-1]
        elif node.type != "comment":
            yield node


def _gap(before: bytes, gap: bytes, after: bytes) -> bytes:
    """A line break stays where it could end a statement, and a space where two tokens could run together."""
    if not gap or before in _OPENING or after in _CLOSING:
        return b""
    return b"\n" if b"\n" in gap else b"" if before in _CLOSING or after in _OPENING else b" "


def _import(statement: Node, modules: dict[Path, _Module], importers: tuple[Path, ...]) -> str:
    path = (importers[-1].parent / _field(statement, "source")[1:-1]).resolve()
    match [(part.type, [inner.type for inner in part.named_children]) for part in statement.named_children]:
        case [("import_clause", ["identifier"]), _, ("import_attribute", _)]:
            return f"const {_text(statement.named_children[0])} = {json.dumps(path.read_text('utf-8'))};"
        case [("import_clause", ["named_imports"]), _]:
            if path not in modules:
                _add(path, modules, importers)
            names = []
            for specifier in statement.named_children[0].named_children[0].named_children:
                if _field(specifier, "name") not in modules[path].exports.split(", "):
                    raise SyntaxError(f"{importers[-1]} imports {_text(specifier)}, which {path} does not export.")
                names.append(": ".join(map(_text, specifier.named_children)))
            return f"const {{ {', '.join(names)} }} = ${list(modules).index(path)};"
    raise SyntaxError(f"{importers[-1]}: use a named import in place of `{_text(statement)}`.")


def _exported(statement: Node, path: Path) -> Iterator[str]:
    """An exported `let` is refused, since importers would keep its first value."""
    match statement.children[1:]:
        case [found] if found.type in ("function_declaration", "generator_function_declaration", "class_declaration"):
            yield _field(found, "name")
        case [found] if found.type == "lexical_declaration" and _field(found, "kind") == "const":
            yield from (_field(declarator, "name") for declarator in found.named_children)
        case _:
            raise SyntaxError(f"{path}: export a function, a class or a const in place of `{_text(statement)}`.")


def _field(node: Node, name: str) -> str:
    return _text(node.children_by_field_name(name)[0])


def _text(node: Node) -> str:
    return (node.text or b"").decode()
