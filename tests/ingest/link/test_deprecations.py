"""A text that says that its subject is deprecated."""

from textwrap import indent

import pytest

from kb.model.results.details import Deprecation


def deprecation(workspace, docstring):
    source = f'def f(axis):\n    """\n{indent(docstring, "    ")}\n    """'
    return workspace.build({"p/__init__.py": source}).show("p.f").deprecated


@pytest.mark.parametrize(
    ("docstring", "expected"),
    [
        ("Sums.\n\n.. deprecated:: 2.1\n   Use :func:`g` instead.", Deprecation("Use g instead.", "2.1")),
        (
            "Sums.\n\n.. deprecated:: 2.1 This will go. Use the axis of g.",
            Deprecation("This will go. Use the axis of g.", "2.1"),
        ),
        ("Sums.\n\nDeprecated:\n    Use g.", Deprecation("Use g.")),
        ("DEPRECATED: use g.", Deprecation("use g.")),
        ('Sums.\n\n!!! warning "Deprecated in 1.4"\n    Use g.', Deprecation("Use g.", "1.4")),
        (
            "Sums.\n\nWarning:\n    This function is deprecated since 3.0.",
            Deprecation("This function is deprecated since 3.0.", "3.0"),
        ),
        ("Sums.\n\n.. deprecated:: 2.1\n   The *axis* parameter is deprecated.", None),
        ("Sums.\n\n.. deprecated:: 2.1\n   Passing a list will raise an error.", None),
        ("Sums.\n\nParameters\n----------\naxis : int\n    Which.\n\n    .. deprecated:: 2.1", None),
        ("Sums.\n\n.. deprecated:: 2.1\n   Overriding a total is deprecated.", None),
        ("Sums.\n\n.. deprecated:: 2.1\n   ``f`` is deprecated.", Deprecation("f is deprecated.", "2.1")),
        ("Deprecated names are listed here.", None),
    ],
)
def test_a_docstring_fills_the_field_only_for_the_whole_api(workspace, docstring, expected):
    assert deprecation(workspace, docstring) == expected


def test_a_reference_page_fills_it_for_its_own_directive_alone(workspace):
    page = """
        Tea
        ===

        .. module:: tea
           :deprecated:

        Drinks.

        .. class:: Pot

           Holds tea.

           .. method:: warm()

              .. deprecated-removed:: 3.11 3.13
                 Use a kettle.
    """
    base = workspace.build({"a.rst": page})
    found = [base.show(name).deprecated for name in ("tea", "Pot", "warm", "a.rst")]
    assert found == [Deprecation(), None, Deprecation("Use a kettle.", "3.11"), None]
