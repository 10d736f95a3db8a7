"""An audit finds the same, wherever its records came from."""

import os
import resource
import shutil
import subprocess
import sys

import pytest

import kb

FILES = {
    "lib/__init__.py": """
        def scale(x, factor=2):
            \'\'\'Scales.

            Args:
                x: The array.
                by: How much.
            \'\'\'

        def bare(): ...

        def aside(): ...

        def paged(a): ...
        """,
    "api.rst": "API\n===\n\n.. autofunction:: lib.scale\n\n.. autofunction:: lib.bare\n",
    "paged.rst": "paged\n=====\n\n.. py:function:: lib.paged(b)\n\nDoes.\n",
    "guide.md": "# Guide\n\n[a](gone.md) $x^1^2$ [b](sub/b.md#b) [c](sub/b.md#c)\n",
    "sub/b.md": "# B\n\n[up](../nowhere.md)\n",
    "table.yaml": """
        api_mappings:
        - source_api: old.scale
          target_api: lib.scale
          target_url: https://example.org/api/lib.shift.html
          source_signature: old.scale(x, factor=3)
          target_signature: lib.scale(x, factor=3)
          params: [{source: x, target: y}]
        """,
}
ONLY_OF_A_PROJECT = ("uncategorised", "dangling-name")


def of_each_file(project, files):
    whole = project.audit(ignore=ONLY_OF_A_PROJECT).findings
    for source, path, file in files:
        yield project.audit([file]).findings, [f for f in whole if (f.source, f.path) == (source, path)]


def test_a_file_has_the_findings_that_the_project_has_in_it(workspace):
    workspace.write(FILES)
    files = [("docs", name, f"docs/{name}".removesuffix("/__init__.py")) for name in FILES]
    pairs = list(of_each_file(kb.Project(), files))
    assert [alone for alone, _ in pairs] == [whole for _, whole in pairs]
    assert {finding.rule for alone, _ in pairs for finding in alone} == {
        *("missing-doc", "param-mismatch", "broken-link", "bad-formula"),
        *("link-names-other-api", "signature-vs-reference", "table-param-not-in-signature"),
        "signature-param-not-in-table",
    }


def test_the_demos_mappings_have_the_same_findings_alone(demo, tmp_path):
    project = kb.Project(shutil.copytree(demo, tmp_path / "demo"))
    files = [("mappings", file.name, file) for file in (project.folder / "mappings").glob("*.[my]*")]
    assert len(files) > 2
    assert all(alone == whole for alone, whole in of_each_file(project, files))


def test_an_entry_has_the_findings_that_the_project_has_in_it(workspace):
    base = workspace.build(FILES)
    each = [finding for entry in base.entries().entries for finding in base.audit(entry.id).findings]
    assert set(each) == set(base.audit().findings)


def test_a_build_that_is_not_stored_has_the_same_findings(workspace):
    workspace.write(FILES)
    workspace.project.state.write_text("No folder can be made here.")
    said = []
    unstored = kb.Project(log=said.append).audit()
    assert "the store cannot be written" in said[-1]
    workspace.project.state.unlink()
    assert unstored == kb.Project().audit()


def _full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.parametrize("is_stale", [False, True])
@pytest.mark.parametrize("limit", ["full", "read-only"])
def test_audit_and_search_work_where_nothing_can_be_written(workspace, limit, is_stale):
    workspace.build({"a.md": "# A\n\nA kettle. [one](one.md)\n"}).close()
    workspace.write({"b.md": "[two](two.md)\n"} if is_stale else {})
    command = [sys.executable, "-B", "-m", "kb"]
    paths = [workspace.folder, *workspace.folder.rglob("*")]
    if limit == "read-only":
        if os.geteuid() == 0:  # Root writes anywhere, unless it gives that up.
            command = [shutil.which("setpriv") or pytest.skip("no setpriv"), "--bounding-set=-dac_override", *command]
        for path in paths:
            path.chmod(0o555)
    options = {"capture_output": True, "text": True, "preexec_fn": _full_disk if limit == "full" else None}
    audit, search = (subprocess.run([*command, *words], **options) for words in (["audit"], ["search", "kettle"]))
    for path in paths:
        path.chmod(0o755)
    assert (audit.returncode, "one.md" in audit.stdout, "two.md" in audit.stdout) == (1, True, is_stale), audit.stderr
    assert ("cannot be written" in audit.stderr) == is_stale
    assert (search.returncode, "a.md" in search.stdout) == (0, True), search.stderr
