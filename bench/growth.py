"""Inputs that are large in one way only, at a size and at ten times that size.

    python bench/growth.py [CASE...]

Each is built and audited in this process. A figure is the least CPU time of three runs, and linear growth gives a
ratio of about 10. bench/inheritance.py does the same for chains and diamonds of classes.
"""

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
RUNS = 3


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


CASES: dict[Callable[[int], Files], int] = {
    misnamed_parameters: 300,
    mapping_rows: 300,
    nav_rows: 1_000,
    glob_labels: 300,
    unrelated_jsonl: 100_000,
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
        return meter() - start


def main() -> None:
    import kb.ingest.runner

    kb.ingest.runner._WORTH_WORKERS = sys.maxsize  # Workers' time would not be counted.
    gc.set_threshold(
        100_000, 50, 1000
    )  # As the command does. At Python's default, a third of a long run is the collector's.
    met = []
    for case, size in CASES.items():
        if case.__name__ in sys.argv or not sys.argv[1:]:
            cost(case(10))  # For the imports.
            name = case.__name__.replace("_", " ")
            small, large = (min(cost(case(count)) for _ in range(RUNS)) for count in (size, size * 10))
            met.append(compare(f"{size * 10:,} {name}", large, f"{size:,}", small, MOST))
    files = unrelated_jsonl(1_000_000)
    tracemalloc.start()
    peak = cost(files, lambda: tracemalloc.get_traced_memory()[1])
    print(f"Memory for a .jsonl of {len(files['data.jsonl']) / 1e6:.0f} MB: {peak / 1e6:.1f} MB")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
