"""Every speed benchmark on one folder of documents, each figure beside its peer.

    python bench/run.py DOCS [--package FOLDER] [--pydoc-python PYTHON] [--pagefind COMMAND] [--only NAME]...

Nothing in DOCS is changed. It exits with 1 if a figure misses its target. Each script here also runs alone.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import queries
from measuring import ENVIRONMENT, cost_of, kb_command, new_project

import kb

NAMES = ("core", "search", "harvest", "inheritance", "audit", "browse", "export", "server", "scale")


class Arguments:
    """Each method gives those of one script, or None where the script's peer was not given."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options, self.scratch = options, scratch
        self.docs: Path = options.docs.resolve()
        self.packages: list[Path] = [options.package.resolve()] if options.package else []

    @cached_property
    def project(self) -> Path:
        project = new_project(self.scratch / "project", self.docs, *self.packages)
        cost_of(kb_command(project, "build"))
        return project

    @cached_property
    def queries(self) -> Path:
        file = self.scratch / "queries.jsonl"
        rows = ({"query": query, "set": "made"} for query in queries.made_from(self.project, 48))
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return file

    @cached_property
    def by_length(self) -> list[str]:
        """The ids of the entries that have a text, shortest first."""
        with kb.open(self.project, lang="zh") as base:
            entries = [base.show(entry.id) for entry in base.entries().entries if entry.kind != "mapping"]
        return [entry.id for entry in sorted((e for e in entries if e.texts), key=lambda e: len(e.texts[0].markdown))]

    def core(self) -> list[object]:
        return [self.docs, *(["--pydoc-python", self.options.pydoc_python] if self.options.pydoc_python else [])]

    def search(self) -> list[object]:
        return [self.project]

    def harvest(self) -> list[object] | None:
        return [*self.packages] or None

    def inheritance(self) -> list[object]:
        return []

    def audit(self) -> list[object]:
        found = (
            sorted(self.docs.rglob(pattern), key=lambda file: file.stat().st_size) for pattern in ("*.md", "*.rst")
        )
        usual = [files[len(files) // 2] for files in found if files]
        return [self.project, *usual, "--name", self.by_length[len(self.by_length) // 2]]

    def browse(self) -> list[object]:
        return [self.project, "--long", self.by_length[-1], "--short", self.by_length[len(self.by_length) // 2]]

    def export(self) -> list[object] | None:
        return [self.docs, self.queries, "--pagefind", self.options.pagefind] if self.options.pagefind else None

    def server(self) -> list[object]:
        return [self.project, self.queries]

    def scale(self) -> list[object]:
        return [self.docs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    parser.add_argument("--package", type=Path, metavar="FOLDER", help="The Python package that DOCS describes.")
    parser.add_argument("--pydoc-python", metavar="PYTHON", help="An interpreter that has PyTorch, for pydoc.")
    parser.add_argument("--pagefind", metavar="COMMAND", help='How to run Pagefind, such as "python -m pagefind".')
    parser.add_argument("--only", action="append", choices=NAMES, metavar="NAME", help=", ".join(NAMES))
    options, failed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as scratch:
        arguments = Arguments(options, Path(scratch))
        for name in options.only or NAMES:
            own = getattr(arguments, name)()
            print(f"\n{name}" + ": skipped, since its peer was not given" * (own is None), flush=True)
            if own is not None:
                command = [sys.executable, Path(__file__).with_name(f"{name}.py"), *map(str, own)]
                failed |= bool(subprocess.run(command, env=ENVIRONMENT).returncode)
    sys.exit(failed)


if __name__ == "__main__":
    main()
