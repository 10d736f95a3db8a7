"""The cases of words.yaml, in the terminal's search and in the browser's."""

from dataclasses import asdict
from pathlib import Path

import pytest
import yaml

CASES = yaml.load(Path(__file__).with_name("words.yaml").read_text("utf-8"), yaml.BaseLoader)
SEARCH = """
    const index = await module.open(given.url), found = {};
    for (const query of given.queries) found[query] = await index.search(query);
    return found;"""


@pytest.fixture(params=["terminal", "browser"])
def search_all(request, workspace):
    def in_terminal(base, queries):
        return {query: asdict(base.search(query)) for query in queries}

    def in_browser(_, queries):
        node, site = map(request.getfixturevalue, ("node", "empty_site"))
        assert workspace.run("export", site.export).status == 0
        return node(site.export / "kb-search.js", SEARCH, {"url": site.export_url, "queries": queries})

    return in_terminal if request.param == "terminal" else in_browser


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_words_find_their_page(workspace, search_all, case):
    first, marks, none = case["first"], case.get("marks", {}), case.get("none", [])
    workspace.configure(synonyms=case.get("synonyms", []))
    base = workspace.build({f"{name}.md": text for name, text in case["pages"].items()})
    found = search_all(base, [*first, *marks, *none])
    tops = {query: result["hits"][0] for query, result in found.items() if result["hits"]}
    assert {query: tops[query]["path"].removesuffix(".md") for query in first if query in tops} == first
    assert [query for query in none if query in tops] == []
    assert {query: [tops[query]["snippet"][a:b] for a, b in tops[query]["highlights"]] for query in marks} == marks
    corrected = {query: result["corrected"] for query, result in found.items() if result["corrected"]}
    assert corrected == case.get("corrected", {})
