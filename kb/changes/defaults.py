"""Whether a call that omits a parameter does something else, now that its default is written otherwise."""

import ast
import re
from collections.abc import Iterator

from kb.code.bodies import Bodies
from kb.code.parsing import literal
from kb.names.existence import Answer

_NO_LITERAL = object()
_SENTINEL = re.compile(
    r"\.\.\.|object\(\)|\w*(?:unset|undefined|missing|sentinel|omit|empty|no_?(?:default|arg|value)|not_?(?:set|given))\w*"
    r"|_*(?:use_\w*)?default",
    re.IGNORECASE,
)


class Default:
    """A parameter's default in one version, with what the function's body makes of it."""

    def __init__(self, code: str, param: str, function: str, bodies: Bodies) -> None:
        self._param, self._tree = param, bodies.tree(function)
        self.name = _last_name(code)
        tests = list(self._tests())
        self.is_sentinel = bool(tests or _SENTINEL.fullmatch(self.name))
        meant = next((ast.unparse(value) for value in tests if value), code)
        self.value = literal(bodies.literal(function, meant) or meant, _NO_LITERAL)
        if self.value is ... or (self.is_sentinel and meant == code and code != "None"):
            self.value = _NO_LITERAL
        self.meant = _last_name(meant)

    def _tests(self) -> Iterator[ast.expr | None]:
        """For each test such as `if size is None`, the value that the body then puts in the parameter's place."""
        for node in ast.walk(self._tree) if self._tree else ():
            if not isinstance(node, ast.If | ast.IfExp):
                continue
            match node.test:
                case ast.Compare(ast.Name(self._param), [ast.Is() | ast.IsNot() as test], [other]):
                    if _last_name(ast.unparse(other)) != self.name:
                        continue
                    taken, left = (node.body, node.orelse) if isinstance(test, ast.Is) else (node.orelse, node.body)
                    match taken, left:
                        case ([*_, ast.Assign([ast.Name(self._param)], value)], _) | (value, ast.Name(self._param)):
                            yield value if isinstance(value, ast.expr) else None
                        case _:
                            yield None

    @property
    def only_truth_counts(self) -> bool:
        nodes = list(ast.walk(self._tree)) if self._tree else []
        tested: set[ast.AST] = set()
        for node in nodes:  # Each comes before its parts.
            match node:
                case ast.If(part) | ast.IfExp(part) | ast.While(part) | ast.Assert(part):
                    tested.add(part)
                case ast.UnaryOp(ast.Not(), part) | ast.Call(ast.Name("bool"), [part]):
                    tested.add(part)
                case ast.BoolOp(_, parts) if node in tested:
                    tested.update(parts)
        uses = {node for node in nodes if isinstance(node, ast.Name) and node.id == self._param}
        return bool(uses) and uses <= tested


def differs(old: Default, new: Default) -> Answer:
    if old.value is _NO_LITERAL or new.value is _NO_LITERAL:
        # A new sentinel is there to tell whether the argument was given, and not to change what happens.
        only_marks = new.is_sentinel and new.meant == new.name
        return Answer.NO if only_marks or old.meant == new.meant else Answer.NOT_KNOWN
    if old.value == new.value:
        return Answer.NO
    if new.only_truth_counts:
        return Answer.NO if bool(old.value) == bool(new.value) else Answer.YES
    # None often leaves the choice to the function, and what it chooses may be the old value.
    for one, other in ((old, new), (new, old)):
        if one.value is None and (one.is_sentinel or other.value is True or not other.value):
            return Answer.NOT_KNOWN
    return Answer.YES


def is_same_code(old: str, new: str) -> bool:
    return _last_name(old) == _last_name(new) or "..." in (old, new)  # A stub may leave a default out.


def _last_name(code: str) -> str:
    """The same for `lib.no_default` and `no_default`, and for code in another layout."""
    return re.sub(r"\s|(?<![\w'\"])[A-Za-z_]\w*\.(?=[A-Za-z_])", "", code) if code[-1] not in "'\"" else code
