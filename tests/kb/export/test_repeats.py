"""An export after an edit does little, and gives what a first export would."""

import gzip
import json
import shutil

import pytest

from kb.export.static import entries, terms

LIBRARY = '''
class Pot:
    def fire(self, heat):
        """Fires it.

        Args:
            heat (int): In degrees.
        """

class Urn:
    def fire(self, heat): ...

class Jug(Pot):
    """Pours."""
'''
MAPPING = """
api_mappings:
  - source_api: clay.bake
    target_api: lib.Jug.fire
    category: args-renamed
    params: [{source: warmth, target: heat}]
"""
FILES = {
    "lib/__init__.py": LIBRARY,
    "map.yaml": MAPPING,
    "a.md": "# Anvil\n\nSee [it](b.md#air) and `lib.Jug`. ![x](x.png)",
    "b.md": "# Bellows\n\n## Air\n\nMoving air.",
    "c.md": "# Chisel\n\nA sharp edge. ![y](y.png)",
    "mkdocs.yml": "site_name: Forge\ndocs_dir: .\nnav: [{Tools: [a.md, b.md]}]",
}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def rendered(monkeypatch):
    """The titles of the entries that are rendered. Each entry and each term is alone, so none hides behind another."""
    titles, render = [], entries.entry_html
    monkeypatch.setattr(entries, "_BATCH_ENTRIES", 1)
    monkeypatch.setattr(terms, "shard_bytes", lambda _: 1)
    monkeypatch.setattr(entries, "entry_html", lambda entry, *rest: titles.append(entry.title) or render(entry, *rest))
    return titles


def test_every_kind_of_edit_reaches_the_pages_that_show_it(workspace, tmp_path, png):
    workspace.build(FILES | {"x.png": png(3, 2)})
    workspace.run("export", tmp_path / "out")
    for edit in (
        {"lib/__init__.py": LIBRARY.replace("Jug(Pot)", "Jug(Urn)")},  # The mapping leads to another method.
        {"lib/__init__.py": LIBRARY},
        {"lib/__init__.py": LIBRARY.replace("Fires it", "Bakes it").replace("degrees", "kelvins")},
        {"map.yaml": MAPPING.replace("warmth", "glow")},
        {"map.yaml": MAPPING.replace("Jug.fire", "Jug")},
        {"a.md": "# Awl\n\nSee `lib.Pot`. ![x](x.png)"},
        {"d.md": "# Drill\n\nUse `lib.Pot.fire`."},
        {"mkdocs.yml": FILES["mkdocs.yml"].replace("Tools", "Kit")},
        {"b.md": FILES["b.md"].replace("Moving", "Sharp"), "c.md": FILES["c.md"].replace("sharp", "moving")},
        {"b.md": FILES["b.md"].replace("Moving ", "")},
        {"b.md": FILES["b.md"].replace("## Air", "## Wind")},
        {"d.md": "# Drill\n\nIt bores. Use `lib.Pot.fire`."},  # That entry lists the page, with its summary.
        {"lib/__init__.py": f"{LIBRARY}\n\nclass Kiln(Pot): ...\n\n\nclass Bowl(Pot): ..."},  # Others get new keys.
        {"lib/__init__.py": LIBRARY},
        {"d.md": "---\nsearch: {exclude: true}\n---\n# Drill\n\nUse `lib.Pot.fire`."},
        {"x.png": png(4, 4), "y.png": png(5, 5)},
    ):
        before = contents(tmp_path / "out")
        workspace.write(edit)
        workspace.run("export", tmp_path / "out")
        workspace.run("export", tmp_path / "fresh")
        assert before != contents(tmp_path / "out") == contents(tmp_path / "fresh"), edit
        shutil.rmtree(tmp_path / "fresh")


def test_only_what_an_edit_touches_is_rendered_and_written(workspace, tmp_path, rendered):
    workspace.build(FILES)
    workspace.run("export", tmp_path / "out")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("out/**/*.*")}
    rendered.clear()
    workspace.write({name: FILES[name] + "\n\nKeep it oiled." for name in ("a.md", "c.md")})
    workspace.run("export", tmp_path / "out")
    assert sorted(rendered) == ["Anvil", "Chisel"]
    replaced = {path.name for path in before if path.exists() and path.stat().st_mtime_ns != before[path]}
    assert replaced == {"manifest.json", ".kb-export.json"}


def test_a_page_that_comes_or_goes_changes_only_the_shards_of_its_own_terms(workspace, tmp_path):
    def terms_written():
        before = set(tmp_path.glob("out/data/*"))
        workspace.run("export", tmp_path / "out")
        table = json.loads((tmp_path / "out" / "manifest.json").read_bytes())["search"]["terms"]
        new = {tmp_path / "out" / "data" / f"{name}.json.gz" for name in table["files"]} - before
        return {term for path in new for term in json.loads(gzip.decompress(path.read_bytes())) if term.isalpha()}

    workspace.build(FILES)
    assert {"sharp", "air", "pot"} < terms_written()
    workspace.write({"d.md": "# Awl\n\nSharp."})
    assert terms_written() == {"awl", "sharp"}
    (workspace.folder / "docs" / "d.md").unlink()
    assert terms_written() == {"sharp"}


def test_a_changed_word_makes_only_its_own_shards_again(workspace, tmp_path, monkeypatch):
    workspace.build(FILES)
    workspace.run("export", tmp_path / "out")
    made, make = [], terms._shard
    monkeypatch.setattr(terms, "_shard", lambda *given: made.extend(given[-1]) or make(*given))
    workspace.write({"c.md": FILES["c.md"].replace("sharp", "keen")})
    workspace.run("export", tmp_path / "out")
    assert [term for term in made if term.isalpha()] == ["keen"]


def test_a_lost_file_or_a_damaged_cache_costs_only_time(workspace, tmp_path):
    workspace.build(FILES)
    workspace.run("export", tmp_path / "out")
    whole = contents(tmp_path / "out")
    shutil.rmtree(tmp_path / "out" / "data")
    workspace.run("export", tmp_path / "out")
    assert contents(tmp_path / "out") == whole
    (workspace.folder / ".kb" / "export.cache").write_bytes(b"junk")
    assert workspace.run("export", tmp_path / "out").status == 0
    assert contents(tmp_path / "out") == whole
