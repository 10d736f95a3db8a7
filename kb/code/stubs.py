"""Stubs for the type checker, of a library whose code is not at hand. They say what each API gives, and no more."""

import keyword
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from kb.model.records import Entry
from kb.names.dotted import last_part, library_of, owner_of, parts, prefixes
from kb.names.existence import FindApi
from kb.names.resolver import Resolver

# All classes are in one module, so that a function cannot hide a module of its name. A dot there is written as this.
MODULE, DOT = "kb_classes", "·"
_TYPING = {"Self", "Optional", "Union", "List", "Dict", "Tuple", "Sequence", "Iterable", "Iterator", "AsyncIterator"}
_KEPT = {*_TYPING, "None", "str", "bytes", "int", "float", "bool", "list", "dict", "set", "tuple"}
_HEAD = f"from typing import Any, {', '.join(sorted(_TYPING))}\nimport {MODULE}\ndef __getattr__(name) -> Any: ...\n"
_NAME = re.compile(r"[^\W\d][\w.]*")
_ANNOTATION = re.compile(r"[\w.\[\], |]+")
_BINARY = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor")
_UNARY = ("neg", "pos", "invert", "getitem")
OPERATORS = [f"__{name}__" for name in (*_BINARY, *(f"r{name}" for name in _BINARY), *_UNARY)]
_SPECIAL = [*OPERATORS, *(f"__{name}__" for name in ("enter", "aenter", "call", "iter", "eq", "ne", "lt", "gt"))]


@dataclass(frozen=True, slots=True)
class Declared:
    name: str
    type: str  # "module", "class", "function" or "attribute". The owner's type makes a function a method.
    gives: str = "Any"  # An annotation with qualified names. For a class, its own name if `name` is an alias.
    bases: tuple[str, ...] = ()
    is_async: bool = False


def words_in(texts: Iterable[str]) -> set[str]:
    """The last parts of all the names that some code can reach. Stubs need no others."""
    return {word for text in texts for word in re.findall(r"[^\W\d]\w*", text)} | set(_SPECIAL)


def declared_apis(
    words: Iterable[str], libraries: Collection[str], names: Resolver, find: FindApi
) -> Iterator[Declared]:
    """The stored APIs that end in these words, with the classes that they belong to, give and derive from."""
    rows = (row for word in sorted(words) for row in names.apis_ending_in(word))
    wanted = list(dict.fromkeys(row.name for row in rows if library_of(row.name) in libraries))
    seen = set(wanted)
    for name in wanted:  # The list grows while it is read.
        if not (api := find(name)):
            continue
        if api.type == "class":
            one = Declared(name, "class", api.title, tuple(names.bases(api.id)))
        else:
            kind = {"module": "module", "function": "function", "method": "function"}.get(api.type or "", "attribute")
            returns = dict.fromkeys(_annotation(one.returns, api, find) for one in api.signatures)
            one = Declared(name, kind, " | ".join(returns) or "Any", is_async=bool(api.facts and api.facts.is_async))
        yield one
        more = {owner_of(name), *one.bases, *_NAME.findall(one.gives)} - seen - _KEPT - {"", "Any"}
        wanted += sorted(more)
        seen |= more


def _annotation(written: str | None, api: Entry, find: FindApi) -> str:
    bound = dict(api.facts.type_names if api.facts else ())

    def qualified(match: re.Match[str]) -> str:
        name, first = match[0], library_of(match[0])
        if (short := name.removeprefix("typing.")) in _KEPT:
            return short
        meant = bound.get(first, first) + name.removeprefix(first)
        scopes = (*prefixes(meant), *(prefixes(api.title) if first not in bound else ()))
        found = map(find, (meant, *(f"{scope}.{last_part(meant)}" for scope in scopes)))
        return next((one.title for one in found if one and one.type == "class"), "Any")

    text = re.sub("['\"]", "", written or "")
    return _NAME.sub(qualified, text) if _ANNOTATION.fullmatch(text) and text.count("[") == text.count("]") else "Any"


def stub_files(declared: Iterable[Declared]) -> dict[str, str]:
    """The text of each stub, by its path. An owner that is not declared is a module."""
    apis = {one.name: one for one in declared if all(map(_is_name, parts(one.name)))}
    classes = {name: name if one.gives == "Any" else one.gives for name, one in apis.items() if one.type == "class"}
    members: dict[str, list[str]] = defaultdict(list)
    modules: dict[str, list[str]] = {name: [] for name, one in apis.items() if one.type == "module"}

    def written(annotation: str) -> str:
        return _NAME.sub(lambda name: f"{MODULE}.{_joined(name[0])}" if "." in name[0] else name[0], annotation)

    for name, one in apis.items():
        owner, last, gives = owner_of(name), last_part(name), written(classes.get(name, one.gives))
        if one.type == "module" or (owner in apis and apis[owner].type in ("function", "attribute")) or not owner:
            continue
        lines = members[classes[owner]] if owner in classes else modules.setdefault(owner, [])
        if one.type == "function":
            lines.append(f"{'async ' * one.is_async}def {last}(self=..., /, *args, **kwargs) -> {gives}: ...")
        else:
            lines.append(f"{last} = {gives}" if one.type == "class" else f"{last}: {gives}")
    for name in {prefix for module in modules for prefix in (module, *prefixes(module))}:
        modules.setdefault(name, [])
        if owner_of(name) and (name not in apis or apis[name].type == "module"):
            modules.setdefault(owner_of(name), []).append(f"from . import {last_part(name)} as {last_part(name)}")
    files = {f"{name.replace('.', '/')}/__init__.pyi": _HEAD + "\n".join(lines) for name, lines in modules.items()}
    unknown = (f"\n def {name}(self, *args, **kwargs) -> Any: ..." for name in ("__init__", "__getattr__", *_SPECIAL))
    bodies = ["class Open:" + "".join(unknown)]
    for name in dict.fromkeys(classes.values()):
        bases = ", ".join([*map(_joined, apis[name].bases if name in apis else ()), "Open"])
        bodies.append(f"class {_joined(name)}({bases}):\n " + "\n ".join(dict.fromkeys(["...", *members[name]])))
    return files | {f"{MODULE}.pyi": _HEAD + "\n".join(bodies).replace(f"{MODULE}.", "")}


def _is_name(part: str) -> bool:
    return part.isidentifier() and not keyword.iskeyword(part)


def _joined(name: str) -> str:
    return name.replace(".", DOT)
