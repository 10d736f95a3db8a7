"""Measures `kb serve` under many clients on loopback, first at rest and then during a full rebuild.

    python bench/server.py PROJECT QUERIES.jsonl [--clients 32] [--seconds 15]

PROJECT must be built, and is built again. Each line of QUERIES has a `query`. Each client searches, opens the first
hit, and starts over, with no pause. The exit status is 1 if any request failed.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from statistics import quantiles
from urllib.parse import quote

LONGEST_SECONDS = 600


def client(port: int, queries: list[str], seed: int, goes_on: Callable[[], bool]) -> tuple[list[float], list[str]]:
    """The seconds that each request took, and the failures."""
    chance, times, failures = random.Random(seed), [], []
    hits: list[dict[str, str]] = []
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        while goes_on():
            path = f"/api/entries/{hits[0]['id']}" if hits else f"/api/search?q={quote(chance.choice(queries))}"
            start = time.perf_counter()
            try:
                connection.request("GET", path)
                response = connection.getresponse()
                hits = json.loads(response.read()).get("hits", [])
            except (OSError, HTTPException, ValueError) as error:
                return times, [*failures, f"{path}: {error!r}"]
            times.append(time.perf_counter() - start)
            if response.status != 200:
                failures.append(f"{path}: {response.status}")
    return times, failures


def load(label: str, port: int, queries: list[str], clients: int, goes_on: Callable[[], bool]) -> int:
    start = time.perf_counter()

    def in_time() -> bool:
        return goes_on() and time.perf_counter() - start < LONGEST_SECONDS

    with ThreadPoolExecutor(clients) as pool:
        results = list(pool.map(lambda seed: client(port, queries, seed, in_time), range(clients)))
    seconds = time.perf_counter() - start
    times = [taken for found, _ in results for taken in found]
    failures = [failure for _, found in results for failure in found]
    cuts = quantiles(times, n=100)
    print(
        f"{label}: {len(times):,} requests in {seconds:.0f} s, {len(times) / seconds:.0f} a second; "
        f"median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms; {len(failures)} failed",
        *failures[:5],
        sep="\n",
    )
    return len(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("project")
    parser.add_argument("queries", type=Path)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=15)
    options = parser.parse_args()
    queries = [json.loads(line)["query"] for line in options.queries.read_text("utf-8").splitlines()]
    kb = [sys.executable, "-m", "kb", "--project", options.project]
    with subprocess.Popen([*kb, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            port = int((re.search(r"127\.0\.0\.1:(\d+)", said) or sys.exit(said))[1])
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as first:
                first.request("GET", "/api/search?q=ready")
                first.getresponse().read()
            end = time.monotonic() + options.seconds
            failed = load("at rest", port, queries, options.clients, lambda: time.monotonic() < end)
            with subprocess.Popen([*kb, "build", "--full"], stdout=subprocess.DEVNULL) as build:
                failed += load("during a rebuild", port, queries, options.clients, lambda: build.poll() is None)
        finally:
            server.terminate()
    sys.exit(bool(failed or build.returncode))


if __name__ == "__main__":
    main()
