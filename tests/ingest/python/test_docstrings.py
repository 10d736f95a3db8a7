import pytest

from kb.ingest.python.docstrings.reader import Docstring, read_docstring
from kb.model.results.details import Param

GOOGLE = """Scales a value.

    Args:
        x (list[int] | None, optional): The
            input ``x``.
        *rest: Others.
    Keyword Args:
        by (float): The factor.

    Returns:
        The product.
"""
NUMPY = """Scales a value.

    Parameters
    ----------
    x : list[int] | None, optional
        The input ``x``.
    *rest
        Others.
    by : float
        The factor.

    Returns
    -------
    The product.
"""
SPHINX = """Scales a value.

    :param x: The input ``x``.
    :type x: list[int] | None
    :param \\*rest: Others.
    :param float by: The factor.
    :returns: The product.
"""


def read(text, names=("f",)):
    return read_docstring(Docstring(text, "a.py", 10, names))


@pytest.mark.parametrize("docstring", [GOOGLE, NUMPY, SPHINX])
def test_each_style_gives_the_same_parameters(docstring):
    text = read(docstring).text
    assert text.params == (
        Param("x", "list[int] | None", None, "The input x."),
        Param("*rest", None, None, "Others."),
        Param("by", "float", None, "The factor."),
    )
    assert (text.summary, text.returns) == ("Scales a value.", "The product.")
    assert text.markdown.count("**Parameters**") == 1


def test_examples_become_python_fences_with_their_names():
    text = read(
        "Runs.\n\nExamples:\n    .. code-block:: python\n        :name: short\n\n        f(1)\n\n    >>> f(2)\n    4"
    )
    assert (
        text.text.markdown
        == "Runs.\n\n**Examples**\n\n```python name=short\nf(1)\n```\n\n```python\n>>> f(2)\n4\n```\n"
    )


def test_prose_stays_text():
    text = read("Takes *args and **kwargs, <b>, a_b_ and x[0](y).\n\n# Not a heading").text
    assert text.sections[0].plain == "Takes *args and **kwargs, <b>, a_b_ and x[0](y).\n\n# Not a heading"


def test_roles_and_named_addresses_become_links():
    text = read("See :func:`~p.g` and paper_.\n\n.. _paper:\n    https://example.org/a").text
    assert text.markdown == "See [`g`](py:p.g) and [paper](https://example.org/a).\n"


def test_other_fields_keep_their_own_lines():
    assert read("A type.\n\n:Code: ``d``\n:Width: Eight\n    bytes.").text.markdown.endswith(
        "**Code**: `d`\n\n**Width**: Eight bytes.\n"
    )


def test_markdown_docstrings_keep_their_meaning():
    text = read("!!! tip\n    See [`g`][p.g].\n\nRuns x[i][j].\n\n## Kinds\n\n| a | b |\n|---|---|\n| 1 | 2 |").text
    assert text.summary == "Runs x[i][j]."
    assert text.markdown.startswith("> **Tip**\n> \n> See [`g`](py:p.g).")
    assert text.markdown.endswith("**Kinds**\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n")


def test_tables_go_through_docutils():
    assert "| a | b |" in read("Kinds:\n\n=== ===\na   b\n=== ===\n1   2\n=== ===").text.markdown


def test_only_a_line_that_names_the_function_is_its_signature():
    assert [s.text for s in read("f(a)\nf(a, b) -> int\n\nAdds.").signatures] == ["f(a)", "f(a, b) -> int"]
    assert read("sqrt(x)\n\nis what it gives.").signatures == ()
    assert read("f(x) is the value at x.", names=None).signatures == ()
    assert read("f(x)", names=None).text is None


def test_a_parenthesis_in_a_default_does_not_end_the_signature():
    assert [s.text for s in read("f(end=')', n=1)\n\nAdds.").signatures] == ["f(end=')', n=1)"]


def test_a_formula_keeps_what_a_string_that_is_not_raw_did_to_it(harvested):
    source = 'def f():\n    """One.\\n\\nTwo.\n\n    .. math::\n        \\text{a} + \\frac{b}{c} \\neq d\n    """'
    text = harvested({"__init__.py": source})["p.f"].text
    [formula] = text.formulas
    assert (formula.latex, formula.line) == ("\text{a} + \frac{b}{c} \neq d", 5)
    assert "\\text{a} + \\frac{b}{c} \\neq d" in text.markdown


