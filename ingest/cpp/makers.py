"""Follows each registered maker's Make(), through its base classes in any file, to the operator that it defines."""

import re
import textwrap
from collections import ChainMap, defaultdict
from collections.abc import Mapping

from kb.errors import Unreadable
from kb.ingest.cpp.declarations import Class, Declarations, Expression, Statement
from kb.ingest.readers.operators.arguments import in_python, optional
from kb.ingest.readers.operators.drafts import operator_draft
from kb.ingest.readers.operators.model import Argument, Operator, Output
from kb.model.records import Problem, Reading

_BASE = "OpProtoAndCheckerMaker"
_MOST_STEPS = 20_000
_TYPES = {"string": "str", "double": "float", "int32_t": "int", "int64_t": "int", "size_t": "int"}
_BOUNDS = {"GreaterThan": "greater than", "LargerThan": "greater than", "LessThan": "less than"}
_BOUNDS |= {"EqualGreaterThan": "at least", "EqualLargerThan": "at least", "EqualLessThan": "at most"}
_CASTS = frozenset({"static_cast", "string", "vector", "c_str", "float", "double", "int", "int64_t"})
# A description opens with what the declaration says anyway, as in "(int, default 1) The number of ...".
_RESTATED = re.compile(r"\((?:[\w:]+|[\w:]*vector<[\w:]+>)(?:[,;]? ?(?:optional|default\b[^()]*))*\)[,.:]? *", re.I)
_TITLE = re.compile(r"[\w -]{1,60} op(erator)?[.:]?", re.I)

_Scope = Mapping[str, Expression]


def operator_readings(files: Mapping[str, Declarations], prefix: str | None) -> dict[str, Reading]:
    """The reading of each file, by path. An operator stands in the file that registers it."""
    classes: dict[str, list[Class]] = defaultdict(list)
    for declared in files.values():
        for name, found in declared.classes.items():
            classes[name].append(found)
    constants = {name: value for declared in files.values() for name, value in declared.constants.items()}
    drafts, problems, used = defaultdict(list), defaultdict(list), set[str]()
    for path, declared in files.items():
        for registration in declared.registrations:
            lineages = (_lineage(name, declared, classes) for name in registration.classes)
            if lineage := next((found for found in lineages if _BASE in found), None):
                used.update(lineage)
                maker = _Maker(lineage, ChainMap(declared.constants, constants))
                name = ".".join(filter(None, [(prefix or "").strip(". "), registration.name]))
                line = declared.classes[own].line if (own := next(iter(lineage))) in declared.classes else None
                try:
                    drafts[path].append(operator_draft(name, [maker.operator(name, line or registration.line)], path))
                except (Unreadable, RecursionError) as error:
                    cause = error if isinstance(error, Unreadable) else "is nested too deeply to read. Flatten it."
                    problems[path].append(Problem(path, registration.line, f'operator "{registration.name}" {cause}'))
            elif lost := [name for name in registration.classes[1:2] if name.endswith("Maker") and "Grad" not in name]:
                message = f'operator "{registration.name}" was skipped: {lost[0]} or its base is not in this source.'
                problems[path].append(Problem(path, registration.line, message))
    used.update(base for found in classes.values() for part in found for base in part.bases)
    for path, declared in files.items():
        for name, found in declared.classes.items():
            if _BASE in found.bases and name not in used:
                message = f"{name} was skipped, since no REGISTER_OPERATOR that kb can read names it."
                problems[path].append(Problem(path, found.line, message))
    return {path: Reading(tuple(drafts[path]), (), (*own.problems, *problems[path])) for path, own in files.items()}


def _lineage(name: str, home: Declarations, classes: Mapping[str, list[Class]]) -> dict[str, list[Class]]:
    """A class and its ancestors, each with its parts: a header may declare what another file defines."""
    found: dict[str, list[Class]] = {}
    names = [name]
    for each in names:
        own = home.classes.get(each)
        found[each] = [own] if own and own.bases else [*filter(None, [own]), *classes.get(each, ())]
        names += dict.fromkeys(base for part in found[each] for base in part.bases if base not in names)
    return found


