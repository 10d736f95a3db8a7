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
