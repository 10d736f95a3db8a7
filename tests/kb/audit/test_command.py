"""kb audit: on a project and on files, its formats, and what CI needs."""

import csv
import io
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

from kb.cli.app import run

BROKEN = "# A\n\n[one](one.md)\n\n[two](two.md)\n"


def subjects(ran):
    return [finding["subject"] for finding in ran.json["findings"]]


def test_a_stale_project_is_built_first_and_errors_fail(workspace):
    workspace.build({"a.md": "# A\n"})
    assert workspace.run("audit").out == "No findings.\n"
    workspace.write({"a.md": "# A\n\n[one](one.md)\n"})
    ran = workspace.run("audit")
    assert ran.status == 1
    assert ran.out.startswith('docs/a.md:3: error broken-link: The link to "one.md"')


def test_a_store_file_is_audited_without_its_sources(workspace, capsys, document):
    workspace.build({"a.md": document("`out`", "``out``")}).close()
    shutil.rmtree(workspace.folder / "docs")
    assert run(["--project", str(workspace.project.store), "audit"]) == 0
    assert "warning double-backticks" in capsys.readouterr().out


def test_files_need_no_project_and_leave_nothing_behind(alone):
    files = {"guide/a.md": "# A\n\n[b](../b.md) ![x](img/x.png) [gone](../sub/c.md)\n", "b.md": "[x](no.md)"}
    status, out, _ = alone(files | {"guide/img/x.png": b"", "r.rst": "See :ref:`elsewhere`.\n"}, "guide/a.md", "r.rst")
    assert (status, out.count("broken-link")) == (1, 1)
    assert out.startswith('guide/a.md:3: error broken-link: The link to "../sub/c.md"')
    assert not Path(".kb").exists()


def test_a_formula_cannot_write_to_standard_output(workspace):
    workspace.write({"a.md": "# A\n\n$\\message{hello} x$\n"})
    done = subprocess.run([sys.executable, "-m", "kb", "audit", "docs"], capture_output=True, text=True)
    assert done.stdout == "No findings.\n"


def test_a_module_is_checked_under_its_public_name(alone):
    module = 'def f(x):\n    """Does.\n\n    Args:\n        x: One.\n        y: Two.\n    """\n\ndef g(): ...\n'
    files = {"lib/__init__.py": "from lib._own import f, g\n", "lib/_own.py": module}
    part, whole = alone(files, "lib/_own.py")[1], alone(files, "lib")[1]
    assert "lib/_own.py:2: error param-mismatch: The docstring of lib.f" in part
    assert "missing-doc" not in part
    assert "lib.g has no docstring" in whole


@pytest.mark.parametrize(
    ("files", "said"), [({}, "a.md does not exist"), ({"a.md": "# 标题".encode("gbk")}, "a.md: not valid utf-8")]
)
def test_a_file_that_cannot_be_read_does_not_pass(alone, files, said):
    status, _, err = alone(files, "a.md")
    assert status == 2
    assert said in err


def test_files_of_a_project_have_its_settings_and_its_apis(workspace, document):
    workspace.configure({"name": "docs", "path": "docs", "encoding": "gbk", "exclude": ["drafts/", "!", "[z-a]"]})
    workspace.build({"sum.rst": "sum\n===\n\n.. py:function:: new.sum(x, axes=0)\n\nAdds up.\n"})
    workspace.write({"a.md": document("The array.", "数组").encode("gbk"), "drafts/b.md": BROKEN})
    (finding,) = workspace.run("audit", "docs/a.md", "docs/drafts/b.md", "--json").json["findings"]
    assert (finding["rule"], finding["source"], finding["path"]) == ("signature-vs-reference", "docs", "a.md")


@pytest.mark.parametrize(
    ("settings", "arguments", "wanted"),
    [
        ({}, ["--select", "bad-*"], ["x^1^2"]),
        ({}, ["--ignore", "bad-formula,missing-doc"], ["one.md", "two.md"]),
        ({"ignore": ["broken-link"]}, [], ["x^1^2"]),
        ({"ignore": ["broken-link"]}, ["--select", "broken-link"], ["one.md", "two.md"]),
        ({"suppress": {"docs:*.md": ["broken-link"]}}, [], ["x^1^2"]),
        ({"suppress": {"a.md": ["broken-link:one.md"]}}, [], ["two.md", "x^1^2"]),
        ({"suppress": {"a.md": ["broken-link:one.md"]}}, ["docs"], ["two.md", "x^1^2"]),
    ],
)
def test_rules_are_chosen_and_findings_suppressed(workspace, settings, arguments, wanted):
    workspace.configure(audit=settings)
    workspace.write({"a.md": BROKEN + "\n$x^1^2$\n"})
    assert subjects(workspace.run("audit", "--json", *arguments)) == wanted


