"""Inputs that are large in one way only, at a size and at ten times that size.

    python bench/growth.py [CASE...] [--runs 3] [--memory]

Each is built and audited in this process, and its app.py is checked. A time is the least CPU time of the runs, and
memory is the peak of Python's own. Linear growth gives a ratio of about 10.
bench/inheritance.py does the same for chains and diamonds of classes.
"""

import argparse
import gc
import json
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from measuring import compare, new_project

import kb

Files = dict[str, str]
MOST = 12


def misnamed_parameters(count: int) -> Files:
    params = ", ".join(f"option_{n}=0" for n in range(count))
    described = "".join(f"        optoin_{n}: A value.\n" for n in range(count))
    return {"lib/__init__.py": f'def f({params}):\n    """Does.\n\n    Args:\n{described}    """\n'}


def mapping_rows(count: int) -> Files:
    """Half of the rows are misspelt, all are out of order, and all have double backticks."""
    old, new = (", ".join(f"{word}_{n}=0" for n in range(count)) for word in ("dim", "axis"))
    rows = "".join(f"| dim{'s' * (n % 2)}_{n} | axis_{n} | As ``x``. |\n" for n in reversed(range(count)))
    sides = f"### old.f\n\n```python\nold.f({old})\n```\n\n### new.f\n\n```python\nnew.f({new})\n```\n"
    table = f"### Parameters\n\n| old | new | Notes |\n|---|---|---|\n{rows}"
    return {"old.f.md": f"## [parameters renamed] old.f\n\n{sides}\n{table}"}


def nav_rows(count: int) -> Files:
    """A tenth of the pages exist, so that the time is the nav's and not theirs."""
    nav = "".join(f"- Part {n}:\n  - Page {n}: page{n}.md\n" for n in range(count))
    pages = {f"docs/page{n}.md": "Text.\n" for n in range(0, count, 10)}
    return {"mkdocs.yml": f"site_name: Site\nnav:\n{nav}", **pages}


def glob_labels(count: int) -> Files:
    """As many pages as labels, each of which matches one."""
    labels = {f"source:part{n}/*.md": ["design-doc"] for n in range(count)}
    settings = {"sources": [{"name": "source", "path": "source"}], "labels": labels}
    return {f"part{n}/page.md": "Text.\n" for n in range(count)} | {"../kb.yaml": json.dumps(settings)}


def unrelated_jsonl(count: int) -> Files:
    return {"data.jsonl": '{"text": "Some words of a data set.", "label": 1}\n' * count, "a.md": "# A\n"}


def decisions(count: int) -> Files:
    """Each supersedes the one before."""
    page = "# {0}. Use tool {0}\n\n## Status\n\nAccepted\n\nSupersedes ADR-{1}\n\n## Context\n\nWhy.\n\n## Decision\n"
    return {f"adr/{n:04}-tool.md": page.format(n, n - 1) for n in range(1, count + 1)}


def api_table_rows(count: int) -> Files:
    rows = "".join(f"| `old.f{n}` | `new.g{n}` | Renamed. |\n" for n in range(count))
    return {"migrating.md": f"# Migrating\n\n| Old | New | Notes |\n|---|---|---|\n{rows}"}


def raises_in_a_function(count: int) -> Files:
    checks = "".join(
        f"    if x == {n}:\n        text = 'no value {n} here'\n        raise KeyError(text)\n" for n in range(count)
    )
    return {"lib/__init__.py": f"def f(x):\n{checks}"}


def raising_classes(count: int) -> Files:
    """Each has a private method of the same name."""
    code = "class C{0}:\n    def run(self): self._check()\n    def _check(self): raise KeyError('no value {0} here')\n"
    return {"lib/__init__.py": "".join(map(code.format, range(count)))}


def orphans(count: int) -> Files:
    """Each links to the next."""
    pages = {f"docs/page{n}.md": f"[Next](page{(n + 1) % count}.md)\n" for n in range(count)}
    return {"mkdocs.yml": "site_name: Site\nnav: [index.md]\n", "docs/index.md": "Text.\n", **pages}


def translated_pages(count: int) -> Files:
    texts = {"en": "# Tea {0}\n\n## Boil\n\n## Pour\n\n```python\npour({0})\n```\n", "zh": "# 茶 {0}\n\n## 煮水\n"}
    return {f"{lang}/page{n}.md": text.format(n) for lang, text in texts.items() for n in range(count)}


def built_pages(count: int) -> Files:
    page = '<link rel="next" href="page{1}.html"><main><h1>Page {0}</h1><a href="page{1}.html#a">Next</a></main>'
    return {f"page{n}.html": page.format(n, n + 1) for n in range(count)} | {"index.html": "<h1>Home</h1>"}


def apis_on_a_built_page(count: int) -> Files:
    api = '<dl class="py function"><dt class="sig sig-object py" id="lib.f{0}">lib.f{0}(x)</dt><dd>Does.</dd></dl>'
    apis = "".join(map(api.format, range(count)))
    return {"index.html": f'<script src="_static/doctools.js"></script><div class="body" role="main">{apis}</div>'}


def checked_uses(count: int) -> Files:
    """Half of them are wrong. Pyrefly's time is not counted."""
    uses = "".join(f"x{n} = lib.Pot()\nx{n}.pour(cups{'s' * (n % 2)}=1)\n" for n in range(count))
    return {"lib/__init__.py": "class Pot:\n    def pour(self, cups): ...\n", "../app.py": f"import lib\n{uses}"}


CASES: dict[Callable[[int], Files], int] = {
    misnamed_parameters: 300,
    mapping_rows: 300,
    nav_rows: 1_000,
    glob_labels: 300,
    unrelated_jsonl: 100_000,
    decisions: 30,
    api_table_rows: 100,
    raises_in_a_function: 200,
    raising_classes: 100,
    orphans: 40,
    translated_pages: 20,
    built_pages: 30,
    apis_on_a_built_page: 50,
    checked_uses: 100,
}


def cost(files: Files, meter: Callable[[], float] = time.process_time) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = kb.Project(new_project(Path(folder), Path(folder, "source")))
        for name, text in files.items():
            (file := Path(folder, "source", name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
        tracemalloc.reset_peak()
        start = meter()
        project.audit()
        if (script := Path(folder, "app.py")).exists():
            project.check([script])
        return meter() - start


def megabytes(files: Files) -> float:
    tracemalloc.start()
    try:
        return cost(files, lambda: tracemalloc.get_traced_memory()[1]) / 1e6
    finally:
        tracemalloc.stop()


def main() -> None:
    import kb.ingest.runner

    kb.ingest.runner._WORTH_WORKERS = sys.maxsize  # Workers' time would not be counted.
    gc.set_threshold(
        100_000, 50, 1000
    )  # As the command does. At Python's default, a third of a long run is the collector's.
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--memory", action="store_true")
    options, met = parser.parse_args(), []
    for case, size in CASES.items():
        if case.__name__ in options.cases or not options.cases:
            cost(case(10))  # For the imports.
            name, sizes = case.__name__.replace("_", " "), (size, size * 10)
            if options.memory:
                small, large = (megabytes(case(count)) for count in sizes)
                print(f"{size * 10:,} {name}: {large:.1f} MB, {size:,}: {small:.1f} MB, {large / small:.2f}x")
                met.append(large / small <= MOST)
            else:
                small, large = (min(cost(case(count)) for _ in range(options.runs)) for count in sizes)
                met.append(compare(f"{size * 10:,} {name}", large, f"{size:,}", small, MOST))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
