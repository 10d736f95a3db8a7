"""Ten times the corpus against the corpus.

    python bench/scale.py DOCS

Each copy has other names: its packages are renamed, and its labels too. Its prose is the same, so every term of a
query has ten times the postings, which is the worst case.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import queries
from measuring import compare, cost_of, kb_command, new_project

import kb

MOST_MEGABYTES = 1000


def multiply(docs: Path, folder: Path, project: Path, times: int) -> None:
    with kb.open(project) as base:
        names = [entry.name for entry in base.entries().entries if entry.name and "." in entry.name]
    packages = "|".join(re.escape(name) for name in Counter(name.partition(".")[0] for name in names)) or "(?!)"
    package = re.compile(rf"(?<![A-Za-z/])({packages})(?=[._][A-Za-z])".encode())
    for file in (file for file in docs.rglob("*") if file.is_file()):
        data = file.read_bytes()
        for number in range(times):
            copy = folder / f"copy{number}" / file.relative_to(docs)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(package.sub(rb"\1" + b"abcdefghijklmnopqrstuvwxyz"[number : number + 1], data))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("docs", type=Path)
    docs = parser.parse_args().docs.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        one = new_project(Path(scratch, "one"), docs)
        small = cost_of(kb_command(one, "build"))
        multiply(docs, Path(scratch, "docs"), one, 10)
        ten = new_project(Path(scratch, "ten"), Path(scratch, "docs"))
        large = cost_of(kb_command(ten, "build"))
        asked = queries.made_from(one)
        slow = [queries.slow_end(queries.query_times(project, asked)) for project in (ten, one)]
        with kb.open(ten) as big, kb.open(one) as base:
            print(f"{big.status().entries:,} entries against {base.status().entries:,}")
    met = [
        compare("ten times: build", large.wall, "the corpus", small.wall, 12),
        compare("ten times: 95th-percentile query", slow[0], "the corpus", slow[1], 5),
    ]
    print(f"ten times: peak memory {large.megabytes:,.0f} MB; the corpus {small.megabytes:,.0f} MB")
    sys.exit(not all(met) or large.megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    main()
