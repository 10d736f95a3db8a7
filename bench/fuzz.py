"""Feeds damaged documents to the readers, the renderers and whole builds, and prints each distinct failure.

    python bench/fuzz.py FOLDER... [--minutes 10] [--seed 0] [--failures FOLDER]

The inputs are pieces of the files in the folders and in the demo, cut, repeated, spliced and salted with markup.
A failure is an exception that is no KbError, a "kb failed" warning, active HTML, or a piece that takes two seconds.
"""

import argparse
import io
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path

from rich.console import Console

import kb
from ingest.files import SourceFile
from ingest.readers.registry import READERS
from kb.code.signatures import parse_signature
from kb.errors import KbError
from kb.model import tree
from kb.model.records import Origin, Text
from kb.render.html.document import Markup
from kb.render.markdown_document import markdown
from kb.render.plain.document import plain
from kb.render.rich.document import blocks
from kb.resources import DATA
from kb.text.markdown import parse

SUFFIXES = (".md", ".mdx", ".rst", ".ipynb", ".yaml", ".yml", ".json", ".py", ".pyi", ".cc")
# Pieces of markup, with white space between them. In each, "|" stands for a space.
SALT = """` `` ``` $ $$ \\ \\frac ^ _ * ** { } [ ]( ] ( ) < > : :: " ' , . # - = ~ @ & % / 0 -1 99999999999 张 é
\u202e \x1b[2J [^a] [^a]: <table> <tr> <td> </table> <td|rowspan=3> <td|colspan=0> <sup> <!-- <script> [x](javascript:x)
<img|src=x|onerror=y> ..|py:class:: ..|c:function:: ..|toctree:: ..|csv-table:: ..|list-table:: ..|math:: ..|include::
..|_a: ..|deprecated:: ..|option:: ..|glossary:: :ref: :param|a: Args: Returns: >>> !!! ::: {func} (a)= +--+ --- ===
&a *a null lambda None"""
_SLOW_SECONDS = 2


class _Active(HTMLParser):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_script = any(
            re.match(r"\s*javascript:", value or "", re.I) for name, value in attrs if name in ("href", "src")
        )
        assert not is_script and tag not in ("script", "iframe", "style"), "active HTML"
        assert not any(name.startswith("on") for name, _ in attrs), "active HTML"


class Fuzzer:
    def __init__(self, folders: list[Path], seed: int) -> None:
        self.chance = random.Random(seed)
        self.files: dict[str, list[Path]] = defaultdict(list)
        for file in sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in SUFFIXES):
            if file.is_file():
                self.files[file.name if file.name in ("conf.py", "mkdocs.yml") else f"a{file.suffix}"].append(file)

    def damaged(self, name: str) -> str:
        chance = self.chance
        lines = self._piece(name)
        for _ in range(chance.choice([1, 1, 2, 4, 12])):
            at = chance.randrange(len(lines))
            line, cut = lines[at], chance.randint(0, len(lines[at]))
            salt = chance.choice(SALT.split()).replace("|", " ") if chance.random() < 0.9 else "|"
            lines[at] = chance.choice(
                [
                    line[:cut],
                    line[cut:],
                    line[:cut] + salt + line[cut:],
                    line[:cut] + salt * chance.choice([2, 3, 200]) + line[cut:],
                    f"{salt} {line}",
                    " " * chance.randint(0, 8) + line.lstrip(),
                    f"{line}\n{line}",
                    chance.choice(lines),
                    "\n".join(self._piece(name)[:8]),
                    "",
                ]
            )
        return "\n".join(lines)

    def _piece(self, name: str) -> list[str]:
        lines = self.chance.choice(self.files[name]).read_text("utf-8", "replace").split("\n")
        is_prose = name.endswith((".md", ".mdx", ".rst")) and self.chance.random() < 0.5
        start = self.chance.randrange(len(lines)) if is_prose else 0
        return [line[:2000] for line in lines[start : start + (60 if is_prose else 400)]]

    def one_file(self) -> dict[str, str]:
        names = [name for name in self.files if Path(name).suffix not in (".py", ".pyi", ".cc")]
        name = self.chance.choice(names + [name for name in names if name.endswith((".md", ".rst"))] * 4)
        return {name: self.damaged(name)}

    def project(self) -> dict[str, str]:
        names = [self.chance.choice(sorted(self.files)) for _ in range(12)]
        places = ("", "", "guide/", "pkg/")
        files = {
            self.chance.choice(places) + name.replace("a.", f"a{n}."): self.damaged(name)
            for n, name in enumerate(names)
        }
        return files | ({"pkg/__init__.py": self.damaged("a.py")} if "a.py" in self.files else {})


