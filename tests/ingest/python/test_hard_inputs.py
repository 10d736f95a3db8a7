import warnings

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.ingest.python.docstrings.reader import Docstring, read_docstring


def test_a_function_that_shadows_its_module_is_shown_and_the_module_is_there_too(workspace):
    workspace.write(
        {"__init__.py": "from .scan import scan", "scan.py": '"Scanning."\ndef scan(): "Scans."'}, under="p"
    )
    workspace.configure({"name": "p", "path": "p"})
    base = workspace.build()
    assert base.show("p.scan").summary == "Scans."
    assert "Scanning." in {hit.summary for hit in base.search("p.scan").hits}


def test_overloads_make_one_entry_with_all_signatures(harvested):
    overloads = "from typing import overload\n@overload\ndef f(x: int): ...\n@overload\ndef f(x: str): ...\n"
    found = harvested({"__init__.py": overloads + "def f(x): 'Both.'", "only.pyi": overloads})
    assert [s.text for s in found["p.f"].signatures] == ["p.f(x)", "p.f(x: int)", "p.f(x: str)"]
    assert found.summary("p.f") == "Both."
    assert [s.text for s in found["p.only.f"].signatures] == ["p.only.f(x: int)", "p.only.f(x: str)"]


@pytest.mark.parametrize(
    ("data", "summary"),
    [
        (rb'def f(): "Half \ud800 a pair."', r"Half \ud800 a pair."),
        (rb"def f(): ..." + b"\n" + rb'f.__doc__ = "Half \ud800 and \d."', r"Half \ud800 and \d."),
        (rb'def f(): "Matches \d."', r"Matches \d."),
        ('# coding: gbk\ndef f(): "求和。"'.encode("gbk"), "求和。"),
        (b'\xef\xbb\xbfdef f():\r\n\t"""Sums\r\n\tup."""\r\n', "Sums up."),
    ],
)
def test_odd_text_is_read_without_a_warning(harvested, data, summary):
    with warnings.catch_warnings(action="error"):
        found = harvested({"__init__.py": data})
    assert (found.summary("p.f"), found.problems) == (summary, ())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x = 1\ndef f(:\n", "not valid Python"),
        ('def f(): "求和。"'.encode("gbk"), "coding line"),
        (b"def f():\n    x = = 1\n" + b"# Long.\n" * 4000, "not valid Python"),
        (b"# coding: hex\n", "coding line"),
        (b"x = " + b"1 + " * 100_000 + b"1", "nested"),
    ],
    ids=["syntax", "encoding", "body", "codec", "depth"],
)
def test_a_bad_file_is_one_warning_and_the_others_are_read(harvested, data, cause):
    found = harvested({"__init__.py": "from .bad import *\ndef good(): ...", "bad.py": data})
    [problem] = found.problems
    assert problem.path == "bad.py"
    assert cause in problem.message
    assert found.names == {"p.good"}


def test_no_code_of_the_source_runs(harvested, tmp_path):
    mark = tmp_path / "ran"
    found = harvested({"__init__.py": f"def f(): ...\nf.__doc__ = open({str(mark)!r}, 'w').name"})
    assert (found["p.f"].text, mark.exists()) == (None, False)


@pytest.mark.parametrize(
    "source",
    [
        "_a = 'ab'\n" + "_a = _a + _a\n" * 80,
        "_a = [1, 2]\n" + "_a = [*_a, *_a]\n" * 80,
        "_a = 'aaaaaaaa'\n" + "_a = _a.replace('a', _a)\n" * 9,
        "def _f(x):\n    return [_f(x) for y in [1, 2, 3, 4, 5, 6, 7, 8, 9]]\n_f(1)\n",
        "import re\nre.compile('(a+)+b').split('" + "a" * 99 + "')\n",
        "class _C0: ...\n" + "".join(f"class _C{n + 1}(_C{n}, _C{n}): ...\n" for n in range(1500)) + "C = _C1500\n",
    ],
    ids=["text", "list", "replace", "recursion", "pattern", "ancestors"],
)
def test_runaway_work_is_cut_short_and_the_rest_is_read(harvested, source):
    assert harvested({"__init__.py": "def before(): 'Kept.'\n" + source}).summary("p.before") == "Kept."