def test_a_mistyped_rule_is_refused(workspace):
    ran = workspace.run("audit", "--ignore", "broken-links")
    assert (ran.status, ran.err) == (2, 'kb: --ignore: there is no rule "broken-links". Did you mean "broken-link"?\n')
    workspace.configure(audit={"suppress": {"a.md": ["links"]}})
    assert "kb.yaml: audit.suppress" in workspace.run("audit").err


def test_coverage_can_fail_the_audit(workspace):
    workspace.write({"lib/__init__.py": 'def a():\n    """The first of two."""\n\ndef b(): ...\n'})
    ran = workspace.run("audit", "--coverage", "--fail-under", "50")
    assert ran.status == 0
    assert ran.out.split("\n")[2].split() == ["lib", "2", "50.0%", "50.0%"]
    ran = workspace.run("audit", "--ignore", "missing-doc", "--fail-under", "50.1")
    assert (ran.status, "coverage is 50.0%, under 50.1%" in ran.err) == (1, True)


def test_a_baseline_survives_moved_lines_and_lets_only_new_faults_fail(workspace):
    workspace.write({"a.md": BROKEN})
    assert workspace.run("audit", "--baseline", "base.json", "--update-baseline").status == 0
    workspace.write({"a.md": BROKEN.replace("# A", "# A\n\nMore words.")})
    assert workspace.run("audit", "--baseline", "base.json").status == 0
    assert workspace.run("audit", "docs/a.md", "--baseline", "base.json").status == 0
    workspace.write({"a.md": "# A\n\n[one](one.md)\n\n[again](one.md)\n"})
    ran = workspace.run("audit", "--baseline", "base.json", "--json")
    assert (ran.status, subjects(ran)) == (1, ["one.md"])
    assert "also lists 1" in ran.err


def test_updating_a_baseline_from_one_file_keeps_the_rest(workspace):
    workspace.write({"a.md": BROKEN, "b.md": BROKEN})
    workspace.run("audit", "--baseline", "base.json", "--update-baseline")
    workspace.write({"a.md": "# A\n"})
    workspace.run("audit", "docs/a.md", "--baseline", "base.json", "--update-baseline")
    assert Path("base.json").read_text() == (
        '{"format": 1, "findings": [\n'
        '{"source":"docs","path":"b.md","name":"","rule":"broken-link","subject":"one.md"},\n'
        '{"source":"docs","path":"b.md","name":"","rule":"broken-link","subject":"two.md"}\n'
        "]}\n"
    )


@pytest.mark.parametrize(
    ("content", "said"), [('{"format": 2}', "newer kb"), ("<<<<<<< HEAD", "not a baseline"), ("[]", "not a baseline")]
)
def test_a_file_that_is_no_baseline_is_refused_and_kept(workspace, content, said):
    Path("base.json").write_text(content)
    ran = workspace.run("audit", "--baseline", "base.json", "--update-baseline")
    assert (ran.status, said in ran.err, Path("base.json").read_text()) == (2, True, content)


