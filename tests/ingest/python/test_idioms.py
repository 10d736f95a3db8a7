import pytest


def test_a_docstring_attached_to_a_binarys_function_gives_its_signature(harvested):
    found = harvested(
        {
            "__init__.py": "from p._C import relu, tanh\nfrom . import _docs",
            "_docs.py": '''
                import p
                from p._C import add_docstr

                add_docstr(p.relu, """
                    relu(x, *,
                         inplace=False) -> Tensor

                    Clips below zero.
                """)
            ''',
        }
    )
    relu = found["p.relu"]
    assert (relu.native, relu.type, relu.text.path, relu.text.line) == (True, "function", "_docs.py", 4)
    assert found.params("p.relu") == ["x", "inplace"]
    assert relu.text.markdown == "Clips below zero.\n"
    assert (found["p.tanh"].native, found["p.tanh"].text) == (True, None)


def test_docstrings_are_put_together_from_constants(harvested):
    found = harvested(
        {
            "__init__.py": """
                from ._notes import shared, unit
                def a(): "Adds {what} up."
                a.__doc__ = a.__doc__.format(**shared)
                def b(): ...
                b.__doc__ = f"Counts {unit}" + "s, %s." % "slowly"
                class C:
                    __doc__ = "Holds " + shared["what"] + unknowable() + "."
                def d(): "Keeps {0.__class__} and {missing:999999999}."
                d.__doc__ = d.__doc__.format("x")
            """,
            "_notes.py": r"""
                import re
                def table(text):
                    rows = [row.strip() for row in re.compile(r"\n").split(text) if len(row) > 0]
                    return {row.split(" ")[0]: row for row in rows}
                shared = table("\nwhat you like\n")
                unit = "byte"
            """,
        }
    )
    assert [found.summary(name) for name in ("p.a", "p.b", "p.C", "p.d")] == [
        "Adds what you like up.",
        "Counts bytes, slowly.",
        "Holds what you like.",
        "Keeps {0.__class__} and {missing}.",
    ]


def test_a_source_names_its_own_docstring_function(harvested):
    files = {"__init__.py": "from ._C import f, explain\nexplain(f, 'Explained.')"}
    assert harvested(files)["p.f"].text is None
    assert harvested(files, docstring_functions=("explain",)).summary("p.f") == "Explained."


def test_docstrings_reach_members_through_a_helper_or_by_name(harvested):
    found = harvested(
        {
            "__init__.py": """
                from ._C import Base as _Base, Array, add_docstr, add_newdoc
                class Tensor(_Base): ...
                def _all(name, text):
                    add_docstr(getattr(_Base, name), text)
                _all("abs", "abs() -> Tensor\\n\\nDrops the sign.")
                add_newdoc("p", "Array", ("size", "How many."))
            """
        }
    )
    assert (found["p.Tensor.abs"].type, found.summary("p.Tensor.abs")) == ("method", "Drops the sign.")
    assert found.summary("p.Array.size") == "How many."


def test_functions_patched_onto_a_class_are_its_methods(harvested):
    found = harvested(
        {
            "__init__.py": "from ._math import absolute\nfrom ._C import Tensor\nfrom ._patch import run\nrun()",
            "_math.py": "def absolute(x): 'Drops the sign.'\nmethods = ['absolute']",
            "_patch.py": """
                from p import _math
                from p._C import Tensor
                def _numpy(tensor, copy=False): "As an array."
                def _item(tensor): ...
                Tensor.item = _item
                def register(name):
                    def apply(function):
                        setattr(Tensor, name, function)
                        return function
                    return apply
                @register("item")
                def item_op(x): "The one value."
                def run():
                    Tensor.numpy = _numpy
                    for name in _math.methods:
                        if hasattr(Tensor, name):
                            continue
                        setattr(Tensor, name, getattr(_math, name))
            """,
        }
    )
    assert found["p.Tensor.absolute"].name == "p.absolute"
    assert found.params("p.Tensor.numpy") == ["copy"]
    assert found.summary("p.Tensor.item") == "The one value."


def test_factories_and_loops_over_globals(harvested):
    found = harvested(
        {
            "__init__.py": """
                import functools
                def _make(name):
                    def made(x, out=None): ...
                    made.__doc__ = f"Does {name[:-1]} in place."
                    return made
                def _logged(function):
                    @functools.wraps(function)
                    def wrapper(*args, **kwargs): "Only the wrapper."
                    return wrapper
                for _name in ["exp_", "log_"]:
                    globals()[_name] = _logged(_make(_name))
                @_logged
                def plain(a): "Its own."
            """
        }
    )
    assert found.names == {"p.exp_", "p.log_", "p.plain"}
    assert (found.summary("p.log_"), found.params("p.log_")) == ("Does log in place.", ["x", "out"])
    assert (found.summary("p.plain"), found.params("p.plain")) == ("Its own.", ["a"])


