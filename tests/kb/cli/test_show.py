"""What `kb show` puts first, and its shorter forms."""

import pytest
from rich.console import Console

from kb.render.layout.entry import entry_blocks
from kb.render.rich.blocks import Renderer

OPTIONS = "".join(f"option_{n}: Sequence[Hashable] | Mapping[Hashable, str] | None = None, " for n in range(30))
MEANINGS = "".join(f"    option_{n} : list\n        One more.\n" for n in range(30))
PACKAGE = {
    "tea/__init__.py": f'''
from typing import overload

@overload
def read(path: str, *, chunks: int, {OPTIONS.replace("None,", "...,")}) -> Reader: ...
@overload
def read(path: str, *, chunks: None = ..., {OPTIONS.replace("None,", "...,")}) -> Table: ...
def read(path: str, *, sep: str = NO_DEFAULT, chunks: int | None = None, {OPTIONS} **rest):
    """Reads a table. It may be ``large``.

    Parameters
    ----------
    sep : str, default ','
        What stands between cells.
    strict : bool
        Passed on.
{MEANINGS}
    Examples
    --------
    >>> path = "a.csv"

    Then:

    >>> tea.read(path)  # doctest: +SKIP
    Table(2)
    """

def pour(cups):
    """Pours.

    >>> pour(1)
    """
'''
}


@pytest.fixture
def show(workspace):
    workspace.build(PACKAGE)
    return lambda *arguments: workspace.run("show", *arguments)


def test_the_first_screen_has_the_summary_one_signature_and_an_example(show):
    _, summary, signature, example, rest, *_ = show("read").out.split("\n\n")
    assert (summary, example, rest) == ("Reads a table.", "    >>> tea.read(path)\n    Table(2)", "It may be large.")
    call, hint = signature.split("\n")
    assert call.startswith("tea.read(path, *, sep=NO_DEFAULT, chunks=None, option_0=None,")
    assert (call.count("option_"), "--full" in hint) == (MEANINGS.count("option_"), True)


def test_a_short_entry_says_nothing_twice(show):
    out = show("pour").out
    assert (out.count("Pours."), out.count("pour(1)"), "--full" in out) == (1, 1, False)


def test_the_full_form_has_every_signature(show):
    signatures = show("read", "--json").json["signatures"]
    assert len(signatures) > 1
    assert "\n".join(signatures) in show("read", "--full").out


def test_the_brief_form_ends_after_the_example(show):
    assert show("read").out.startswith(brief := show("read", "--brief").out)
    assert brief.endswith("Table(2)\n")


def test_one_parameter_is_shown_alone(show):
    assert show("read", "sep").out == "tea.read(sep=NO_DEFAULT)\nsep: str, default ','\n\nWhat stands between cells.\n"
    assert show("read", "sep", "--json").json["description"] == "What stands between cells."
    assert show("read", "strict").out.endswith("Passed on.\n")


def test_an_unknown_parameter_gets_suggestions(show):
    ran = show("read", "seps")
    assert (ran.status, ran.out, 'no parameter "seps"' in ran.err, "sep" in ran.err.split()) == (1, "", True, True)


def test_the_only_example_is_shown_once(workspace):
    prose = "Pours.\n\n" + "More.\n\n" * 9
    base = workspace.build({"tea/__init__.py": f'def pour():\n    """{prose}Examples:\n    >>> pour()\n"""'})
    console = Console(width=80)
    with console.capture() as drawn:
        console.print(Renderer(80).page(entry_blocks(base.show("pour"))))
    for out in (workspace.run("show", "pour").out, drawn.get()):
        assert (out.count(">>> pour()"), out.index(">>> pour()") < out.index("More.")) == (1, True)
