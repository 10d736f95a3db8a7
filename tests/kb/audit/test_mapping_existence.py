"""Mappings against the code of their libraries."""

import subprocess

OLDLIB = """
def total(values): "Add."
def middle(values): "The median."
def peak(values): "The largest."
def rare(): "Seldom used."
def usual(): "Often used."
"""
TABLE = """
| oldlib APIs | newlib APIs |
|---|---|
| oldlib.total | newlib.add_upp |
| oldlib.middle | newlib.median |
| oldlib.peak | thirdlib.peak |
| oldlib.gone | newlib.lazy.anything |
"""
GUIDE = "| Old | New |\n|---|---|\n| newlib.sum_up | newlib.add_up |\n| newlib.mid | newlib.medain |\n"
YAML = """
api_mappings:
  - {source_api: other.sum, target_api: newlib.add_up, params: [{source: x, target: numbrs}, {target: axis}]}
  - {source_api: other.mid, target_api: newlib.median, params: [{source: x, target: anything}]}
  - {source_api: other.max, target_api: newlib.maximum}
  - {source_api: other.min, target_api: newlib._stats._least}
  - {source_api: other.amax, alias_of: other.max}
"""


def test_mappings_are_checked_against_the_libraries_in_the_project(workspace, document):
    workspace.write(
        {
            "oldlib/__init__.py": OLDLIB,
            "newlib/__init__.py": 'from ._stats import median\ndef add_up(numbers, axis=0): "Add."\n',
            "newlib/_stats.py": 'def median(**options): "The median."\n',
            "newlib/lazy.py": "def __getattr__(name):\n    return load(name)\n",
            "table.md": TABLE,
            "guide.md": GUIDE,
            "maps.yaml": YAML,
            "total.md": document("new.sum", "newlib.sum"),
            "usage.md": "# Usage\n\nCall `oldlib.usual()`.\n",
        }
    )
    findings = [one for one in workspace.run("audit", "--json").json["findings"] if one["rule"].startswith("mapping-")]
    assert {(one["rule"], one["severity"], one["path"], one["subject"]) for one in findings} == {
        ("mapping-unknown-api", "error", "table.md", "newlib.add_upp"),
        ("mapping-unknown-api", "warning", "table.md", "oldlib.gone"),
        ("mapping-unknown-api", "error", "guide.md", "newlib.medain"),
        ("mapping-unknown-api", "error", "maps.yaml", "newlib.maximum"),
        ("mapping-unknown-api", "error", "total.md", "newlib.sum"),
        ("mapping-unknown-param", "warning", "maps.yaml", "numbrs"),
    }
    assert any('Did you mean "newlib.add_up"?' in one["message"] for one in findings)
    alone = workspace.run("audit", "docs/table.md", "--select", "mapping-*", "--json").json["findings"]
    assert [one["subject"] for one in alone] == ["newlib.add_upp", "oldlib.gone"]
    unmapped = workspace.run("audit", "--select", "mapping-missing", "--json").json["findings"]
    assert [one["name"] for one in unmapped] == ["oldlib.usual", "oldlib.rare"]


def test_a_guide_to_what_moved_to_another_library_has_no_faults(workspace):
    rows = "".join(f"| oldlib.gone{number} | engine.gone{number} |\n" for number in range(5))
    workspace.write({"oldlib/__init__.py": OLDLIB, "moved.md": f"| oldlib | engine |\n|-|-|\n{rows}"})
    assert workspace.run("audit", "--select", "mapping-*", "--json").json["findings"] == []


def test_a_repositorys_mapping_may_be_newer_than_the_release(workspace, tool, monkeypatch):
    monkeypatch.setenv("KB_TRUST", "1")
    workspace.write({"newlib/__init__.py": '__version__ = "1.2"\ndef add_up(): "Add."\n'})
    workspace.write({"table.md": "| oldlib | newlib |\n|-|-|\n| oldlib.total | newlib.later |\n"}, under="upstream")
    git = [tool("git"), "-C", workspace.folder / "upstream", "-c", "user.name=Ann", "-c", "user.email=a@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Map"]):
        subprocess.run([*git, *command], check=True)
    upstream = {"name": "maps", "git": (workspace.folder / "upstream").as_uri()}
    workspace.configure({"name": "newlib", "path": "docs/newlib"}, upstream)
    (finding,) = workspace.run("audit", "--select", "mapping-*", "--json").json["findings"]
    assert finding["severity"] == "warning" and "another version than 1.2" in finding["message"]