def test_a_type_checkers_stand_in_describes_the_binarys_class(harvested):
    found = harvested(
        {
            "__init__.py": """
                from typing import TYPE_CHECKING
                from . import _C
                if TYPE_CHECKING:
                    from .described import Tensor
                else:
                    Tensor = _C.Tensor
                def _grad(self): "The gradient."
                _C.Tensor.grad = property(_grad)
            """,
            "described.pyi": "class Base:\n    def item(self, at: int) -> float: 'One value.'\nclass Tensor(Base): ...",
        }
    )
    assert found.names == {"p.Tensor", "p.Tensor.item", "p.Tensor.grad"}
    assert found["p.Tensor.item"].signatures[0].text == "p.Tensor.item(at: int) -> float"
    assert found["p.Tensor.item"].native
    assert found["p.Tensor.grad"].type == "property"


def test_an_accelerator_does_not_hide_the_python_version(harvested):
    source = """
        def merge(a, b): "Merges."
        try:
            from _fast import merge, split
        except ImportError:
            def split(a): "Splits."
    """
    found = harvested({"__init__.py": source})
    assert (found.summary("p.merge"), found.summary("p.split")) == ("Merges.", "Splits.")


def test_docstrings_for_another_package_are_secondary(harvested):
    found = harvested(
        {"__init__.py": "import flow\nfrom reset import reset_docstr\nreset_docstr(flow.nn.relu, '截断负数。')"}
    )
    [draft] = [draft for draft in found.drafts if draft.secondary]
    assert (draft.name, draft.text.lang, draft.text.summary) == ("flow.nn.relu", "zh", "截断负数。")


DECORATORS = """
from functools import partial, wraps
from textwrap import dedent

def doc(*parts, **fields):
    def apply(function):
        found = [dedent(function.__doc__)] if function.__doc__ else []
        for part in parts:
            if hasattr(part, "_parts"):
                found.extend(part._parts)
            else:
                found.append(part if isinstance(part, str) else part.__doc__)
        function.__doc__ = "".join([text.format(**fields) for text in found])
        function._parts = found
        return function
    return apply

class Append:
    def __init__(self, text, gap=" "):
        self.text, self.gap = text, gap
    def __call__(self, function):
        function.__doc__ = function.__doc__ or ""
        function.__doc__ = self.gap.join([function.__doc__, self.text])
        return function

class Fill:
    def __init__(self):
        self.table = {}
    def register(self, **more):
        self.table.update(**more)
    def __call__(self, function):
        function.__doc__ = function.__doc__ % self.table
        return function
fill = Fill()

def copy_doc(model, function=None):
    if function is None:
        return partial(copy_doc, model)
    function.__doc__ = model.__doc__
    return function
"""


def test_decorators_copy_append_to_and_fill_in_docstrings(harvested):
    found = harvested(
        {
            "__init__.py": """
                from ._tools import Append, copy_doc, doc, fill
                from . import _units
                __all__ = ["top", "bottom", "area", "span", "width"]
                @doc(end="largest")
                def top(): "Finds the {end} value."
                @doc(top, end="smallest")
                def bottom(): ...
                @Append(_units.NOTE)
                def area(): "Measures"
                @fill
                def span(): "Measures in %(unit)s."
                @copy_doc(span)
                def width(): ...
            """,
            "_tools.py": DECORATORS,
            "_units.py": "from ._tools import fill\nNOTE = 'a surface.'\nfill.register(unit='metres')",
        }
    )
    assert {name: (found.summary(name), found[name].facts.gaps) for name in found.names} == {
        "p.top": ("Finds the largest value.", ()),
        "p.bottom": ("Finds the smallest value.", ()),
        "p.area": ("Measures a surface.", ()),
        "p.span": ("Measures in metres.", ()),
        "p.width": ("Measures in metres.", ()),
    }


def test_an_instance_has_the_docstring_that_its_constructor_makes_or_its_classs(harvested):
    found = harvested(
        {
            "__init__.py": "from ._laws import *\nfrom ._grid import grid",
            "_grid.py": "class _Grid:\n    'Gives dense grids.'\ngrid = _Grid()",
            "_text.py": "def docformat(text, table): ...",
            "_laws.py": """
                from ._text import docformat as _fill
                class Law:
                    def __init__(self, name):
                        self.__doc__ = _fill(self.__doc__, {"name": name})
                class _Bell(Law):
                    "The %(name)s law."
                    def __init__(self):
                        super().__init__("normal")
                bell = _Bell()
                __all__ = [name for name, value in list(globals().items()) if isinstance(value, Law)]
            """,
        }
    )
    assert {name: found.summary(name) for name in found.names} == {
        "p.bell": "The normal law.",
        "p.grid": "Gives dense grids.",
    }


