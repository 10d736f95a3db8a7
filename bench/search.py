"""Warm queries on a built project, beside Whoosh, tantivy and bm25s.

    python bench/search.py PROJECT

kb's time includes its snippets, name look-up and typo correction, which the peers do not have. tantivy and bm25s are
left out unless they are installed.
"""

import argparse
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import peer
import queries
from measuring import compare

import kb

PEERS = {"whoosh": peer.whoosh_search, "tantivy": peer.tantivy_search, "bm25s": peer.bm25s_search}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project", type=Path)
    project = parser.parse_args().project
    texts = peer.documents(project)
    with tempfile.TemporaryDirectory() as scratch, kb.open(project) as base:
        searches = {"kb": lambda query: base.search(query, meaning=False)}
        searches |= {name: make(Path(scratch, name), texts) for name, make in PEERS.items() if find_spec(name)}
        passes = queries.times_in_turns([*searches.values()], queries.made_from(project))
    times = dict(zip(searches, passes, strict=True))
    slow = {name: queries.slow_end(own) for name, own in times.items()}
    for name, own in times.items():
        print(f"{name:<10}median {median(own) * 1000:6.1f} ms, 95th percentile {slow[name] * 1000:6.1f} ms")
    sys.exit(not compare("warm query, 95th percentile", slow["kb"], "Whoosh, without snippets", slow["whoosh"], 0.3))


if __name__ == "__main__":
    main()