def test_a_docstring_nested_too_deeply_is_kept_as_written():
    described = read("".join(f"{'  ' * depth}- level\n" for depth in range(200)))
    assert "nested" in described.problem.message
    assert described.text.markdown.count("level") == 200


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    n (int, optional): The count. Defaults to 3.",
        "Args:\n    n (int, default=3): The count.",
        "Arguments:\n    n (int): The count (default: ``3``).",
        "Args:\n    n (`int`, *optional*, defaults to 3):\n        The count.",
        "Keyword arguments:\nn (int) -- The count (default 3)",
        "Parameters\n----------\nn : int, default 3\n    The count.",
        "Parameters\n----------\nn : int, optional (default=3)\n    The count.",
        "Parameters\n----------\nn: int, optional\n    The count, by default 3",
        "Other Parameters\n----------------\nn : int\n    The count. The default is 3.",
        ":param int n: The count. Default: 3",
        ":param n: The count, defaults to 3\n:type n: int, optional",
        ":param :class:`int` n: The count [default: 3].",
        "@param n: The count. Default value is 3.\n@type n: int",
        "## Arguments\n\n* `n` (int) - The count. Defaults to `3`.",
        "参数：\n    n (int，可选) - The count。默认值为 3。",
    ],
)
def test_each_usual_way_gives_a_type_a_default_and_a_meaning(section):
    (param,) = read(f"Counts.\n\n{section}").text.params
    assert (param.name, param.type, param.default, param.description[:9]) == ("n", "int", "3", "The count")


@pytest.mark.parametrize(
    "said", ["Defaults to 2 times the width.", "The default is the width.", "Not the default 3D one."]
)
def test_a_default_that_is_no_value_is_not_taken(said):
    assert read(f"Counts.\n\nArgs:\n    n: {said}").text.params[0].default is None


@pytest.mark.parametrize(
    "summary",
    [
        "Return the mean, a.k.a. The Average, of x.",
        "Sorts, e.g. Names, as in Fig. 2 by J. R. Smith.",
        "Holds U.S. Dollars.",
        "Returns the transpose of A.",
        "Returns x.T.",
    ],
)
def test_a_summary_ends_with_its_sentence(summary):
    assert read(f"{summary} More follows.").text.summary == summary


def test_a_label_in_a_docstring_names_its_text():
    assert read("Runs.\n\n.. _how it runs:\n\nFast.").text.sections[0].labels == ("how it runs",)


@pytest.mark.parametrize("docstring", [GOOGLE, NUMPY, SPHINX])
def test_no_break_spaces_read_as_spaces(docstring):
    pasted, typed = (read_docstring(Docstring(docstring.replace(" ", space), "a.py", 1)) for space in "\xa0 ")
    assert [param.name for param in pasted.text.params] == ["x", "*rest", "by"]
    assert pasted.text.markdown == typed.text.markdown


def test_markdowns_defined_links_lose_their_brackets_and_definitions():
    said = "See [the pot][0], [Leaves] and [cups](/cups/), not x[0] or [1]."
    text = read(f"{said}\n\n[0]: /guide/#pot\n[leaves]: https://example.org/leaves").text
    assert text.markdown.strip() == r"See the pot, [Leaves](https://example.org/leaves) and cups, not x\[0\] or \[1\]."


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Pot <tea.Pot>", "Pot"),
        ("pour <Pot.pour>", "pour"),
        ("~tea.Pot.pour", "pour"),
        ("~tea.Pot", "Pot"),
        *((code, None) for code in ("List<int>", "a <b> c", "kill <pid>", "#include <tea.h>", "~mask.values", "~df.A")),
    ],
)
def test_single_backticks_are_a_link_only_where_they_could_hardly_be_code(workspace, written, label):
    source = f'class Pot:\n    """Like `{written}`."""\n\n    def pour(self):\n        """Pours."""\n'
    workspace.configure({"name": "tea", "path": "docs/tea"})
    (text,) = workspace.build({"tea/__init__.py": source}).show("tea.Pot").texts
    assert text.markdown.startswith(f"Like [`{label}`](py:" if label else f"Like `{written}`.")