def test_an_accessor_has_the_members_of_its_class(harvested):
    found = harvested(
        {
            "__init__.py": """
                from ._parts import Accessor, ListNamespace, Texts
                __all__ = ["Column"]
                class Column:
                    str = Accessor(Texts)
                    @property
                    def list(self) -> ListNamespace: "For lists."
            """,
            "_parts.py": """
                class Accessor:
                    def __init__(self, kind):
                        self._kind = kind
                    def __get__(self, instance, owner):
                        if instance is None:
                            return self._kind
                        return self._kind(instance)
                class Texts:
                    "For text."
                    def upper(self, ascii=False): "In capitals."
                class ListNamespace:
                    def first(self): "The head."
            """,
        }
    )
    assert {name: found.summary(name) for name in found.names - {"p.Column"}} == {
        "p.Column.str": "For text.",
        "p.Column.str.upper": "In capitals.",
        "p.Column.list": "For lists.",
        "p.Column.list.first": "The head.",
    }
    assert (found["p.Column.str"].type, found.params("p.Column.str.upper")) == ("property", ["ascii"])


@pytest.mark.parametrize(
    "files",
    [
        {
            "__init__.py": "import lazy\n__getattr__, __dir__, __all__ = lazy.attach_stub(__name__, __file__)",
            "__init__.pyi": "from ._f import blur",
        },
        {"__init__.py": "__getattr__, __dir__, __all__ = lazy.attach(__name__, submod_attrs={'_f': ['blur']})"},
        {
            "__init__.py": """
                import importlib
                _HOMES = {"blur": "._f"}
                def __getattr__(name):
                    if name in _HOMES:
                        return getattr(importlib.import_module(_HOMES[name], __name__), name)
                    raise AttributeError(name)
            """
        },
        {
            "__init__.py": """
                __all__ = ["blur"]
                def __getattr__(name):
                    if name == "blur":
                        from ._f import blur
                        return blur
            """
        },
    ],
    ids=["stub", "attached table", "own table", "branches"],
)
def test_a_name_that_is_loaded_on_first_use_has_its_docstring(harvested, files):
    found = harvested({**files, "_f.py": "def blur(image): 'Smooths it.'\ndef helper(): ..."})
    assert found.names == {"p.blur"}
    assert (found.summary("p.blur"), found["p.blur"].path) == ("Smooths it.", "_f.py")


def test_an_entry_says_what_only_importing_would_give(harvested):
    found = harvested(
        {
            "__init__.py": """
                from ._C import fast
                from ._D import *
                def whole(): "Whole."
                def part(): "Takes %(kinds)s."
                part.__doc__ = part.__doc__ % {"kinds": listed()}
                def made(): ...
                made.__doc__ = generated()
                class Open:
                    def __getattr__(self, name): ...
                class Filled: ...
                for name in listed():
                    setattr(Filled, name, whole)
            """
        }
    )
    assert {draft.name: draft.facts.gaps for draft in found.drafts if draft.facts.gaps} == {
        "p": ("members",),
        "p.fast": ("binary",),
        "p.part": ("text",),
        "p.made": ("text",),
        "p.Filled": ("members",),
    }
    assert found["p.Open"].facts.dynamic == "any"
    assert found.summary("p.part") == "Takes …."


def test_a_decorator_that_computes_too_much_costs_only_its_own_docstring(harvested):
    source = """
        def _doc(function):
            function.__doc__ = "".join([a + b for a in ["x"] * 999 for b in ["y"] * 999])
            return function
        class Table:
            @_doc
            def first(self): "Written."
            def second(self): "Kept."
    """
    found = harvested({"__init__.py": source})
    assert (found.summary("p.Table.first"), found["p.Table.first"].facts.gaps) == ("Written.", ("text",))
    assert found.summary("p.Table.second") == "Kept."


def test_a_class_that_a_decorator_wraps_in_a_function_keeps_its_docstring(harvested):
    source = """
        import functools
        def _noted(made):
            made.__doc__ += " It is old."
            @functools.wraps(made)
            def wrapper(*args, **kwargs): "Only the wrapper."
            return wrapper
        @_noted
        class Solver: "Solves."
    """
    solver = harvested({"__init__.py": source})["p.Solver"]
    assert (solver.type, solver.text.markdown) == ("class", "Solves. It is old.\n")


def test_an_instance_whose_docstring_is_in_a_binary_does_not_show_its_classs(harvested):
    source = """
        from . import _C
        __all__ = ["sin"]
        class _Masked:
            "How masking works."
            def __init__(self, function):
                self.__doc__ = function.__doc__
        sin = _Masked(_C.sin)
    """
    sin = harvested({"__init__.py": source, "__init__.pyi": "sin: object"})["p.sin"]
    assert (sin.text, sin.facts.gaps) == (None, ("text",))
