"""What a directive of Sphinx's declares, under the name and at the anchor that Sphinx gives it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from kb.code.signatures import parse_signature, signature_name, split_outside_brackets
from kb.ingest.markup.doctree import Directive
from kb.ingest.markup.rst_inline import option_name, term_name
from kb.model.apis import Facts, MethodKind, Origin, Param, Signature
from kb.model.record import Record, replace
from kb.names.dotted import depth, owner_of, qualified
from kb.names.languages import PYTHON
from kb.yamlfile import shipped

_PYTHON = {"decorator": "function", "class": "class", "exception": "class", "property": "property"}
_PYTHON |= {"attribute": "attribute", "data": "attribute", "type": "attribute"}
_CALLABLE = re.compile(r"(?:class|static|abstract|coroutine|awaitable|async|decorator)?(function|method)")
_C = {name: f"c-{name}" for name in ("function", "macro", "member", "type", "struct", "union", "enum", "enumerator")}
_C |= {"var": "c-member"}
_NAMED = {"envvar": "envvar", "confval": "setting"}
_SIGNATURE = re.compile(
    r"(?:(?:class|def|async|property|static) +)*@?[A-Za-z_][\w.]*(?:\[.*\](?=\(|$))?\s*([(（].*|[:=].*)?", re.ASCII
)
# In `void (*name)(int)`, before a function's brackets, or last.
_C_NAME = re.compile(r"\( *\* *([\w.]+) *\) *\(|\b([A-Za-z_][\w.]*) *(?:\((?! *\*)|(?:\[.*\] *)?(?:=.*|: *\d+|;)?$)")
_OPTION = re.compile(r"(?:/|--|-|\+)?[^\s=\[]+")


class Namespace(Record, frozen=True):
    """What the directives before and around one have set."""

    module: str | None = None
    owner: str | None = None  # The class, without its module.
    c_owner: str | None = None
    program: str | None = None

    @property
    def python(self) -> str | None:
        return ".".join(filter(None, (self.module, self.owner))) or None


class Declaration(Record, frozen=True):
    name: str
    type: str
    line: int
    signatures: tuple[Signature, ...] = ()
    anchor: str | None = None
    aliases: tuple[str, ...] = ()
    inside: Namespace | None = None  # For the directives in its content.
    prose: str = ""  # What its author wrote under the signature, with no blank line between.
    language: str | None = None
    facts: Facts | None = None


def declarations(node: Directive, scope: Namespace) -> list[Declaration]:
    """Return a declaration for each name. A name that stands twice has two signatures."""
    domain, _, name = node["name"].removeprefix("std:").rpartition(":")
    lines, line = _logical_lines(node["argument"]), node.line or 1
    if domain == "c" and name in _C:
        found = [declared for text in lines for declared in _c_object(text, name, line, scope)]
    elif domain not in ("", "py") or not lines:
        return []
    elif name in ("option", "cmdoption") or name.removesuffix("-option") in shipped("markup")["command_directives"]:
        return _option(lines, line, scope.program)
    elif name == "term":  # A glossary's. What follows " : " only groups it in the index.
        terms = [term for text in lines if re.search(r"\w", term := text.partition(" : ")[0].replace("`", ""))]
        names = list(dict.fromkeys(name for term in terms for name in (f"glossary.{term}", term_name(term))))
        return [Declaration(names[0], "term", line, (), _id(f"term-{terms[0]}"), tuple(names[1:]))] if terms else []
    elif name in _NAMED:
        names = list(takewhile(re.compile(r"\w\S*").fullmatch, lines))
        found = [Declaration(text, _NAMED[name], line, (), _id(f"{name}-{text}")) for text in names]
    elif kind := _PYTHON.get(name) or ((match := _CALLABLE.fullmatch(name)) and match[1]):
        scope = replace(scope, module=node["options"].get("module", scope.module) or None)
        facts = _python_facts({name, *node["options"]})
        found = [replace(one, language=PYTHON, facts=facts) for one in _python_objects(lines, kind, line, scope)]
    else:
        return []
    by_name: dict[str, Declaration] = {}
    for declared in found:
        first = by_name.setdefault(declared.name, replace(declared, signatures=()))
        by_name[declared.name] = replace(first, signatures=first.signatures + declared.signatures)
    return list(by_name.values())


def _python_facts(words: set[str]) -> Facts | None:
    """What a directive's name and options say. Authors often leave them out, so their absence says nothing."""
    is_async = any(word.startswith(("async", "coroutine", "awaitable")) for word in words)
    method_kind = next((kind for kind in MethodKind if f"{kind}method" in words), None)
    return Facts(is_async or None, method_kind) if is_async or method_kind else None


