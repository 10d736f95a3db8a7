import pytest

from kb.ingest.python.syntax import without_bodies

PADDING = "# " + "long " * 4000 + "\n"
FUNCTIONS = {
    "docstring": 'def f(a):\n    r"""One.\n\nTwo, at the margin.\n    """\n    return a\n',
    "bracketed docstring": 'def f():\n    ("One."\n     " Two.")\n    return 1\n',
    "long header": "def f(\n    a: int = 1,  # why:\n    b={'k':\n       2},\n) -> int:  # note\n    return a\n",
    "one line": "def f(): ...\nclass A:\n    def m(self): 'Kept.'\n",
    "margin inside": 'def f():\n    x = """\ndef hidden():\n    pass\n"""\n# aside\n    return x\n',
    "loose brackets": "def f():\n    x = (\n1,\n)\n    return x\n",
    "def in a string": 'def f(): ...\nf.__doc__ = """\ndef g():\n    return 1\n"""\n',
    "method": "class A:\n    async def m(self):\n        'Waits.'\n        del self\n\n    def n():\n        pass\n",
    "followed": "def f(): ...\ndef _explain(g):\n    text = 'Late.'\n    g.__doc__ = text\n_explain(f)\n",
    "tabs": "class A:\n\tdef m(self):\n\t\t'Tabbed.'\n\t\treturn 1\n",
}


@pytest.mark.parametrize("source", FUNCTIONS.values(), ids=FUNCTIONS)
def test_a_long_file_gives_what_a_short_one_does(harvested, source):
    short, long = (harvested({"__init__.py": f"{head}{source}def last(): ...\n"}) for head in ("#\n", PADDING))
    assert "p.last" in short.names
    assert (long.drafts, long.problems) == (short.drafts, ())


def test_a_syntax_error_in_a_long_file_is_reported_at_its_line(harvested):
    [problem] = harvested({"__init__.py": f"{PADDING}def f():\n    return 1\nclass (:\n"}).problems
    assert problem.line == 4


def test_a_body_keeps_its_docstring_and_its_lines():
    source = '\ndef f():\n    "Kept."\n    x = 1\n\n    return x\n'
    assert without_bodies(source) == '\ndef f():\n    "Kept."\n\n\n    pass\n'
