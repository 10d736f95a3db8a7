"""What the fuzzer runs. Each target makes some files, and gives them to one part of kb."""

import re
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import fuzz_sources as sources
import msgspec
from fuzz_checks import check_html, check_markdown, check_renderers, check_rich, check_round_trip
from fuzz_inputs import ROOT, Inputs
from fuzz_sources import Files, written

import kb
from kb.code.signatures import parse_signature, python_signature
from kb.config.model import Source
from kb.digest import digest
from kb.errors import KbError
from kb.ingest.cpp.declarations import declarations_of
from kb.ingest.cpp.makers import operator_readings
from kb.ingest.files import ReadSettings, SourceFile, SourceFiles
from kb.ingest.markup.headers import header_of
from kb.ingest.python.bodies import SourceBodies
from kb.ingest.python.docstrings.reader import Docstring, read_docstring
from kb.ingest.python.harvest import read_code
from kb.ingest.readers.registry import read_file
from kb.ingest.runner import Runner
from kb.ingest.sites import mkdocs, sphinx
from kb.ingest.sites.finder import Sites
from kb.ingest.sites.github import GITHUB
from kb.ingest.sources.inventory import inventory_bytes, inventory_urls
from kb.model import tree
from kb.model.records import Origin, Reading
from kb.render.html.entry import entry_html
from kb.render.layout.entry import ASSISTANT, entry_blocks
from kb.render.layout.lists import hit_blocks
from kb.render.markdown_blocks import Renderer as MarkdownRenderer
from kb.render.plain.blocks import blocks_text
from kb.render.rich.blocks import Renderer as RichRenderer

_SCRATCH = tempfile.TemporaryDirectory()
_NAMES = {
    "markdown": "a.md",
    "mdx": "a.mdx",
    "rst": "a.rst",
    "notebook": "a.ipynb",
    "mapping": "torch.a.md",
    "mapping yaml": "mappings.yaml",
    "paconvert": "api_mapping.json",
    "operators": "ops.yaml",
    "thread": "pull.json",
    "cpp": "a_op.cc",
    "conf": "conf.py",
    "mkdocs": "mkdocs.yml",
    "python": "pkg/__init__.py",
    "html": "a.html",
    "decision": "adr/0001-a.md",
    "proposal": "pep-0001.rst",
    "api table": "migrating.md",
}
_QUERIES = ("reshape", '"memory pool" OR 卷积 -grid', "kind:api (tag:a AND NOT b*) name:Conv2D", "tinygrid.nn.Conv2D()")
_TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 1, in reshape\n    a.reshape(-1)\n'
_INVENTORY = "pkg py:module 0 api.html#module-$ -\npkg.f py:function 1 api.html#$ -\na b std:label -1 a.html#b A\n"
_CALLS = "import torch, numpy as np, tinygrid\nx = torch.cat([a, b], dim=1)\nnp.clip(x, 0, a_max=1)\ntorch.sum(x, 0)\n"


class Target(NamedTuple):
    make: Callable[[Inputs], Files]
    run: Callable[[Files], None]
    share: int = 1  # Of the time.


def _of(*kinds: str) -> Callable[[Inputs], Files]:
    return lambda inputs: {_NAMES[kind := inputs.chance.choice(kinds)]: inputs.damaged(kind)}


def _sources(files: Files) -> list[SourceFile]:
    sites = (GITHUB, mkdocs.MkDocs(), sphinx.Sphinx())
    return [SourceFile(name, text.encode(), ReadSettings(site=sites[len(text) % 3])) for name, text in files.items()]


def _render(reading: Reading) -> None:
    msgspec.msgpack.decode(msgspec.msgpack.encode(reading), type=Reading)  # As the cache of a build does.
    for text in [draft.text for draft in reading.drafts if draft.text][:8]:
        check_renderers(tree.unpack(*text.sections))


def read(files: Files) -> None:
    _render(read_file(*_sources(files)))


