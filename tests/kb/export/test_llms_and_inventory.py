"""The exports for language models and for other sites' links."""

import re
import subprocess
import sys
import zlib
from urllib.parse import unquote

import pytest

FILES = {
    "guide [1].md": "# Guide [one]\n\nSee [paths](窑/炉.md) and [the web](https://example.org/x).\n",
    "窑/炉.md": "# 窑炉\n\n点火。\n",
    "more.rst": "More\n====\n\n.. glossary::\n\n   slip cast\n      Poured.\n\n.. c:function:: int pot_fire(void)\n",
    "api.rst": "API\n===\n\n.. py:module:: pot\n\n.. py:class:: Path(a)\n\n   A way.\n\n   .. py:method:: walk()\n\n"
    "      Go.\n\n.. py:function:: path(b=1)\n\n   Make a :py:class:`Path`.\n",
}


def test_llms_txt_lists_a_markdown_file_for_each_entry_and_every_link_leads_to_one(workspace, tmp_path):
    base = workspace.build(FILES)
    out = tmp_path / "out"
    assert workspace.run("export", out, "--format", "llms", "--title", "Pots\n& pans").status == 0
    title, summary, *rest = filter(None, (out / "llms.txt").read_text("utf-8").splitlines())
    assert (title, summary[:2], rest[0]) == ("# Pots & pans", "> ", "## docs: pages")
    links = dict(re.fullmatch(r"- \[([^]]+)]\(([^)\s]+)\)(?:: .+)?", line).groups() for line in rest if line[0] != "#")
    assert len({link.lower() for link in links.values()}) == base.status().entries
    texts = {name: (out / unquote(link)).read_text("utf-8") for name, link in links.items()}
    assert "pot.path(b=1)" in texts["pot.path"]
    assert "[the web](https://example.org/x)" in texts["Guide (one)"]
    for name, target in (("Guide (one)", "# 窑炉"), ("pot.path", "# `pot.Path`")):
        link = re.search(r"]\((?!http)([^)]+)\)", texts[name])[1]
        assert ((out / unquote(links[name])).parent / unquote(link)).read_text("utf-8").startswith(target)


def test_markdown_that_is_exported_into_a_source_is_not_read_back(workspace):
    count = workspace.build(FILES).status().entries
    assert workspace.run("export", workspace.folder / "docs", "--format", "llms").status == 0
    assert workspace.build().status().entries == count


@pytest.mark.parametrize("url", ["https://example.org/pot", None])
def test_sphinx_links_to_our_site_through_objects_inv(workspace, tmp_path, url):
    workspace.configure({"name": "docs", "path": "docs", "url": url, "site": "sphinx"})
    base = workspace.build(FILES)
    ran = workspace.run("export", tmp_path / "out", "--format", "inventory")
    assert ("https://example.org/pot/objects.inv" if url else "static export") in ran.err
    conf = "extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {'pot': ('https://example.org/pot/', %r)}"
    index = "Ours\n====\n\n:py:meth:`pot.Path.walk` :py:func:`pot.path` :doc:`pot:窑/炉`"
    index += " :term:`slip cast` :c:func:`pot_fire`\n"
    workspace.write({"conf.py": conf % str(tmp_path / "out/objects.inv"), "index.rst": index}, under="theirs")
    subprocess.run([sys.executable, "-m", "sphinx", "-qWn", "theirs", "html"], cwd=workspace.folder, check=True)
    links = re.findall(r'href="(https://example.org/[^"]*)', (workspace.folder / "html/index.html").read_text("utf-8"))
    entries = [base.show(name) for name in ("pot.Path.walk", "pot.path", "窑/炉.md", "glossary.slip cast", "pot_fire")]
    assert links == [entry.url or f"https://example.org/pot/index.html?entry={entry.id}" for entry in entries]


def test_objects_inv_says_how_many_entries_are_on_no_site(workspace, tmp_path):
    workspace.write({"a.md": "# A"}, under="notes")
    workspace.configure({"name": "docs", "path": "docs", "url": "/pot"}, {"name": "notes", "path": "notes"})
    workspace.write(FILES)
    ran = workspace.run("export", tmp_path / "out", "--format", "inventory", "--json")
    assert "left out 1 entry with no address under /pot/" in ran.err
    assert ran.json["entries"] == sum(bool(entry["url"]) for entry in workspace.run("list", "--json").json["entries"])


def test_llms_full_txt_has_every_entry_and_links_are_whole_with_a_url(workspace, tmp_path):
    workspace.build(FILES)
    assert workspace.run("export", tmp_path / "out", "--format", "llms", "--url", "https://example.org/ai").status == 0
    index, full = ((tmp_path / "out" / name).read_text("utf-8") for name in ("llms.txt", "llms-full.txt"))
    for link in re.findall(r"]\((.+?)\)", index):
        assert link.startswith("https://example.org/ai/llms/")
        assert (tmp_path / "out" / unquote(link.partition("/ai/")[2])).read_text("utf-8").strip() in full


@pytest.mark.parametrize("site", ["sphinx", "dirhtml"])
def test_objects_inv_names_pages_and_c_objects_as_sphinx_does(workspace, tmp_path, site):
    workspace.configure({"name": "all", "path": ".", "url": "https://example.org/", "site": site})
    pages = {
        "index.rst": "Home\n====\n",
        "a/index.rst": "A\n===\n",
        "a/b.rst": "B\n===\n\n.. c:struct:: Pot\n\n   Clay.\n",
    }
    workspace.build({"conf.py": "project = 'a'", **pages})
    workspace.run("export", tmp_path / "out", "--format", "inventory")
    rows = zlib.decompress((tmp_path / "out/objects.inv").read_bytes().split(b"\n", 4)[4]).decode().splitlines()
    assert {" ".join(row.split()[:2]) for row in rows} == {
        "index std:doc",
        "a/index std:doc",
        "a/b std:doc",
        "Pot c:struct",
    }
