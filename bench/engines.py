"""Loads an NDJSON export into Meilisearch or OpenSearch, with and without kb's settings, and measures the ranking.

    python bench/engines.py EXPORT QUERIES.jsonl --meilisearch http://127.0.0.1:7700 --opensearch http://127.0.0.1:9200

Each line of QUERIES has a `query`, the `set` by which it is reported, and the `paths` and `names` that are right. It
may have a `suffix`, with which any right name ends. The indexes kb-bench-default and kb-bench-kb are made and deleted.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

import httpx

Search = Callable[[str], list[dict]]


@contextmanager
def meilisearch(client: httpx.Client, export: Path, index: str, is_tuned: bool) -> Iterator[Search]:
    def finish(response: httpx.Response) -> None:
        address = f"/tasks/{response.raise_for_status().json()['taskUid']}"
        while (task := client.get(address).json())["status"] in ("enqueued", "processing"):
            time.sleep(0.5)
        assert task["status"] == "succeeded", task

    if is_tuned:
        finish(client.patch(f"/indexes/{index}/settings", content=(export / "meilisearch.json").read_bytes()))
    lines = (export / "entries.ndjson").read_bytes()
    finish(client.post(f"/indexes/{index}/documents", content=lines, headers={"Content-Type": "application/x-ndjson"}))
    yield lambda query: client.post(f"/indexes/{index}/search", json={"q": query, "limit": 10}).json()["hits"]
    finish(client.delete(f"/indexes/{index}"))


@contextmanager
def opensearch(client: httpx.Client, export: Path, index: str, is_tuned: bool) -> Iterator[Search]:
    def search(query: str) -> list[dict]:
        if is_tuned:
            found = client.post(f"/{index}/_search/template", json={"id": index, "params": {"q": query}})
        else:
            found = client.post(f"/{index}/_search", json={"query": {"multi_match": {"query": query}}})
        return [hit["_source"] for hit in found.raise_for_status().json()["hits"]["hits"]]

    if is_tuned:
        client.put(f"/{index}", content=(export / "opensearch.json").read_bytes()).raise_for_status()
        client.put(f"/_scripts/{index}", content=(export / "opensearch-query.json").read_bytes()).raise_for_status()
    lines = (export / "entries.ndjson").read_bytes().splitlines(keepends=True)
    bulk = b"".join(b'{"index": {}}\n' + line for line in lines)
    assert not client.post(f"/{index}/_bulk?refresh=true", content=bulk).json()["errors"]
    yield search
    client.delete(f"/{index}")
    client.delete(f"/_scripts/{index}")


def reciprocal_rank(row: dict, hits: list[dict]) -> float:
    for rank, hit in enumerate(hits, 1):
        names = [hit["title"], *hit["aliases"]]
        has_suffix = "suffix" in row and any(f".{name}".endswith(f".{row['suffix']}") for name in names)
        if has_suffix or hit["path"] in row["paths"] or set(names) & set(row["names"]):
            return 1 / rank
    return 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("export", type=Path)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--meilisearch", metavar="URL")
    parser.add_argument("--opensearch", metavar="URL")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.queries.read_text("utf-8").splitlines()]
    for engine in (meilisearch, opensearch):
        for settings in ("default", "kb") if (url := getattr(options, engine.__name__)) else ():
            ranks = defaultdict(list)
            with (
                httpx.Client(base_url=url, headers={"Content-Type": "application/json"}, timeout=600) as client,
                engine(client, options.export, f"kb-bench-{settings}", settings == "kb") as search,
            ):
                for row in rows:
                    ranks[row["set"]].append(reciprocal_rank(row, search(row["query"])))
            figures = "  ".join(f"{name} {mean(found):.2f}" for name, found in ranks.items())
            print(f"{engine.__name__:12}{settings:8} MRR@10: {figures}", flush=True)


if __name__ == "__main__":
    main()