NAMES = st.sampled_from(["a", "f", "C", "p", "other", "__all__", "__doc__", "__name__", "re", "sys", "functools"])
CALLED = "getattr setattr delattr globals dir dict list zip len str property staticmethod add_docstr add_newdoc f C"
CALLED += " hasattr isinstance super type map docformat Field deprecated functools.partial functools.wraps re.sub"
MEMBERS = "a f __doc__ __name__ format join split replace append extend update get items compile modules wraps"
ATOMS = NAMES | st.text("a{}%s0 \n", max_size=5).map(repr) | st.sampled_from(["0", "-1", "None", "{}", "[]"])


def _compound(inner):
    shapes = ["({} + {})", "({} % {})", "{}[{}]", "{}[{}:]", "[{}, *{}]", "{{{}: {}}}", "({} in {})", "({} or {})"]
    shapes += ["[{} for a in {}]", "({} if {} else a)", "{}(**{})", "({} > {})", "({} * {})", "(lambda a: {})({})"]
    arguments = st.lists(inner, max_size=3).map(", ".join)
    return (
        st.builds(str.format, st.sampled_from(shapes), inner, inner)
        | st.builds("({}).{}".format, inner, st.sampled_from(MEMBERS.split()))
        | st.builds("({}).{}({})".format, inner, st.sampled_from(MEMBERS.split()), arguments)
        | st.builds("{}({})".format, st.sampled_from(CALLED.split()), arguments)
    )


STATEMENTS = [
    "{0} = {1}",
    "{0} += {1}",
    "{0}, a = {1}",
    "{0}.__doc__ = {1}",
    "C.{0} = {1}",
    "{0}[{1}] = {1}",
    "{1}",
    "del {0}",
    "for {0} in {1}:\n    globals()[{0}] = f",
    "if TYPE_CHECKING:\n    {0} = {1}\nelse:\n    {0} = C",
    "@{1}\ndef {0}(a={1}, *other, **p):\n    'Text.'\n    return {1}",
    "class {0}({1}):\n    {0} = {1}",
    "class C:\n    def __init__(a, f={1}):\n        a.__doc__ = {1}\n    def __call__(a, f):\n        return {1}",
    "def __getattr__({0}):\n    import other\n    return {1}",
    "@dataclass\nclass C:\n    {0}: Annotated[int, {1}] = field({1})",
    "from .other import *",
    "from . import {0}",
    "from p import {0} as a",
]
MODULES = st.lists(
    st.builds(str.format, st.sampled_from(STATEMENTS), NAMES, st.recursive(ATOMS, _compound, max_leaves=5)), max_size=8
).map(lambda statements: "\n".join(["import p, re, sys, functools", "def f(a): return a", "class C: ...", *statements]))


@given(MODULES, MODULES, MODULES)
def test_any_program_keeps_a_sound_module_and_gives_the_same_storable_drafts_twice(harvested, first, second, stub):
    files = {"__init__.py": first.encode(), "other.py": second.encode(), "other.pyi": stub.encode()}
    files["sound.py"] = "def kept(a): 'Kept.'"
    found = harvested(files)
    assert (found.summary("p.sound.kept"), found.params("p.sound.kept")) == ("Kept.", ["a"])
    assert not [problem for problem in found.problems if "kb failed" in problem.message]
    assert msgspec.msgpack.encode(found.drafts) == msgspec.msgpack.encode(harvested(files).drafts)


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes_are_a_module_or_one_warning(harvested, data):
    found = harvested({"__init__.py": "def good(): ...", "odd.py": data})
    assert "p.good" in found.names
    assert len(found.problems) <= 1


PIECES = ["Args:", "Returns", "-----", ".. math::", ".. note::", ".. image::", ":param a:", ":rtype:", ":type:", ">>> "]
PIECES += [
    "- ",
    "1. ",
    "::",
    "```",
    "`",
    "*",
    "=== ===",
    "+--+",
    "a (int): b",
    "f(",
    ")",
    "\t",
    "\f",
    "\n",
    "\n\n",
    "\n    ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_docstring_keeps_its_first_paragraph(rest):
    described = read_docstring(Docstring(f"The start.\n\n{rest}", "a.py", 1))
    assert described.problem is None
    assert described.text.markdown.startswith("The start.")
