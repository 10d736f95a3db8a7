"""Documents as a terminal shows them."""

import pytest
from rich.cells import cell_len
from rich.console import Console

from kb.render.layout.entry import entry_blocks
from kb.render.rich.blocks import Renderer
from kb.render.rich.document import blocks, spaced
from kb.text.formulas import readable
from kb.text.markdown import parse


def markdown_view(markdown):
    return spaced(blocks(parse(markdown)))


def lines(view, width=40):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(view)
    return [line.rstrip() for line in capture.get().splitlines()]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{x^2}{\sigma_i + 1}", "x²/(σᵢ + 1)"),
        (r"\sqrt{a + b}", "√(a + b)"),
        (r"\text{max\_norm} \le 1", "max_norm ≤ 1"),
        (r"\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}", "a = 1\nb = 2"),
    ],
)
def test_a_formula_is_readable(latex, text):
    assert readable(latex) == text


def test_chinese_fills_its_lines_and_none_starts_with_punctuation():
    shown = lines(markdown_view("先用 Tensor " + "一二三四五六七八九，" * 6), 21)
    assert all(17 <= cell_len(line) <= 21 for line in shown[:-1])
    assert not any(line.startswith("，") for line in shown)


def test_a_table_with_chinese_lines_up():
    head, _, row = lines(markdown_view("| 名字 | 含义 |\n|---|---|\n| x | 输入 |"))
    assert cell_len(head.partition("含")[0]) == cell_len(row.partition("输")[0])


def test_markup_is_drawn_and_spaces_beside_it_are_kept():
    shown = lines(markdown_view("A **bold** `list[int]` [link](a.md) $x^2$\n\n- one\n  - two\n\n> said"))
    assert shown == ["A bold list[int] link x²", "", "• one", "  • two", "", "▎ said"]


def test_parameters_come_from_the_other_language_where_the_text_has_none(workspace):
    base = workspace.build(
        {
            "tea/__init__.py": 'def brew(leaves):\n    """Steep.\n\n    :param leaves: How many grams.\n    """',
            "brew.rst": "brew\n====\n\n.. py:function:: tea.brew(leaves)\n\n泡一壶茶。\n",
        }
    )
    for lang in ("en", "zh"):
        assert (
            "\n".join(lines(Renderer(80).page(entry_blocks(base.show("brew", lang=lang))), 80)).count("How many grams.")
            == 1
        )