def commit(author):
    identity = ["-c", f"user.name={author}", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Write"]):
        subprocess.run(["git", *arguments], check=True)


def test_authors_come_from_blame_and_group_the_work_table(workspace):
    workspace.write({"a.md": BROKEN})
    commit("First Writer")
    workspace.write({"a.md": BROKEN + "\n[six](six.md)\n"})
    commit("=李")
    workspace.write({"a.md": BROKEN + "\n[six](six.md)\n\n[ten](ten.md)\n", "new.md": "[x](x.md)"})
    authors = [finding["author"] for finding in workspace.run("audit", "--json").json["findings"]]
    assert authors == ["First Writer", "First Writer", "=李", None, None]
    table = workspace.run("audit", "--format", "markdown", "--by-author").out
    assert [line for line in table.split("\n") if line.startswith("#")] == [
        "## First Writer (2)",
        "## =李 (1)",
        "## No author (2)",
    ]
    rows = list(csv.reader(io.StringIO(workspace.run("audit", "--format", "csv").out.removeprefix("\ufeff"))))
    assert rows[0] == ["API", "Problem", "Author", "Assignee", "PR"]
    assert rows[3][2:] == ["'=李", "", ""]
    assert "First Writer" not in workspace.run("audit", "--no-blame").out


def test_a_shallow_clone_blames_nobody_for_what_it_cannot_see(workspace, tmp_path, monkeypatch, capsys):
    workspace.write({"a.md": BROKEN})
    commit("First Writer")
    workspace.write({"b.md": "# B\n"})
    commit("Second Writer")
    subprocess.run(["git", "clone", "-q", "--depth=1", workspace.folder.as_uri(), tmp_path / "clone"], check=True)
    monkeypatch.chdir(tmp_path / "clone")
    assert run(["audit"]) == 1
    assert "Writer" not in capsys.readouterr().out


def test_a_documents_words_stay_text_in_every_format(workspace, monkeypatch):
    workspace.write({"=a,b.md": "# A\n\n[x](<100%25|*b* @you \x1b[0m.md>)\n"})
    monkeypatch.setenv("GITHUB_WORKSPACE", str(workspace.folder.parent))
    line = workspace.run("audit", "--format", "github").out.split("\n")[0]
    assert line.startswith('::error file=project/docs/=a%2Cb.md,line=3,title=broken-link::The link to "100%2525|')
    assert '"100%25\\|\\*b\\* @\u2060you ␛\\[0m.md"' in workspace.run("audit", "--format", "markdown").out
    assert workspace.run("audit", "--format", "csv").out.split("\n")[1].startswith('"\'=a,b.md"')
    assert "\x1b" not in workspace.run("audit").out


@pytest.mark.parametrize(
    ("severity", "wanted", "status"),
    [
        ({"broken-link": "warning"}, ["warning", "error"], 1),
        ({"bad-formula": "note", "*": "warning"}, ["warning", "note"], 0),
    ],
)
def test_a_rule_takes_the_severity_that_it_is_given(workspace, severity, wanted, status):
    workspace.configure(audit={"severity": severity})
    workspace.write({"a.md": "# A\n\n[one](one.md)\n\n$x^1^2$\n"})
    for ran in (workspace.run("audit", "--json"), workspace.run("audit", "docs", "--json")):
        assert ([finding["severity"] for finding in ran.json["findings"]], ran.status) == (wanted, status)


def test_a_warning_can_be_made_an_error(workspace, document):
    workspace.configure(audit={"severity": {"double-backticks": "error"}})
    workspace.write({"a.md": document("`out`", "``out``")})
    assert workspace.run("audit").status == 1


@pytest.mark.parametrize(
    ("severity", "said"), [({"broken-link": "off"}, "error, warning or note"), ({"links": "note"}, 'no rule "links"')]
)
def test_a_wrong_severity_is_refused(workspace, severity, said):
    workspace.configure(audit={"severity": severity})
    ran = workspace.run("audit")
    assert (ran.status, said in ran.err) == (2, True)


def test_a_missing_docstring_is_a_warning_only_in_a_new_project(workspace):
    workspace.configure({"name": "lib", "path": "lib"})
    workspace.write({"__init__.py": "def f(): ..."}, under="lib")
    assert workspace.run("audit").status == 1
    workspace.project.config.unlink()
    workspace.run("init")
    ran = workspace.run("audit")
    assert (ran.status, "warning missing-doc" in ran.out) == (0, True)


@pytest.mark.parametrize(("is_terminal", "flags", "shown"), [(False, [], 40), (True, [], 15), (True, ["--all"], 40)])
def test_a_long_report_ends_with_counts_and_the_next_step(workspace, monkeypatch, is_terminal, flags, shown):
    monkeypatch.setattr("kb.cli.commands.audit.is_terminal", lambda: is_terminal)
    workspace.write({"a.md": "# A\n\n" + "".join(f"[a](gone{n}.md)\n" for n in range(40))})
    out = workspace.run("audit", *flags).out
    end = " ".join(out.split("\n\n", out.count("\n\n") - 2)[-1].split())
    assert out.count("gone") == shown
    assert end.startswith("40 error broken-link 40 errors. Next: kb audit --select broken-link")
    assert "--update-baseline" in end


def test_a_baseline_and_a_suppression_match_a_path_in_either_normal_form(workspace):
    workspace.configure(audit={"suppress": {normalize("NFC", "é.md"): ["broken-link:one.md"]}})
    workspace.write({normalize("NFC", "é.md"): BROKEN})
    workspace.run("audit", "--baseline", "base.json", "--update-baseline")
    Path("docs", normalize("NFC", "é.md")).rename(Path("docs", normalize("NFD", "é.md")))
    assert workspace.run("audit", "--baseline", "base.json").status == 0
