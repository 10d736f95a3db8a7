"""Measures `kb build` and `kb export` against Pagefind, on sites that are built already.

    python bench/built.py SITE... --pagefind "python -m pagefind"

Debian's python3.11-doc and postgresql-doc-15 hold the two sites of docs/figures.md. Both tools get the same folder. The
queries are two words of a heading from each of some pages, and a first query is counted as in export.py. It needs
Chromium on PATH.
"""

import argparse
import json
import random
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from export import first_queries
from measuring import compare, cost_of, kb_command

import kb

MOST_MEGABYTES = 1500


def queries_of(project: Path, count: int) -> list[str]:
    chance = random.Random(0)
    with kb.open(project) as base:
        pages = base.entries(kind="page").entries
        texts = [base.show(page.id).texts[0] for page in chance.sample(pages, min(count, len(pages)))]
    headings = (chance.choice(text.sections).title for text in texts)
    return [" ".join(words[:2]) for heading in headings if (words := re.findall(r"[^\W\d_]{4,}", heading))]


def measure(folder: Path, pagefind: str, count: int) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        project, served = Path(scratch), Path(scratch, "served")
        site = shutil.copytree(folder, project / "site", ignore_dangling_symlinks=True, symlinks=True)
        source = {"name": "site", "path": "site", "url": "https://example.org/"}
        (project / "kb.yaml").write_text(json.dumps({"sources": [source]}))
        ours = [cost_of(kb_command(project, *job)) for job in (["build"], ["export", str(served / "kb")])]
        theirs = cost_of([*shlex.split(pagefind), "--site", str(site), "--output-path", str(served / "pagefind")])
        print(folder)
        for name, cost in zip(("kb build", "kb export", "pagefind"), (*ours, theirs), strict=True):
            print(f"{name:11}{cost.wall:.1f} s, {cost.cpu:.1f} CPU s, {cost.megabytes:,.0f} MB")
        met = compare("Build and export", sum(cost.wall for cost in ours), "Pagefind", theirs.wall, 2)
        if count:
            (served / "index.html").write_text('<!doctype html><html lang="en"><title>Bench</title>')
            sizes = first_queries(served, {"": queries_of(project, count)})
            share = median(sizes["kb"]) / median(sizes["pagefind"])
            print(f"A first query takes {share:.2f} of Pagefind's bytes (under 0.5)")
            met &= share < 0.5
    return met and max(cost.megabytes for cost in ours) < MOST_MEGABYTES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sites", type=Path, nargs="+")
    parser.add_argument("--pagefind", default="pagefind", help="Pagefind's command")
    parser.add_argument("--queries", type=int, default=40, help="how many to ask of each site; 0 needs no browser")
    options = parser.parse_args()
    met = [measure(site.resolve(), options.pagefind, options.queries) for site in options.sites]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
