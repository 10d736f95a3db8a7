"""The fuzzer's inputs that are several files or are not text, and the parts of kb that read those from a disk."""

import io
import json
import re
import sqlite3
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fuzz_inputs import ROOT, Inputs

import kb
from kb.errors import KbError
from kb.ingest.sources.archives import unpack_file
from kb.ingest.sources.declared import Declared

Files = dict[str, str]
_DECLARING = {"requirements.txt": "requirements", "pyproject.toml": "pyproject", "Pipfile": "pyproject"}
_DECLARING |= {"setup.cfg": "setup", "setup.py": "python"}
_ROLES = ("py:class", "py:function", "py:method", "py:module", "c:macro", "cpp:class", "std:cmdoption", "std:term")
_SEARCH_INDEXES = {
    "searchindex.js": 'Search.setIndex({"docnames":["a","index","zh/a"],"terms":{"tea":[0,1]},"titles":["A","B",""]})',
    "search/search_index.json": '{"docs":[{"location":"","text":"Tea"},{"location":"a/#b","title":"B"}]}',
}
_PLIST = "<plist><dict><key>DocSetPlatformFamily</key><string>c</string><key>a</key><date>2020Z</date></dict></plist>"


@contextmanager
def written(files: Files) -> Iterator[Path]:
    """A folder of them. An inventory and a docset's index are given as their rows."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            (file := Path(scratch, "source", name)).parent.mkdir(parents=True, exist_ok=True)
            if file.suffix == ".inv":
                file.write_bytes(b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(content.encode()))
            elif file.suffix == ".dsidx":
                with closing(sqlite3.connect(file)) as db, db:
                    db.execute("create table searchIndex (name, type, path)")
                    rows = ([*line.split(" ", 2), None, 1][:3] for line in content.split("\n"))
                    db.executemany("insert into searchIndex values (?, ?, ?)", rows)
            else:
                file.write_text(content, "utf-8")
        yield Path(scratch, "source")


def built_site(inputs: Inputs) -> Files:
    chance = inputs.chance
    names = ["index.html", *chance.sample(["a.html", "a/index.html", "zh/a.html", "1.0/a.html", "2.0/a.html"], 2)]
    pages = {name: inputs.damaged("html") for name in names}
    ids = [(name, found) for name, page in pages.items() for found in re.findall(r'id="([^"\n]*)"', page)[:40]]
    if chance.random() < 0.7:
        rows = "".join(f"{key} {chance.choice(_ROLES)} 1 {name}#{key} -\n" for name, key in ids)
        searched = {name: inputs.text(text) for name, text in _SEARCH_INDEXES.items() if chance.random() < 0.3}
        return pages | searched | {"objects.inv": inputs.text(rows)}
    rows = "\n".join(f"{key} {chance.choice(['Class', 'func', 'Method'])} {name}#{key}" for name, key in ids)
    index = {"Contents/Resources/docSet.dsidx": inputs.text(rows), "Contents/Info.plist": inputs.text(_PLIST)}
    return index | {f"Contents/Resources/Documents/{name}": page for name, page in pages.items()}


def decisions(inputs: Inputs) -> Files:
    files = {f"adr/000{number}-a.md": inputs.damaged("decision") for number in (1, 2, 3)}
    return files | {f"peps/pep-000{number}.rst": inputs.damaged("proposal") for number in (1, 2)}


def translations(inputs: Inputs) -> Files:
    page = inputs.sample("markdown")[:3000]
    paths = ("docs/en/a.md", "docs/zh/a.md", "docs/ja/a.md", "docs/en/b.md", "README.md", "README_cn.md")
    return {path: inputs.text(page, "decision") for path in paths}  # That kind keeps the page's start.


def jekyll_site(inputs: Inputs) -> Files:
    pages = {name: f"---\n---\n{inputs.damaged('hidden')}" for name in ("index.md", "_posts/2020-01-01-a.md")}
    return pages | {"_config.yml": inputs.damaged("jekyll")}


def declarations(inputs: Inputs) -> Files:
    name = inputs.chance.choice(list(_DECLARING))
    return {name: inputs.damaged(_DECLARING[name]) + "\nsetup(install_requires=['a'])\n" * (name == "setup.py")}


def declared(files: Files) -> None:
    with written(files) as folder, suppress(KbError):
        Declared(folder, None, lambda line: None)


def packed(inputs: Inputs) -> Files:
    """A small archive with odd names and a few bytes changed, as text."""
    chance, stream = inputs.chance, io.BytesIO()
    names = [chance.choice(["a", "a/b.md", "a/", ".", inputs.salt(), f"a/{inputs.salt()}"]) for _ in range(3)]
    if chance.random() < 0.5:
        with zipfile.ZipFile(stream, "w", chance.choice([0, 8, 12, 14])) as archive:
            for name in dict.fromkeys(names):
                archive.writestr(name, "Text. " * 9)
    else:
        with tarfile.open(fileobj=stream, mode=chance.choice(["w", "w:gz", "w:bz2", "w:xz"])) as tar:
            for name in names:
                member = tarfile.TarInfo(name)
                member.type, member.linkname = chance.choice([b"0", b"0", b"1", b"2", b"5", b"6"]), chance.choice(names)
                tar.addfile(member)
    data = bytearray(stream.getvalue().rstrip(b"\0") + bytes(chance.choice([8, 1024])))
    for _ in range(chance.choice([0, 1, 1, 3])):
        data[chance.randrange(len(data))] = chance.choice([0, 255, chance.randrange(256)])
    return {"archive.hex": data.hex()}


def unpacked(files: Files) -> None:
    with tempfile.TemporaryDirectory() as folder, suppress(KbError):
        (archive := Path(folder, "archive")).write_bytes(bytes.fromhex(files["archive.hex"]))
        unpack_file("a", archive, Path(folder), lambda *_: None)


def application(inputs: Inputs) -> Files:
    """Many files, since each run starts the type checker."""
    uses = "import tinygrid, json, os.path\nx = tinygrid.reshape(1, shap=[2])\njson.dumps(x, indnt=1).strip(1, 2)\n"
    code = uses + (ROOT / "data/demo/mappings/model.py").read_text()
    files = {f"a{number}.py": inputs.code(code) for number in range(6)}
    files |= {
        "b.py": inputs.damaged("python"),
        "c.py": inputs.text(uses, "python"),
        "b.ipynb": inputs.damaged("notebook"),
    }
    cells = [{"cell_type": "code", "source": inputs.text(f"%time {uses}", "python")} for _ in range(3)]
    return files | {"a.ipynb": json.dumps({"cells": cells}, indent=1)}


def versions(inputs: Inputs) -> Files:
    code = inputs.sample("bodies")
    files = {"new/CHANGELOG.md": inputs.damaged("markdown")}
    with suppress(RecursionError, ValueError):
        files |= {f"{version}/pkg/__init__.py": inputs.code(code, "bodies") for version in ("old", "new")}
    return files


def diff(files: Files) -> None:
    with written(files) as folder, suppress(KbError):
        kb.Project(folder, settings={"sources": []}).diff(str(folder / "old"), str(folder / "new"))
