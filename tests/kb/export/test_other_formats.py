"""The feed, and the indexes for other engines."""

import json
import re

import pytest
from whoosh import index
from whoosh.qparser import MultifieldParser

PAGES = {
    "index.md": "# Home\n\nWrite `<b>bold</b>` & go.",
    "guide/张 量.md": (
        "# 张量\n\n介绍。\n\n## 形状\n\n返回张量的形状，调用reshape之后不变。\n\n## Pools\n\nSet MAX_POOL_SIZE."
    ),
}
PAGE = "guide/%E5%BC%A0%20%E9%87%8F/"


@pytest.fixture
def export(workspace, tmp_path):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org/proj", "site": "mkdocs"})
    workspace.build(PAGES)

    def read(format, name):
        read.ran = workspace.run("export", tmp_path / "out", "--format", format)
        assert read.ran.status == 0
        return (tmp_path / "out" / name).read_text("utf-8") if name else tmp_path / "out"

    return read


def test_the_feed_is_json_feed(export):
    feed = json.loads(export("feed", "feed.json"))
    assert (feed["version"], feed["title"]) == ("https://jsonfeed.org/version/1.1", "Documentation")
    home = feed["items"][0]
    assert (home["url"], home["content_text"]) == ("https://example.org/proj/", "Home\n\nWrite <b>bold</b> & go.")
    assert home["_kb"]["path"] == "index.md"
    assert None not in home.values()


def test_ndjson_has_one_key_and_flat_values(export):
    documents = [json.loads(line) for line in export("ndjson", "entries.ndjson").splitlines()]
    assert [document["title"] for document in documents] == ["Home", "张量"]
    for document in documents:
        assert [name for name in document if name.lower().endswith("id")] == ["id"]
        assert re.fullmatch(r"[\w-]+", document["id"], re.ASCII)
        assert all(isinstance(part, str) for value in document.values() for part in value)


def test_the_search_servers_settings_name_only_fields_that_the_lines_have(workspace, export):
    workspace.write({"api.rst": ".. py:class:: pot.nn.LSTMCell_v2\n\n   A cell."})
    (line,) = (json.loads(line) for line in export("ndjson", "entries.ndjson").splitlines() if '"kind":"api"' in line)
    assert (line["short_name"], line["name_words"]) == ("LSTMCell_v2", "LSTM Cell v 2")
    meilisearch, opensearch = (json.loads(export("ndjson", f"{name}.json")) for name in ("meilisearch", "opensearch"))
    fields = {*meilisearch["searchableAttributes"], *meilisearch["filterableAttributes"]}
    assert fields | set(opensearch["mappings"]["properties"]) == set(line) - {"url"}


def test_mkdocs_has_plain_text_and_a_page_before_its_sections(export):
    found = json.loads(export("mkdocs", "search_index.json"))
    assert [doc["location"] for doc in found["docs"]] == ["", PAGE, f"{PAGE}#_2", f"{PAGE}#pools"]
    assert found["docs"][0]["text"] == "Write <b>bold</b> & go."
    assert (found["config"]["lang"], found["config"]["min_search_length"]) == (["en"], 1)
    assert "lang: [en, ja]" in export.ran.err


def test_mkdocs_gets_chinese_words_where_the_site_can_keep_them(export, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "lunr.ja.js").touch()
    found = json.loads(export("mkdocs", "search_index.json"))
    text = found["docs"][2]["text"]
    assert found["config"]["lang"] == ["en", "ja"]
    assert text[:200].strip() == "返回张量的形状，调用reshape之后不变。"
    assert {"形", "张量", "量的形", "reshape"} <= set(text.split())


def test_material_has_escaped_html_and_replaces_the_mkdocs_index(export):
    export("mkdocs", "search_index.json")
    found = json.loads(export("material", "search_index.json"))
    assert found["docs"][0]["text"] == "<p>Write &lt;b&gt;bold&lt;/b&gt; &amp; go.</p>"
    assert set(found["config"]["fields"]) == {"title", "text", "tags"}
    assert re.split(found["config"]["separator"], "调用a_b之后*") == ["调", "用", "a", "b", "之", "后*"]


def test_mkdocs_addresses_come_from_paths_where_there_is_no_url(workspace, tmp_path):
    workspace.build({"guide/README.md": "# Guide", "guide/reindex.md": "# Again"})
    ran = workspace.run("export", tmp_path / "out", "--format", "mkdocs")
    docs = json.loads((tmp_path / "out" / "search_index.json").read_bytes())["docs"]
    assert [doc["location"] for doc in docs] == ["guide/", "guide/reindex/"]
    assert "guessed from paths" in ran.err


@pytest.mark.parametrize("query", ["张量", "量的形", "形", "reshape", "pools", "MAX_POOL_SIZE", "kind:page 形状"])
def test_whoosh_searches_its_index(export, query):
    opened = index.open_dir(export("whoosh", None))
    with opened.searcher() as searcher:
        hits = searcher.search(MultifieldParser(["title", "text", "cjk"], opened.schema).parse(query))
        assert [hit["url"] for hit in hits] == [f"https://example.org/proj/{PAGE}"]


def test_the_whoosh_index_opens_without_kb(export):
    (contents,) = export("whoosh", None).glob("*.toc")
    assert b"kb." not in contents.read_bytes()
