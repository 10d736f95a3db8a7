"""Signatures, from the source to the screen."""

from dataclasses import asdict

import pytest

from kb.render.signatures import all_signatures, lead_signatures, signature_lines

CUT = {
    "(key=lambda a, b: a, c=2)": ["key=lambda a, b: a", "c=2"],
    "(a, doc='a -> b')": ["a", "doc='a -> b'"],
    "(a, /, b=(1, 2), *, c=', ') -> tuple[int, str]": ["a", "/", "b=(1, 2)", "*", "c=', '"],
}


@pytest.mark.parametrize("written", CUT)
def test_a_long_signature_has_a_line_for_each_parameter(workspace, written):
    page = f".. py:function:: told{written}\n\n   Told.\n"
    base = workspace.build({"p/__init__.py": f"def f{written}: ...", "a.rst": page})
    for name in ("p.f", "told"):
        entry = base.show(name)
        assert entry.signatures == [name + written]
        lines = signature_lines(all_signatures(entry)[0], 10).split("\n")
        assert lines == [f"{name}(", *(f"    {param}," for param in CUT[written]), written[written.rindex(")") :]]


def test_only_long_annotations_are_folded_where_that_is_enough(workspace):
    code = "def f(x: int, how: Literal['left', 'right', 'outer', 'inner'] | None = 'a=b', *, n: int = 1) -> str: ..."
    (shown,) = lead_signatures(workspace.build({"p/__init__.py": code}).show("f"))
    assert shown.text == "p.f(x: int, how='a=b', *, n: int = 1) -> str"


def test_a_signature_in_another_language_is_shown_as_written(workspace):
    params = ["const char *name_of_the_kettle", "void (*when_it_boils)(int, int)", "unsigned long degrees"]
    written = f"Kettle *kettle_new({', '.join(params)})"
    entry = workspace.build({"a.rst": f".. c:function:: {written}\n\n   Makes one.\n"}).show("kettle_new")
    (shown,) = lead_signatures(entry)
    assert (entry.language, shown.text) == ("c", written)
    assert signature_lines(shown, 40) == "Kettle *kettle_new(\n    " + ",\n    ".join(params) + "\n)"


def test_async_and_the_kind_of_method_are_shown_and_the_json_keeps_its_strings(workspace):
    code = """
        from contextlib import asynccontextmanager
        class Pot:
            @classmethod
            async def open(cls, size): ...
            @staticmethod
            def weigh(leaves): ...
            def pour(self): ...
            @asynccontextmanager
            async def held(self): yield
        class Urn(Pot): ...
    """
    page = ".. py:method:: Cup.fill(tea)\n   :async:\n\n   Fills.\n\n.. py:classmethod:: Cup.of(size)\n\n   Makes.\n"
    base = workspace.build({"p/__init__.py": code, "a.rst": page})
    for line in (
        "async classmethod p.Urn.open(size)",
        "staticmethod p.Pot.weigh(leaves)",
        "p.Pot.pour()",
        "p.Pot.held()",
        "async Cup.fill(tea)",
        "classmethod Cup.of(size)",
    ):
        signature = line.split()[-1]
        name = signature.partition("(")[0]
        assert line in workspace.run("show", name).out.split("\n")
        assert workspace.run("show", name, "--json").json["signatures"] == [signature]
    entry = asdict(base.show("Pot.open"))
    assert entry["language"] == "python"
    assert not {"forms", "facts"} & entry.keys()
