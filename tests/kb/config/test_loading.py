"""kb.yaml, as people type it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KbError
from kb.config.load import parse_config
from kb.config.project import find_project
from kb.config.splicing import with_label, without_label

ONE = "sources:\n  - name: guide\n    path: docs\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "sources:\n  - name: a\n    path: x\n  - name: guide\n",
            'kb.yaml:4: source "guide" has no path, git, pypi or',
        ),
        (ONE + "    exlude: [a]\n", 'kb.yaml:4: unknown setting "exlude". Did you mean "exclude"'),
        (ONE + "    git: x\n", "kb.yaml:4: .* both path and git"),
        (ONE + "    site: hugo\n", 'kb.yaml:4: "site" must be github, mkdocs or sphinx'),
        (ONE + "    encoding: klingon\n", 'kb.yaml:4: .* unknown encoding "klingon"'),
        (ONE + "    encoding: hex\n", "kb.yaml:4: .* unknown encoding"),
        (ONE + "    inspect: true\n", "kb.yaml:4: .* only for an installed"),
        (ONE + "    private: perhaps\n", 'kb.yaml:4: in "private": expected true or false, got text'),
        (ONE + "    url: example.org\n", "kb.yaml:4: .* whole address"),
        (ONE + "  - {name: guide, path: b}\n", "kb.yaml:4: .* earlier source"),
        (ONE + "sources: []\n", 'kb.yaml:4: "sources" is set twice'),
        (ONE + "\tlabels: {}\n", "kb.yaml:4: not valid YAML.*spaces, not tabs"),
        (ONE + "    exclude: *.tmp\n", "kb.yaml:4: not valid YAML.*in quotes"),
        ("sources:\n  - path: docs\n", "kb.yaml:2: this source has no name"),
        ("sources: docs\n", 'kb.yaml:1: in "sources": expected a list, got text'),
        ("sources: [docs]\n", "kb.yaml:1: .* expected a mapping, got text"),
        ("- a\n", "kb.yaml:1: .* expected a mapping, got a list"),
        ("a: &a [*a]\n", "kb.yaml:1: YAML that expands"),
    ],
)
def test_a_wrong_file_gets_its_line_and_the_cause(text, message):
    with pytest.raises(KbError, match=message):
        parse_config(text)


def test_values_are_read_as_typed():
    (source,) = parse_config("sources:\n- {name: no, git: x, ref: 1.10, exclude: drafts/, private: yes, url: }").sources
    assert (source.name, source.ref, source.exclude, source.private, source.url) == (
        "no",
        "1.10",
        ("drafts/",),
        True,
        None,
    )


def test_sources_may_share_settings_through_an_anchor():
    config = parse_config("sources:\n- &base {name: a, path: a, site: mkdocs}\n- {<<: *base, name: b}")
    assert [(source.name, source.site) for source in config.sources] == [("a", "mkdocs"), ("b", "mkdocs")]


@pytest.mark.parametrize("text", ["", "# Nothing yet\n", "sources:\nlabels:\naudit:\n"])
def test_an_empty_file_is_an_empty_project(text):
    assert parse_config(text).sources == ()


WORDS = [
    "sources",
    "name",
    "path",
    "labels",
    "audit",
    ": ",
    "- ",
    "\n",
    "  ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "&a ",
    "*a",
    "<<",
    "? ",
]


@given(st.lists(st.sampled_from(WORDS), max_size=25).map("".join))
def test_any_text_is_a_config_or_a_clear_error(text):
    try:
        assert isinstance(parse_config(text).sources, tuple)
    except KbError as error:
        assert str(error).startswith("kb.yaml:")


@pytest.mark.parametrize(
    "text",
    [
        ONE + "# On audits\naudit: {math: katex}",
        ONE + "labels:  # Ours\n# On audits\naudit:\n",
        ONE + "labels:\n    guide:b.md:  # Why\n    - x\n\n# On audits\naudit:\n",
        ONE + "labels: {}\n# On audits\n",
    ],
)
def test_a_label_comes_and_goes_and_every_comment_stays(text):
    key, before = 'guide:a "b": #c.md', parse_config(text).labels
    added = with_label(with_label(text, key, ("one",)), key, ("two", "three"))
    assert parse_config(added).labels == before | {key: ("two", "three")}
    removed = without_label(added, key)
    assert parse_config(removed).labels == before
    assert (removed.count("#"), "# On audits" in removed) == (text.count("#"), True)


def test_the_project_is_the_given_then_the_environments_then_the_nearest_then_the_users(tmp_path, monkeypatch):
    (tmp_path / "a/b").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a/b")
    assert find_project().folder.parts[-2:] == ("kb", "project")
    (tmp_path / "kb.yml").touch()
    with pytest.raises(KbError, match="Rename it"):
        find_project()
    (tmp_path / "kb.yaml").touch()
    assert find_project().folder == tmp_path
    monkeypatch.setenv("KB_PROJECT", str(tmp_path / "a"))
    assert find_project().folder == tmp_path / "a"
    assert find_project(tmp_path / "kb.yaml").folder == tmp_path


@pytest.mark.parametrize(
    ("text", "said"),
    [(ONE.replace("name: ", "name:\xa0"), "Line 2 has a no-break"), (f"```yaml\n{ONE}```\n", "Markdown fence")],
)
def test_what_comes_with_a_paste_from_a_web_page_is_named(text, said):
    with pytest.raises(KbError, match=said):
        parse_config(text)