def docstring(files: Files) -> None:
    (described,) = Runner().map("", read_docstring, [Docstring(files["docstring.txt"], "a.py", 1)])
    check_renderers(tree.unpack(*described.text.sections) if described.text else ())


def signature(files: Files) -> None:
    python_signature("f", parse_signature(files["signature.txt"], Origin.REFERENCE).params)


def _package(inputs: Inputs) -> Files:
    names = inputs.chance.sample(["a.py", "_b.py", "a.pyi"], inputs.chance.choice([0, 0, 1, 2]))
    files = {f"pkg/{name}": inputs.damaged("python") for name in ("__init__.py", *names)}
    files["pkg/__init__.py"] += "\nfrom ._b import *\n"
    return files


def _code_of(files: Files) -> SourceFiles:
    return SourceFiles(Source("pkg", "."), _sources(files), Path(), frozenset(), Sites(), Runner())


def python(files: Files) -> None:
    _render(read_code(_code_of(files)))


def bodies(files: Files) -> None:
    found, code = SourceBodies(lambda: _code_of(files)), files["pkg/__init__.py"]
    words = [*dict.fromkeys(re.findall(r"""['"](\w+)['"]""", code))][:3]
    keywords = re.findall(r"\b(\w+)=", code)
    for name in [*dict.fromkeys(re.findall(r"(?m)^(?:def|class) (\w+)", code))][:12]:
        for word in (*words, "other"):
            found.asked_for(f"pkg.{word}")
            found.asked_for(f"pkg.{name}.{word}")
            found.given(f"pkg.{name}", word)
            found.called(f"pkg.{name}", dict.fromkeys(keywords, word))
            found.literal(f"pkg.{name}", word)


def headers(files: Files) -> None:
    for draft in read_file(*_sources(files)).drafts:
        if draft.text:
            header_of(draft.text, draft.properties)


def cpp(files: Files) -> None:
    for reading in operator_readings({"a_op.cc": Runner().map("", declarations_of, _sources(files))[0]}, None).values():
        _render(reading)


def settings(files: Files) -> None:
    (name,) = files
    if site := (sphinx if name == "conf.py" else mkdocs).detect(name, files.get):
        digest(site)
        for path in (f"{site.root}a/index.md", f"{site.root}b.rst"):
            if site.holds(path):
                site.address(path)
                list(site.meanings(path, "../c", "d"))
            read_file(SourceFile(path, b"A b\n===\n\nA b\n===\n\n::: pkg.f\n", ReadSettings(site=site)))
    if name == "mkdocs.yml":
        read(files)


