"""Loads an NDJSON export into Meilisearch or OpenSearch, with and without kb's settings, and measures the ranking.

    python bench/engines.py EXPORT QUERIES.jsonl --meilisearch http://127.0.0.1:7700 --opensearch http://127.0.0.1:9200

Each line of QUERIES has a `query`, the `set` by which it is reported, and the `paths` and `names` that are right. It
may have a `suffix`, with which any right name ends. The indexes kb-bench-default and kb-bench-kb are made and deleted.

It also checks the export's load scripts: an index must lose the entries that a later export lacks, keep all of its own
if a load fails, and answer every search meanwhile. AUTHORIZATION may hold the value of that header.
"""

import argparse
import json
import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import httpx

Search = Callable[[str], list[dict]]


def loading(engine: str, client: httpx.Client, export: Path, index: str) -> subprocess.Popen:
    return subprocess.Popen(["sh", export / f"load-{engine}.sh", str(client.base_url), index])


@contextmanager
def meilisearch(client: httpx.Client, export: Path, index: str, is_tuned: bool) -> Iterator[Search]:
    def finish(response: httpx.Response) -> None:
        address = f"/tasks/{response.raise_for_status().json()['taskUid']}"
        while (task := client.get(address).json())["status"] in ("enqueued", "processing"):
            time.sleep(0.5)
        assert task["status"] == "succeeded", task

    def search(query: str) -> list[dict]:
        return client.post(f"/indexes/{index}/search", json={"q": query, "limit": 10}).raise_for_status().json()["hits"]

    if is_tuned:
        assert loading("meilisearch", client, export, index).wait() == 0
    else:
        lines, headers = (export / "entries.ndjson").read_bytes(), {"Content-Type": "application/x-ndjson"}
        finish(client.post(f"/indexes/{index}/documents", content=lines, headers=headers))
    yield search
    finish(client.delete(f"/indexes/{index}"))


@contextmanager
def opensearch(client: httpx.Client, export: Path, index: str, is_tuned: bool) -> Iterator[Search]:
    def search(query: str) -> list[dict]:
        if is_tuned:
            found = client.post(f"/{index}/_search/template", json={"id": "kb", "params": {"q": query}})
        else:
            found = client.post(f"/{index}/_search", json={"query": {"multi_match": {"query": query}}})
        return [hit["_source"] for hit in found.raise_for_status().json()["hits"]["hits"]]

    if is_tuned:
        assert loading("opensearch", client, export, index).wait() == 0
    else:
        lines = (export / "entries.ndjson").read_bytes().splitlines(keepends=True)
        bulk = b"".join(b'{"index": {}}\n' + line for line in lines)
        assert not client.post(f"/{index}/_bulk?refresh=true", content=bulk).json()["errors"]
    yield search
    client.delete(f"/{','.join(client.get(f'/{index}/_alias').json())}").raise_for_status()


def stored_ids(engine: str, client: httpx.Client, index: str) -> set[str]:
    if engine == "meilisearch":
        found = client.get(f"/indexes/{index}/documents?fields=id&limit=100000000").raise_for_status()
        return {document["id"] for document in found.json()["results"]}
    ids: list[str] = []
    query = {"size": 5000, "_source": False, "sort": "_id"}
    while hits := client.post(f"/{index}/_search", json=query).raise_for_status().json()["hits"]["hits"]:
        ids += [hit["_id"] for hit in hits]
        query["search_after"] = hits[-1]["sort"]
    return set(ids)


def check_reloading(engine: str, client: httpx.Client, export: Path, index: str, search: Search) -> None:
    """Load every other entry, then a file with a line that the server refuses, and then the whole export again."""
    lines = (export / "entries.ndjson").read_bytes().splitlines(keepends=True)
    refused = json.dumps({"id": "no key" * 100, "title": "x"}).encode() + b"\n"
    query, searches = next(word for line in lines[::2] if search(word := json.loads(line)["title"])), 0
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(export, Path(folder, "export"))
        for given, expected in ((lines[::2], lines[::2]), ([*lines, refused], lines[::2]), (lines, lines)):
            (copy / "entries.ndjson").write_bytes(b"".join(given))
            process = loading(engine, client, copy, index)
            while process.poll() is None:
                assert search(query)
                searches += 1
            assert (process.returncode == 0) == (given == expected)
            assert stored_ids(engine, client, index) == {json.loads(line)["id"] for line in expected}
    print(f"{engine:12}equal to the export after each of 3 loads, and answered {searches:,} searches during them")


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
    headers = {"Content-Type": "application/json"}
    if login := os.environ.get("AUTHORIZATION"):
        headers["Authorization"] = login
    for engine in (meilisearch, opensearch):
        for settings in ("default", "kb") if (url := getattr(options, engine.__name__)) else ():
            ranks = defaultdict(list)
            with (
                httpx.Client(base_url=url, headers=headers, timeout=600) as client,
                engine(client, options.export, f"kb-bench-{settings}", settings == "kb") as search,
            ):
                if settings == "kb":
                    check_reloading(engine.__name__, client, options.export, "kb-bench-kb", search)
                for row in rows:
                    ranks[row["set"]].append(reciprocal_rank(row, search(row["query"])))
            figures = "  ".join(f"{name} {mean(found):.2f}" for name, found in ranks.items())
            print(f"{engine.__name__:12}{settings:8} MRR@10: {figures}", flush=True)


if __name__ == "__main__":
    main()
