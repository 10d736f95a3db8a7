"""Measures `kb build` and `kb export` against Pagefind, on the same documents.

    python bench/export.py FOLDER QUERIES.jsonl --pagefind "python -m pagefind" [--package FOLDER]

Each line of QUERIES has a `query`, and a `set` by which it is reported. Pagefind reads HTML, so it is given the pages
that kb rendered, one for each entry; making them is not counted as its time. A first query is all that a browser with
an empty cache fetches to show five hits, scripts included, gzipped. It needs Chromium on PATH.
The repeated export follows one sentence added to the page of median length, and its build.
"""

import argparse
import gzip
import json
import shlex
import shutil
import tempfile
import threading
from collections import defaultdict
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from measuring import cost_of, kb_command
from playwright.sync_api import sync_playwright

FIRST_QUERY = {
    "kb": """async (query) => {
        const index = await (await import("/kb/kb-search.js")).open();
        return (await index.search(query, { limit: 5 })).hits.length;
    }""",
    "pagefind": """async (query) => {
        const { results } = await (await import("/pagefind/pagefind.js")).search(query);
        return (await Promise.all(results.slice(0, 5).map((result) => result.data()))).length;
    }""",
}


def timed(name: str, command: list[str]) -> None:
    cost = cost_of(command)
    print(f"{name:11}{cost.wall:.1f} s, {cost.cpu:.1f} CPU s")


def export_again(project: Path, docs: Path, export: Path) -> None:
    pages = sorted([*docs.rglob("*.md"), *docs.rglob("*.rst")], key=lambda path: (path.stat().st_size, path))
    with pages[len(pages) // 2].open("a", encoding="utf-8") as page:
        page.write("\n\nOne more sentence, about the shape of a quokka.\n")
    before = {path: path.stat().st_mtime_ns for path in export.rglob("*.*")}
    timed("  rebuild", kb_command(project, "build"))
    timed("  again", kb_command(project, "export", str(export)))
    written = [path for path in export.rglob("*.*") if path.stat().st_mtime_ns != before.get(path)]
    print(f"  it wrote {len(written):,} files, {sum(path.stat().st_size for path in written) / 1e6:.1f} MB")


@cache
def sent_bytes(path: Path) -> int:
    """Pagefind's files are compressed already."""
    return min(path.stat().st_size, len(gzip.compress(path.read_bytes(), 6)))


def read_data(export: Path, name: str) -> dict:
    if name.startswith("z"):
        return json.loads(gzip.decompress((export / "data" / f"{name}.json.gz").read_bytes()))
    return json.loads((export / "data" / f"{name}.json").read_bytes())


def write_pages(export: Path, folder: Path, lang: str) -> None:
    read = partial(read_data, export)
    folder.mkdir()
    for name in read(json.loads((export / "manifest.json").read_bytes())["pages"])["files"]:
        for key, html in read(name).items():
            page = f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><body>{html}</body></html>'
            (folder / f"{key}.html").write_text(page, "utf-8")


def first_queries(site: Path, queries: dict[str, list[str]]) -> dict[str, list[float]]:
    """Print and return each engine's kilobytes."""
    served: set[Path] = set()
    found: dict[str, list[float]] = {}

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            served.add(Path(self.translate_path(self.path)))

    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--no-sandbox"])
        for engine, script in FIRST_QUERY.items():
            everything = found[engine] = []
            for name, asked in queries.items():
                sizes, empty = [], 0
                for query in asked:
                    page = browser.new_page()
                    page.goto(f"http://127.0.0.1:{server.server_port}/")
                    served.clear()
                    empty += not page.evaluate(script, query)
                    sizes.append(sum(sent_bytes(path) for path in set(served) if path.is_file()) / 1000)
                    page.close()
                everything += sizes
                print(
                    f"{engine:9}{name:6} first query: median {median(sizes):4.0f} kB; no hit for {empty}/{len(asked)}"
                )
            if len(queries) > 1:
                print(f"{engine:9}all    first query: median {median(everything):4.0f} kB")
        server.shutdown()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--pagefind", default="pagefind", help="the command of Pagefind's extended release")
    parser.add_argument("--exclude", action="append", default=[])
    parser.add_argument("--package", type=Path, help="a Python package's folder, to export with the documents")
    parser.add_argument("--lang", default="zh", help="the language that Pagefind is told the pages have")
    parser.add_argument("--every", type=int, default=1, help="take one query in this many")
    options = parser.parse_args()
    queries = defaultdict(list)
    for row in map(json.loads, options.queries.read_text("utf-8").splitlines()[:: options.every]):
        queries[row.get("set", "")].append(row["query"])

    with tempfile.TemporaryDirectory() as scratch:
        project, site, pages = Path(scratch), Path(scratch, "site"), Path(scratch, "pages")
        docs = shutil.copytree(options.folder, project / "docs", copy_function=shutil.copyfile)
        sources = [{"name": "docs", "path": "docs", "exclude": options.exclude}]
        sources += [{"name": "package", "path": str(options.package.resolve())}] if options.package else []
        (project / "kb.yaml").write_text(json.dumps({"sources": sources}))
        timed("kb build", kb_command(project, "build"))
        timed("kb export", kb_command(project, "export", str(site / "kb")))
        export_again(project, docs, site / "kb")
        write_pages(site / "kb", pages, options.lang)
        places = ["--site", str(pages), "--output-path", str(site / "pagefind")]
        timed("pagefind", [*shlex.split(options.pagefind), *places])
        for engine in FIRST_QUERY:
            files = [path for path in (site / engine).rglob("*") if path.is_file()]
            size, sent = sum(path.stat().st_size for path in files), sum(map(sent_bytes, files))
            print(f"{engine:9}{len(files):,} files, {size / 1e6:.1f} MB, {sent / 1e6:.1f} MB gzipped")
        (site / "index.html").write_text(f'<!doctype html><html lang="{options.lang}"><title>Bench</title>')
        first_queries(site, queries)


if __name__ == "__main__":
    main()