def inventory(files: Files) -> None:
    rows = files["rows.txt"].encode()
    data = b"# Sphinx inventory version 2\n#\n#\n#\n" + zlib.compress(rows)
    Path(_SCRATCH.name, "objects.inv").write_bytes(data if len(rows) % 8 else data[: len(rows) // 2] + rows)
    source = Source("a", ".", url="https://example.org/", inventory="objects.inv")
    with suppress(KbError):
        inventory_urls(inventory_bytes(source, Path(_SCRATCH.name), refresh=False, offline=True, progress=None), source)


@cache
def demo() -> tuple[kb.Project, kb.KnowledgeBase]:
    project = kb.Project(shutil.copytree(ROOT / "data/demo", Path(_SCRATCH.name, "demo")))
    project.build()
    return project, project.open()


def _ask(base: kb.KnowledgeBase, words: str) -> None:
    with suppress(KbError):
        blocks_text(hits := list(hit_blocks(base.search(words, limit=3))))
        check_rich([RichRenderer(60).page(hits)])
    for ask in (base.show, base.map, base.complete, base.facets):
        with suppress(KbError):
            ask(words)


def _message(inputs: Inputs) -> Files:
    said = inputs.chance.choice(re.findall(r'raise (\w+)\(\s*f?"(.+)"', inputs.sample("bodies")) or [("KeyError", "a")])
    return {"query.txt": inputs.text(_TRACEBACK + ": ".join(said))}


def query(files: Files) -> None:
    _ask(demo()[1], files["query.txt"])


def _script(inputs: Inputs) -> Files:
    calls = inputs.code(_CALLS + (ROOT / "data/demo/mappings/model.py").read_text())
    return {"script.py": inputs.chance.choice([calls, inputs.damaged("python")])}


def code(files: Files) -> None:
    project, base = demo()
    (script := Path(_SCRATCH.name, "script.py")).write_text(files["script.py"], "utf-8")
    with suppress(KbError):
        base.check(files["script.py"])
    with suppress(KbError):
        project.port([script], diff=True)


def check(files: Files) -> None:
    with written(files) as folder, suppress(KbError):
        demo()[0].check([folder])


def renderers(files: Files) -> None:
    nodes = msgspec.json.decode(files["tree.json"], type=tree.Blocks)
    check_renderers(nodes)
    check_round_trip(nodes)


def _project(inputs: Inputs) -> Files:
    kinds = ["markdown", "rst", "mapping", *inputs.chance.sample(sorted(_NAMES), 6)]
    return {"docs/" * (kind in ("markdown", "rst")) + _NAMES[kind]: inputs.damaged(kind) for kind in kinds}


def project(files: Files) -> None:
    with written(files) as source:
        own = {"name": "a", "path": source.name} | ({} if "_config.yml" in files else {"url": "https://example.org/"})
        built = kb.Project(source.parent, settings={"sources": [own]})
        built.audit()
        with built.open() as base:
            for entry in (base.show(found.id) for found in base.entries(limit=20).entries):
                blocks_text(entry_blocks(entry))
                check_html(entry_html(entry))
                check_markdown(MarkdownRenderer().page(entry_blocks(entry, ASSISTANT)))
                if sum(len(section.tree) for text in entry.texts for section in text.sections) < 8000:
                    check_rich([RichRenderer(60).page(entry_blocks(entry))])
            for content in files.values():
                _ask(base, max(content.split("\n")[:9], key=len)[:80])


TARGETS = {
    "markdown": Target(_of("markdown"), read, 3),
    "mdx": Target(_of("mdx"), read),
    "rst": Target(_of("rst"), read, 3),
    "notebook": Target(_of("notebook"), read),
    "docstring": Target(lambda inputs: {"docstring.txt": inputs.damaged("docstring")}, docstring, 3),
    "signature": Target(lambda inputs: {"signature.txt": inputs.damaged("signature")}, signature),
    "python": Target(_package, python, 4),
    "mapping": Target(_of("mapping", "mapping", "mapping yaml", "paconvert"), read, 2),
    "operators": Target(_of("operators"), read),
    "cpp": Target(_of("cpp"), cpp),
    "thread": Target(_of("thread"), read),
    "settings": Target(_of("conf", "mkdocs"), settings),
    "inventory": Target(lambda inputs: {"rows.txt": inputs.text(_INVENTORY)}, inventory),
    "query": Target(lambda inputs: {"query.txt": inputs.text(inputs.chance.choice(_QUERIES))[:999]}, query),
    "code": Target(_script, code, 2),
    "renderers": Target(lambda inputs: {"tree.json": msgspec.json.encode(inputs.blocks()).decode()}, renderers),
    "html": Target(_of("html"), read, 5),
    "headers": Target(_of("decision", "proposal"), headers, 2),
    "api-table": Target(_of("api table"), read),
    "message": Target(_message, query),
    "declared": Target(sources.declarations, sources.declared, 2),
    "bodies": Target(lambda inputs: {"pkg/__init__.py": inputs.damaged("bodies")}, bodies, 3),
    "archive": Target(sources.packed, sources.unpacked),
    "check": Target(sources.application, check, 2),
    "diff": Target(sources.versions, sources.diff, 2),
    "built": Target(sources.built_site, project, 5),
    "decisions": Target(sources.decisions, project, 2),
    "translations": Target(sources.translations, project, 2),
    "unpublished": Target(sources.jekyll_site, project),
    "project": Target(_project, project, 6),
}
