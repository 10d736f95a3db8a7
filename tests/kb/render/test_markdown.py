"""Text stays text in Markdown, whatever stands beside it."""

import pytest

from kb.model.records import LinkKind
from kb.model.tree import Code, Heading, Item, List, Math, Paragraph, Quote, Reference, Styled, table
from kb.render.markdown_document import markdown
from kb.render.plain.document import plain
from kb.text.markdown import parse


def line(*nodes):
    return Paragraph(nodes)


def styled(style, *nodes):
    return Styled(style, nodes)


@pytest.mark.parametrize(
    ("node", "written", "shown"),
    [
        (line(Code("a"), Code("`<script>")), "`a` `` `<script> ``", "a `<script>"),
        (line(Math("a", "a"), Math("b", "b")), "$a$ $b$", "a b"),
        (line(Math("<b>{", "<b>{")), "`<b>{`", "<b>{"),
        (line(Math("}<b>{", "}<b>{")), "`}<b>{`", "}<b>{"),
        (line(Math("<b>\\", "<b>\\")), "`<b>\\`", "<b>\\"),
        (line(Math("\\{a", "{a")), "$\\{a$", "{a"),
        (line(styled("del", "a"), styled("del", "b")), "~~a~~<del>b</del>", "ab"),
        (line(styled("strong", "a", styled("strong", "b"))), "**ab**", "ab"),
        (line(styled("strong", styled("em", Code("a")), " b")), "<strong>*`a`* b</strong>", "a b"),
        (line(styled("strong", styled("em", "a"))), "***a***", "a"),
        (line(styled("em", "(a)"), "\u200d"), "<em>(a)</em>\u200d", "(a)\u200d"),
        (line(Reference(LinkKind.URL, "a\x07", ("b",))), "[b](<a\x07>)", "b"),
        (line("a\r# b"), "a # b", "a # b"),
        (Quote((line("a\x0cb\u2028c"),)), "> a\x0cb\u2028c", "a b c"),
        (List((Item((line("a\x85b\nc"),)),)), "- a\x85b\n  c", "- a b c"),
        (Heading(2, ("#",)), "## \\#", "#"),
        (Heading(2, ("Sets {#a}",)), "## Sets {#a&#125;", "Sets {#a}"),
        (Heading(2, ("GET /users/{id}",)), "## GET /users/{id}", "GET /users/{id}"),
    ],
)
def test_markdown_reads_back_as_the_same_text(node, written, shown):
    assert markdown([node]) == written
    assert " ".join(plain(parse(written)).split()) == shown


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("a|b", r"a\|b"),
        (r"a\|b", r"a\\\|b"),
        (Code("a|b"), r"`a\|b`"),
        (Code(r"a\|b"), r"`a\\|b`"),
        (Code(r"`a\|b"), r"`` `a\\|b ``"),
        (Math(r"\|x\|", "‖x‖"), r"$\\|x\\|$"),
    ],
)
def test_a_cell_keeps_its_pipes_and_the_backslashes_before_them(cell, written):
    text = markdown([table([[cell, "c"]])])
    assert text.splitlines()[0] == f"| {written} | c |"
    assert markdown(parse(text)) == text