def read_and_render(files: dict[str, str]) -> None:
    for name, content in files.items():
        file = SourceFile(name, content.encode())
        with suppress(KbError, RecursionError):
            readings = (reader.read(file) for reader in READERS if file.suffix in reader.SUFFIXES)
            for draft in next((reading.drafts for reading in readings if reading), ()):
                _render(draft.text)
        for line in content.split("\n")[:20]:
            parse_signature(line, Origin.REFERENCE)


def _render(text: Text | None) -> None:
    nodes = tree.unpack(*text.sections) if text else ()
    plain(parse(markdown(nodes)))
    _Active().feed(str(Markup({}).blocks(nodes)))
    console = Console(file=io.StringIO(), width=60)
    for block in blocks(nodes[:12]):
        console.print(block)


def build_and_use(files: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, "docs", name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, "docs", name).write_text(content, "utf-8")
        source = {"name": "docs", "path": "docs", "url": "https://example.org/"}
        project = kb.Project(folder, settings={"sources": [source]})
        failed = [warning.message for warning in project.build().warnings if "kb failed" in warning.message]
        assert not failed, failed[0]
        with project.open() as base:
            base.audit()
            for entry in base.entries(limit=20).entries:
                for text in base.show(entry.id).texts:
                    _render(text)
            for content in files.values():
                line = max(content.split("\n")[:9], key=len)[:80]
                for ask in (base.search, base.show, base.map, base.check):
                    with suppress(KbError):
                        ask(content if ask == base.check else line)


def failures(fuzzer: Fuzzer, minutes: float, runs: Counter[str]) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each with its place, its traceback and its input. The minutes are of CPU time, half for each kind of run."""
    jobs: dict[Callable[[dict[str, str]], None], Callable[[], dict[str, str]]]
    jobs = {read_and_render: fuzzer.one_file, build_and_use: fuzzer.project}
    spent = dict.fromkeys(jobs, 0.0)
    while sum(spent.values()) < minutes * 60:
        job = min(jobs, key=spent.__getitem__)
        files, start = jobs[job](), time.process_time()
        try:
            job(files)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            yield f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", traceback.format_exc(), files
        seconds = time.process_time() - start
        if seconds > _SLOW_SECONDS * len(files) and runs[job.__name__]:
            yield f"slow {job.__name__} {runs[job.__name__]}", f"{seconds:.1f} s", files
        spent[job] += seconds
        runs[job.__name__] += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="*")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--failures", type=Path, default=Path("fuzz-failures"), help="Where to keep the inputs.")
    options, seen, runs = parser.parse_args(), set(), Counter[str]()
    for place, trace, files in failures(Fuzzer([DATA / "demo", *options.folders], options.seed), options.minutes, runs):
        if place not in seen:
            seen.add(place)
            folder = options.failures / f"{options.seed}-{len(seen)}"
            for name, content in (files | {"traceback.log": trace}).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(content, "utf-8")
            print(f"{folder}: {place}: {trace.strip().splitlines()[-1][:200]}", flush=True)
    print(f"{runs['read_and_render']:,} files, {runs['build_and_use']:,} projects, {len(seen)} distinct failures")
    sys.exit(bool(seen))


if __name__ == "__main__":
    main()