def _python_objects(lines: list[str], kind: str, line: int, scope: Namespace) -> list[Declaration]:
    def is_signature(text: str) -> bool:
        """Below the first, "Note: ..." and a lone word are prose, unless the first is of that form too."""
        match, first = _SIGNATURE.fullmatch(text), _SIGNATURE.fullmatch(lines[0])
        return bool(match and first and (match[1] or "")[:1] in ("(", (first[1] or "")[:1]))

    own = list(takewhile(is_signature, lines))
    found = []
    for text in own:
        written = signature_name(text)
        is_nested = scope.owner and not written.startswith(f"{scope.owner}.")
        inner = f"{scope.owner}.{written}" if is_nested else written
        exact = f"{scope.module}.{inner}" if scope.module else inner
        # In the module datetime, `datetime.now` is a method of its class. Elsewhere authors repeat the module's name.
        is_member = kind in ("method", "attribute", "property") and depth(written) == 1
        name = exact if is_member or not depth(written) else qualified(written, scope.python)
        signature = parse_signature(name + text.partition(written)[2], Origin.REFERENCE)
        inside = replace(scope, owner=name.removeprefix(f"{scope.module}.") if kind == "class" else owner_of(inner))
        signatures = (signature,) if signature.text != name else ()
        found.append(Declaration(name, kind, line, signatures, _id(exact), (), inside, " ".join(lines[len(own) :])))
    return found


def _c_object(text: str, kind: str, line: int, scope: Namespace) -> Iterator[Declaration]:
    if not (match := _C_NAME.search(text)):
        return
    written = match[1] or match[2]
    name = f"{scope.c_owner}.{written}" if scope.c_owner and not written.startswith(f"{scope.c_owner}.") else written
    params = []
    end = text.rfind(")")
    parts = split_outside_brackets(text[match.end() : end]) if match[0].endswith("(") else []
    for part in parts:
        if (param := _C_NAME.search(part)) and (kind == "macro" or param.start()):  # Else it has only a type.
            own = param[1] or param[2]
            params.append(Param(own, "".join(part.rsplit(own, 1)).strip() or None))
    pieces = (text[: match.end()], *parts, text[end:]) if params and end >= match.end() else ()
    signatures = (Signature(text, Origin.REFERENCE, tuple(params), None, pieces),) if text != written else ()
    yield Declaration(name, _C[kind], line, signatures, f"c.{name}", inside=replace(scope, c_owner=name), language="c")


def _option(lines: list[str], line: int, program: str | None) -> list[Declaration]:
    """`-o FILE, --output FILE` is one entry, under its longest name and at the anchor of its first."""
    forms = [form.strip() for text in lines for form in text.split(", ")]
    flags = [match[0] for form in forms if (match := _OPTION.match(form))]
    if not flags:
        return []
    name, *aliases = dict.fromkeys(option_name(program, flag) for flag in sorted(flags, key=len, reverse=True))
    parts = ("cmdoption", program, None if flags[0].startswith(("-", "/")) else "arg", flags[0])
    signatures = tuple(Signature(f"{program or ''} {text}".strip(), Origin.REFERENCE) for text in lines)
    return [Declaration(name, "option", line, signatures, _id("-".join(filter(None, parts))), tuple(aliases))]


def _id(text: str) -> str:
    """Make an anchor as sphinx.util.nodes.make_id does."""
    return re.sub(r"^[-0-9._]+|-+$", "", re.sub(r"[^a-zA-Z0-9._]+", "-", text))


def _logical_lines(argument: str) -> list[str]:
    lines: list[str] = []
    for line in argument.replace("\\\n", " ").replace("\\", "").split("\n"):
        if lines and lines[-1].count("(") > lines[-1].count(")"):
            lines[-1] += " " + line.strip()
        elif line.strip():
            lines.append(line.strip())
    return [" ".join(line.split()) for line in lines]
