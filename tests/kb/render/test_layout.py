"""One layout, in every medium."""

import html
import re

import pytest
from rich.console import Console

import kb
from kb.render import markdown_blocks
from kb.render.html.entry import entry_html
from kb.render.layout.entry import entry_blocks
from kb.render.plain.blocks import blocks_text
from kb.render.rich.blocks import Renderer


def drawn(entry):
    console = Console(width=200, color_system=None)
    with console.capture() as capture:
        console.print(Renderer(200).page(entry_blocks(entry)))
    return capture.get()


MEDIA = {
    "plain": lambda entry: blocks_text(entry_blocks(entry)),
    "rich": drawn,
    "markdown": lambda entry: markdown_blocks.Renderer().page(entry_blocks(entry)),
    "html": lambda entry: html.unescape(re.sub("<[^>]*>", "", entry_html(entry))),
}


@pytest.mark.parametrize("medium", MEDIA)
@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("tinygrid.sum", ["tinygrid.sum", "tinygrid.sum(x", "Parameters", "Mappings", "torch.sum"]),
        ("torch.cat", ["torch.cat → tinygrid.concat", "The target lacks", "torch.cat(tensors", "rename", "Example"]),
        ("memory_pool.md", ["the memory pool", "Discussed in", "Review comments", "line ", "power of two"]),
    ],
)
def test_every_medium_has_the_same_parts_in_the_same_order(demo, medium, name, parts):
    with kb.open(demo) as base:
        shown = MEDIA[medium](base.show(name))
    assert re.search(".*".join(map(re.escape, parts)), shown, re.DOTALL)


def test_a_mappings_note_is_text_but_for_its_formulas(workspace):
    note = "Pass *args* for $5 or $6. So $x^2$, and $$y$$"
    params = f"[{{source: a, target: b, note: '{note}'}}]"
    base = workspace.build({"m.yaml": f"api_mappings: [{{source_api: a.f, target_api: b.f, params: {params}}}]"})
    page = entry_html(base.show("a.f"))
    assert "Pass *args* for $5 or $6. So <math>" in page
    assert '<div class="formula"' in page
