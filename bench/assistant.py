"""Times warm calls to `kb mcp`, through the official SDK's client, beside the same calls in Python.

    python bench/assistant.py PROJECT QUERIES.jsonl

PROJECT must be built. Each line of QUERIES has a `query`. Each query is searched, and its first hit shown. "In Python"
is the tool's own function, which gives the same Markdown. The bare method of KnowledgeBase, which renders nothing, is
timed too. The exit status is 1 if a call takes more than twice as long as in Python.
"""

import argparse
import json
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import anyio
from mcp import Client, StdioServerParameters
from measuring import ENVIRONMENT, compare, kb_command

import kb
from kb.mcp.tools import TOOLS

MOST = 2


async def times(client: Client, base: kb.KnowledgeBase, tool: str, argument: str, values: list[str]) -> list[float]:
    """The median seconds over MCP, of the tool and of the method. They take turns, and the first round only warms."""
    rows = []
    for value in values * 2:
        marks = [time.perf_counter()]
        result = await client.call_tool(tool, {argument: value})
        marks.append(time.perf_counter())
        text = TOOLS[tool](**{argument: value}).answer(base)
        marks.append(time.perf_counter())
        getattr(base, tool)(value)
        marks.append(time.perf_counter())
        assert result.content[0].text == text
        rows.append([end - start for start, end in pairwise(marks)])
    return list(map(median, zip(*rows[len(values) :], strict=True)))


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("queries", type=Path)
    given = parser.parse_args()
    queries = [json.loads(line)["query"] for line in given.queries.read_text("utf-8").splitlines() if line.strip()]
    program, *arguments = kb_command(given.project, "mcp")
    server = StdioServerParameters(command=program, args=arguments, env=ENVIRONMENT | {"KB_LANG": "en"})
    met = []
    with kb.open(given.project, lang="en") as base:
        ids = [hit.id for query in queries for hit in base.search(query, limit=1).hits]
        async with Client(server) as client:
            for tool, argument, values in (("search", "query", queries), ("show", "name", ids)):
                remote, local, bare = await times(client, base, tool, argument, values)
                met.append(compare(f"{tool} over MCP", remote, "in Python", local, MOST))
                print(f"{'':<47}KnowledgeBase.{tool:<16}{bare * 1000:7.1f} ms   {remote / bare:5.2f}x")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(anyio.run(main))