class _Maker:
    def __init__(self, lineage: dict[str, list[Class]], constants: _Scope) -> None:
        self._lineage, self._constants = lineage, constants
        self._inputs: list[Argument] = []
        self._attributes: list[Argument] = []
        self._outputs: list[Output] = []
        self._comment = ""
        self._steps = 0
        self._running: set[int] = set()

    def operator(self, name: str, line: int) -> Operator:
        for method in (*reversed(self._lineage), "Make"):  # Before Make() there were constructors.
            self._call(method, "")
        arguments = (*self._inputs, *self._attributes)
        return Operator(name, line, arguments, tuple(self._outputs), description=self._comment, is_markdown=True)

    def _call(self, method: str, code: str) -> str:
        """Runs the most derived method of that name, or that of the class which `code` names, and gives its text."""
        names = list(self._lineage)
        start = next((n for n, name in enumerate(names) if re.search(rf"\b{name}::{method}\(", code)), 0)
        bodies = (part.methods[method] for n in names[start:] for part in self._lineage[n] if method in part.methods)
        body: list[Statement] = next(bodies, [])
        if id(body) in self._running:
            return ""
        self._running.add(id(body))
        scope: dict[str, Expression] = {}
        for statement in body:
            if statement.name:
                is_text = (text := self._text(statement.expression, scope)) is not None
                scope[statement.name] = Expression("text", text or "") if is_text else statement.expression
            else:
                self._run(statement.expression, scope)
        self._running.remove(id(body))
        return scope["return"].value if "return" in scope else ""

    def _run(self, call: Expression, scope: _Scope) -> None:
        options: dict[str, tuple[Expression, ...]] = {}
        while call.owner and call.owner.kind == "call":
            options[call.value], call = call.parts, call.owner
        if call.value not in ("AddInput", "AddOutput", "AddAttr", "AddComment") or not call.parts:
            self._text(call, scope)
            return
        name, *rest = (self._text(part, scope) for part in call.parts)
        if call.value == "AddComment":
            self._comment = _without_title(name or "")
            return
        name, said = (
            name or call.parts[0].value or call.parts[0].code,
            " ".join("".join(filter(None, rest[:1])).split()),
        )
        said = said[restated.end() :] if (restated := _RESTATED.match(said)) else said
        kind = _python_type(call.template) or ("list[Tensor]" if "AsDuplicable" in options else "Tensor")
        is_optional = "AsDispensable" in options
        kind = optional(kind) if is_optional else kind
        if call.value == "AddInput":
            self._inputs.append(Argument(name, kind, "None" if is_optional else None, said))
        elif call.value == "AddAttr":
            values = {option: self._python(parts[0], kind, scope) for option, parts in options.items() if parts}
            limits = [f"{_BOUNDS[option]} {value}" for option, value in reversed(values.items()) if option in _BOUNDS]
            limits += [f"one of {values['InEnum'].strip('[]')}"] if "InEnum" in values else []
            default, allowed = values.get("SetDefault"), ", ".join(limits)
            self._attributes.append(Argument(name, kind, default, said, keyword_only=True, allowed=allowed))
        elif "AsIntermediate" not in options:  # Such a one is kept for the backward pass, and not returned.
            self._outputs.append(Output(kind, name, said))

    def _text(self, node: Expression, scope: _Scope, depth: int = 0) -> str | None:
        """None for what is no text, or is one that only running the code would give."""
        self._steps += 1
        if node.kind in ("text", "other") or self._steps > _MOST_STEPS or depth > 50:
            return node.value[:100_000] if node.kind == "text" else None
        if node.kind == "name":
            value = scope.get(node.value) or self._constants.get(node.value)
            return self._text(value, scope, depth + 1) if value else None
        parts = [self._text(part, scope, depth + 1) for part in (*filter(None, [node.owner]), *node.parts)]
        if node.kind == "sum":
            return "".join("…" if part is None else part for part in parts) if any(parts) else None
        if node.value == "Sprintf" and parts and parts[0]:
            values = iter(parts[1:])
            return re.sub("%[sd%]", lambda mark: "%" if mark[0] == "%%" else _or_dots(next(values, None)), parts[0])
        if node.kind == "call" and node.value in _CASTS:
            return next(iter(parts), "" if node.value == "string" else None)
        return (self._call(node.value, node.code) or None) if node.kind == "call" and not node.parts else None

    def _python(self, node: Expression, kind: str, scope: _Scope) -> str:
        if (text := self._text(node, scope)) is not None:
            return repr(text) if "'" in text or '"' in text or "\\" in repr(text) else f'"{text}"'
        if node.kind == "name" and (value := scope.get(node.value) or self._constants.get(node.value)):
            node = value
        if node.kind == "call" and node.value in _CASTS and len(node.parts) <= 1:
            return self._python(node.parts[0] if node.parts else Expression("list"), kind, scope)
        if node.kind == "list" and (node.parts or kind.startswith("list")):
            return f"[{', '.join(self._python(part, '', scope) for part in node.parts)}]"
        return {"str": '""', "bool": "False"}.get(kind, "0") if node.kind == "list" else in_python(node.code, kind)


def _without_title(comment: str) -> str:
    """A first line such as "Pad Operator." would be the summary. It stays where no sentence follows it."""
    first, _, others = comment.partition("\n")
    comment = f"{first.strip()}\n{textwrap.dedent(others)}".strip()
    title, _, rest = comment.partition("\n")
    rest = textwrap.dedent(rest).strip()
    is_sentence = rest[:1].isalpha() and not rest.partition("\n\n")[0].rstrip().endswith(":")
    return rest if is_sentence and _TITLE.fullmatch(title.strip()) else comment


def _or_dots(text: str | None) -> str:
    return "…" if text is None else text


def _python_type(declared: str) -> str:
    plain = re.sub(r"\b\w++::|::|const |[ *&]", "", declared)
    return (
        re.sub(r"\w+", lambda name: _TYPES.get(name[0], name[0]), plain).replace("vector<", "list[").replace(">", "]")
    )
