"""What a plain query finds, and what its hit shows."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kb
from kb.search import retrieval

PAGES = {
    "shape.md": "# Shapes\n\n返回张量的形状。",
    "call.md": "# Calls\n\n调用reshape之后，内存不变。",
    "limit.md": "# Limits\n\nSet MAX_POOL_SIZE before you start.",
    "pool.md": "# Pool\n\nA pool has a max size. The pool is a pool of blocks, up to its size.",
    "words.md": "# Keywords\n\nSome words.\n\n## if\n\nBranches.\n\n## with\n\nContexts.\n\n## x\n\nA name.",
    "odd.md": "# Odd\n\nSee os.path, and it's read-only. Pass `**kwargs` to `paddle::Tensor`, or slice `x[0:2]`.",
    "types.rst": "Types\n=====\n\n==== ====\nBits Name\n==== ====\n16   ``demo.half``\n==== ====\n",
    "near.md": "# Half a demo\n\nThe demo shows half of it.",
    "verbs.md": "# Verbs\n\nInputs are normalized after padding.",
    "api.rst": """
        Reference
        =========

        .. py:class:: demo.nn.Conv2d(size)

           A convolution.

        .. py:class:: demo.sparse.nn.Conv2d(size)

           A convolution, for Conv2d on sparse input. Unlike Conv2d it skips zeros.

        .. py:class:: demo.nn.AdaptiveAvgPool2D(size)

           Averages windows.

        .. py:function:: demo.fill_(x)

           Fill in place: fill, fill.

        .. py:function:: demo.fill(x)

           Returns a copy.
    """,
}


@pytest.fixture
def base(workspace):
    return workspace.build(PAGES)


def found(base, query, **options):
    return [hit.name or hit.path for hit in base.search(query, **options).hits]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.highlights]


@pytest.mark.parametrize("query", ["张量", "量的形", "形", "状", "返回张量的形状"])
def test_chinese_matches_by_substring(base, query):
    (hit,) = base.search(query).hits
    assert (hit.path, marked(hit)) == ("shape.md", [query])


def test_characters_that_are_not_adjacent_do_not_match(base):
    assert found(base, "张形") == []


@pytest.mark.parametrize("query", ["reshape", "ｒｅｓｈａｐｅ", "RESHAPE", "reshaping", "resha"])
def test_a_word_inside_chinese_is_found(base, query):
    (hit,) = base.search(query).hits
    assert (hit.path, marked(hit)) == ("call.md", ["reshape"])


@pytest.mark.parametrize("query", ["normalize", "pad", "input"])
def test_words_match_in_other_forms(base, query):
    assert "verbs.md" in found(base, query)


def test_an_identifier_matches_by_its_parts_and_best_whole(base):
    assert "limit.md" in found(base, "pool")
    assert found(base, "MAX_POOL_SIZE")[0] == "limit.md"


@pytest.mark.parametrize(
    "query", ["conv2d", "nn.Conv2d", "demo.nn.Conv2d", "nn conv 2d", "Conv2d()", "Covn2d", "Conv22d"]
)
def test_a_name_comes_first_however_it_is_typed(base, query):
    assert found(base, query)[0] == "demo.nn.Conv2d"


def test_a_name_is_found_by_its_words_and_by_its_module(base):
    assert found(base, "adaptive avg pool 2d")[0] == "demo.nn.AdaptiveAvgPool2D"
    assert "demo.nn.Conv2d" in found(base, "demo.nn.")


def test_a_lone_digit_or_letter_of_a_name_is_no_match(base):
    assert "odd.md" not in found(base, "conv2d")


def test_a_last_underscore_tells_names_apart(base):
    assert found(base, "demo fill")[0] == "demo.fill"
    assert found(base, "fill_")[0] == "demo.fill_"


@pytest.mark.parametrize("word", ["if", "with", "x"])
def test_no_stop_list_hides_a_heading(base, word):
    assert {hit.path: hit.section for hit in base.search(word).hits}["words.md"] == word


@pytest.mark.parametrize("query", ["os.path", "it's", "read-only", "**kwargs", "paddle::Tensor", "x[0:2]", '"kwargs'])
def test_punctuation_is_literal(base, query):
    assert found(base, query)[0] == "odd.md"


@pytest.mark.parametrize("query", ["", " ", "?!", "*", '""', "zzzqqq"])
def test_a_query_with_nothing_to_find_has_no_hits(base, query):
    assert base.search(query).total == 0


def test_a_table_is_searchable(base):
    assert found(base, "demo.half")[0] == "types.rst"


def test_a_question_needs_not_every_word(base):
    assert found(base, "how do I make the pool of blocks bigger")[0] == "pool.md"


def test_a_hit_has_its_best_section_and_that_address(workspace):
    workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org/p", "site": "mkdocs"})
    filler = "Nothing here matters. " * 30
    page = f"# Top\n\nA kettle.\n\n## Boiling\n\n{filler}The kettle whistles loudly. {filler}"
    (hit,) = workspace.build({"a.md": page}).search("kettle whistle").hits
    assert (hit.section, hit.url) == ("Boiling", "https://example.org/p/a/#boiling")
    assert marked(hit) == ["kettle", "whistles"]
    assert len(hit.snippet) < 170


def test_a_whole_heading_beats_a_short_text_with_its_words(workspace):
    guide = "# Guide\n\n" + "".join(f"## Part {n}\n\n{'Other words here. ' * 20}\n\n" for n in range(10))
    more = "This note has a few more words, as the opening of any real page does."
    pages = {f"{n}.md": f"# {n}\n\nOn {'uploads and streaming' if n < 2 else 'sand'}. {more}" for n in range(12)}
    base = workspace.build(pages | {"guide.md": f"{guide}## Streaming uploads\n\nHow."})
    hit = base.search("the streaming upload").hits[0]
    assert (hit.path, hit.section) == ("guide.md", "Streaming uploads")


def test_pages_of_hits_do_not_overlap(workspace):
    base = workspace.build({f"{n}.md": "# Same\n\nEqual words." for n in range(7)})
    pages = [found(base, "equal", limit=3, offset=offset) for offset in (0, 3, 6, 9)]
    assert sorted(path for page in pages for path in page) == [f"{n}.md" for n in range(7)]
    assert base.search("equal", limit=0).total == 7


def test_common_words_only_rank_once_rare_ones_have_enough_matches(workspace, monkeypatch):
    monkeypatch.setattr(retrieval, "ENOUGH", 2)
    pages = {f"common{n}.md": "# C\n\nwater" for n in range(3)} | {f"other{n}.md": "# O\n\nsand" for n in range(5)}
    base = workspace.build(pages | {"a.md": "# A\n\nteapot kiln", "b.md": "# B\n\nteapot water"})
    assert found(base, "teapot water") == ["b.md", "a.md"]
    assert base.search("water").total == 4


def test_an_overlong_query_is_refused(base):
    with pytest.raises(kb.KbError, match="1,000 characters"):
        base.search("a" * 1001)


PIECES = [
    "OR",
    "AND",
    "NOT",
    "-",
    "(",
    ")",
    '"',
    "*",
    " ",
    " ",
    " ",
    "pool",
    "张",
    "kind:",
    "name:",
    "api",
    ".",
    "_",
    "\0",
]


def test_any_query_gets_hits_or_a_clear_error(base):
    @given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)))
    def check(query):
        try:
            result = base.search(query)
        except kb.KbError as error:
            assert "kb.db" not in str(error)  # That would be SQLite's complaint, not kb's.
        else:
            assert len(result.hits) == min(result.total, 10)
            assert all(0 <= start < end <= len(hit.snippet) for hit in result.hits for start, end in hit.highlights)

    check()


def test_a_snippet_stays_out_of_the_parameters_that_follow(workspace):
    workspace.configure({"name": "kit", "path": "kit"})
    code = '''
        def unique(subset):
            """Remove duplicate rows.

            Indexes are ignored.

            Parameters
            ----------
            subset : list
                The columns to compare.
            keep : str
                Which one stays.

            Examples
            --------
            >>> unique(table)  # Remove them.
            """
    '''
    workspace.write({"__init__.py": code}, under="kit")
    base = workspace.build()
    assert base.search("duplicate rows").hits[0].snippet == "Remove duplicate rows. Indexes are ignored."
    assert base.search("remove from table").hits[0].snippet.startswith("Remove duplicate rows.")
    assert base.search("table").hits[0].snippet == ">>> unique(table) # Remove them."
    assert base.search("compare columns").hits[0].snippet == "- subset (list) - The columns to compare."


def test_a_corrected_typo_is_reported(workspace, base):
    assert [base.search(query).corrected for query in ("nn.Covn2d", "avreages windows", "conv2d")] == [
        "nn.Conv2d",
        "averages windows",
        None,
    ]
    assert workspace.run("search", "avreages").err == 'kb: corrected a typo, and searched for "averages".\n'


@pytest.mark.parametrize("word", ["CORS", "cors", "react", "docker", "HTTPX"])
def test_an_acronym_or_a_real_word_is_reported_and_not_corrected(workspace, word):
    api = "API\n===\n\n.. py:function:: kit.cos(x)\n\n   Cosine.\n"
    base = workspace.build({"a.md": "# A\n\nEnable the ors and the core to reach a locker by HTTPS.", "api.rst": api})
    result = base.search(f"enable {word}")
    assert (result.corrected, result.notice, result.total) == (None, f'no entry has "{word}".', 1)
    assert base.search(word).total == 0


def test_a_word_that_no_entry_has_any_more_is_no_correction(workspace):
    base = workspace.build({"a.md": "# A\n\nA kettle.", "b.md": "# B\n\nA kettle, a teapot."})
    workspace.build({"b.md": "# B\n\nNothing."})
    assert (base.search("kettel").corrected, base.search("teapto").corrected) == ("kettle", None)


@pytest.mark.parametrize("synonyms", [["lr", "learning rate"], [["lr"]], {"lr": "learning rate"}])
def test_synonyms_that_are_not_in_groups_are_explained(workspace, synonyms):
    workspace.configure(synonyms=synonyms)
    assert "as in `- [lr, learning rate]`" in workspace.run("build").err


def test_only_a_query_that_names_a_standard_module_is_told_to_add_it(workspace):
    page = "# Deploy\n\nEdit `site.yml` and `math.h`, and call `os.getenv`."
    workspace.project.config.write_text("sources: [{name: code, path: docs}]")
    base = workspace.build({"a.md": page, "shop/__init__.py": 'def pay():\n    "Pay."'})
    named = ("os.getenv", "pathlib", "deploy pathlib", "kind:page os.getenv", "deploy with pathlib.Path objects")
    others = ("site.yml", "math.h", "source:code deploy", "code:deploy", "param:signal", "deploy NOT random")
    queries = (*named, *others, "select what to deploy")
    assert tuple(query for query in queries if "`kb add " in (base.search(query).notice or "")) == named
