"""Examples as they are copied, and the names in them."""

import pytest

from kb.code.examples import imported_names, runnable, whole_examples


@pytest.mark.parametrize(
    ("code", "copied"),
    [
        ("x = 1\n\nprint(x)", "x = 1\n\nprint(x)"),
        (">>> f()\n[1,\n...]\n>>> g()  # doctest: +SKIP", "f()\ng()"),
        ("import a\n>>> for n in a.b:\n...     n\n1", "import a\nfor n in a.b:\n    n"),
        ("In [1]: f(\n   ...:   2)\nOut[1]: 3", "f(\n  2)"),
    ],
)
def test_prompts_and_output_are_not_copied(code, copied):
    assert runnable(code) == copied


def test_an_example_gets_what_it_needs_from_earlier_ones_and_the_imports_that_all_leave_out():
    codes = [
        ">>> import tea\n>>> a = np.ones(2)\n>>> b = 1\n>>> a[0] = 2",
        "a = tea.pour(a, os.sep)\nbrew(a)",
        "no code!",
    ]
    assert list(whole_examples(codes, {"brew": "tea.brew"}))[1:] == [
        f"from tea import brew\nimport numpy as np\nimport os\nimport tea\na = np.ones(2)\na[0] = 2\n{codes[1]}",
        "no code!",
    ]


def test_a_name_that_may_mean_two_things_means_none():
    codes = ["from tea import nn, pot\nnn.Linear()\npot.fill()", "from coffee import nn\nnn.Linear()\nnp = 1\nnp.real"]
    assert imported_names(codes) == {"pot.fill": "tea.pot.fill"}
