"""What only the bodies of a package's functions tell. A build reads none for this, so each is read when asked for."""

import ast
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

from kb.code.bodies import Bodies, Outcome
from kb.ingest.files import SourceFiles
from kb.ingest.python.builtin_types import SCALARS
from kb.ingest.python.conventions import conventions_of
from kb.ingest.python.evaluator import Evaluator, expression
from kb.ingest.python.interpreter import Interpreter
from kb.ingest.python.layout import locate
from kb.ingest.python.parsing import function_tree
from kb.ingest.python.trial import End, Trial
from kb.ingest.python.values import Api, Instance, Reference, Value, is_class, is_function
from kb.names.dotted import depth, last_part, owner_of, parts, prefixes
from kb.names.existence import Answer

_STEPS = 20_000
_NO_ONES_NAME = "no_such_name_anywhere"


class SourceBodies(Bodies):
    def __init__(self, files: Callable[[], SourceFiles]) -> None:
        self._files = files
        self._asked = cache(lambda hook, parameter, name: self._outcome(hook, {parameter: name}))

    @cached_property
    def _given(self) -> SourceFiles:
        return self._files()

    @cached_property
    def _interpreter(self) -> Interpreter:
        given = self._given
        conventions = conventions_of(given.source)
        return Interpreter(locate(given.source, given.files, given.package, conventions), conventions, given.runner, "")

    def roots(self) -> list[Path]:
        places = self._interpreter.modules.locations.items()
        files = ((self._given.folder / at.file.path, depth(name) + at.is_package) for name, at in places if at.file)
        return list(dict.fromkeys(path.parents[steps] for path, steps in files if steps < len(path.parents)))

    def asked_for(self, name: str) -> Outcome:
        hook = self._function(f"{owner_of(name)}.__getattr__")
        if not hook or not (parameters := [one.name for one in hook.parameters if one.name != "/"]):
            return Outcome()
        last = last_part(name)
        own, usual = (self._asked(hook, parameters[-1], one) for one in (last, _NO_ONES_NAME))
        if own.works is usual.works is Answer.YES:
            return Outcome()  # A function that answers every name leaves the answer to whatever it calls.
        return Outcome(own.works) if own.message == (usual.message or "").replace(_NO_ONES_NAME, last) else own

    def given(self, name: str, keyword: str) -> Outcome:
        if not (function := self._function(name)) or not (tree := self.tree(name)):
            return Outcome()
        if not tree.args.kwarg:
            return Outcome(Answer.NO)
        outcome = self._outcome(function, {tree.args.kwarg.arg: {keyword: Instance(function, is_followed=True)}})
        if outcome.works is Answer.NO:  # An abstract method raises with or without it.
            return Outcome() if self._outcome(function, {}).works is Answer.NO else outcome
        is_read = any(isinstance(node, ast.Constant) and node.value == keyword for node in ast.walk(tree))
        return Outcome(Answer.YES, outcome.message) if is_read else Outcome()

    def called(self, name: str, arguments: dict[str, object]) -> Outcome:
        function = self._function(name)
        return self._outcome(function, arguments) if function else Outcome()

    def tree(self, name: str) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
        if (function := self._function(name)) and (tree := function_tree(self._interpreter.modules.source(function))):
            tree.decorator_list = [expression(code.text) for code in function.definitions[0].decorators]
            return tree
        return None

    def literal(self, name: str, code: str) -> str | None:
        if (function := self._function(name)) and function.scope:
            with self._interpreter.limited_to(_STEPS):
                value = self._interpreter.data(Evaluator(function.scope, self._interpreter, 1).value(expression(code)))
                return repr(value) if isinstance(value, SCALARS) and getattr(value, "whole", True) else None
        return None

    def _function(self, name: str) -> Api | None:
        """The function of that name, or a class's constructor, if it has a body."""
        modules = self._interpreter.modules
        module = next((one for one in prefixes(name) if one in modules.locations), name)
        found = modules.resolve(Reference(module, tuple(parts(name)[len(parts(module)) :])))
        if is_class(found):
            found = next(filter(is_function, (modules.find(found, one) for one in ("__init__", "__new__"))), None)
        return found if is_function(found) and found.definitions and found.scope and not found.native else None

    def _outcome(self, function: Api, given: dict[str, Value]) -> Outcome:
        with self._interpreter.limited_to(_STEPS):
            trial = Trial(function, given, self._interpreter)
            if trial.ends == {End.RAISE}:
                return Outcome(Answer.NO, trial.message)
            return Outcome(Answer.NOT_KNOWN if End.RAISE in trial.ends else Answer.YES, trial.message)
        return Outcome()
