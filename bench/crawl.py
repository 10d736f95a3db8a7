"""Checks static exports for dead links and anchors, raw markup, and errors in the browser's console.

    python bench/crawl.py EXPORT... [--sample 40]

Every entry's HTML is checked as the export holds it, which is what the reader shows. A seeded sample is also opened in
Chromium, which must be on PATH, and searched for by its title. A first query is all that a browser with an empty cache
fetches for the widget to show its ten hits, gzipped. Links to other sites are not followed.
"""

import argparse
import json
import random
import re
import shutil
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from urllib.parse import parse_qs, unquote, urlsplit

from export import read_data, sent_bytes
from playwright.sync_api import sync_playwright
from selectolax.lexbor import LexborHTMLParser

RAW_MARKUP = {
    "role": r":[a-z:]+:`",
    "directive": r"(?m)^\s*\.\. [\w:-]+::|^\s*(!!!|\?\?\?|:::) ?\w",
    "label": r"(?<![\w/])(cn_)?api_[a-z]+_\w+_\w+",
    "formula": r"\$\$",
    "fence": r"```",
    "link": r"\]\((https?://|\.{0,2}/)|<https?://\S+>`_",
    "tag": r"</(div|span|p|a|td|table|font|center)>",
    "icon or attributes": r":(material|octicons|fontawesome)-[\w-]+:|\{:? ?\.[a-z][\w-]* ?[^{}]*\}",
}
Fault = tuple[str, str]  # Its kind, and an example.


def paths_of(nodes: list[dict]) -> Iterator[tuple[str, ...]]:
    for node in nodes:
        yield tuple(node["path"])
        if node["branch"] == "tag":
            yield ("tag", node["slug"] or node["title"])
        yield from paths_of(node["children"])


def faults_in_records(export: Path, manifest: dict, pages: dict[str, str]) -> Iterator[Fault]:
    trees = [read_data(export, name) for name in manifest["translated_trees"].values()]
    lists = {path for tree in (read_data(export, manifest["tree"])["categories"], *trees) for path in paths_of(tree)}
    anchors = {key: {node.id for node in LexborHTMLParser(html).css("[id]")} for key, html in pages.items()}
    for key, html in pages.items():
        document = LexborHTMLParser(html)
        for node in document.css("a[href], img"):
            address = urlsplit(written := node.attributes.get("href") or node.attributes["src"])
            given, anchor, place = parse_qs(address.query), address.fragment, f"{key}: {written}"
            target = given.get("entry", [key])[0]
            if address.scheme or address.path:
                if address.path.startswith("pictures/") and not (export / address.path).exists():
                    yield "dead picture", place
            elif "category" in given or "tag" in given:
                if tuple(given.get("category") or ("tag", *given["tag"])) not in lists:
                    yield "dead link", place
            elif target not in pages:
                yield "dead link", place
            elif anchor and not {anchor, unquote(anchor)} & anchors[target]:
                yield "dead anchor", place
        document.strip_tags(["pre", "code", "math"])
        text = document.text(separator="\n")
        for kind, pattern in RAW_MARKUP.items():
            if found := re.search(pattern, text):
                yield f"raw {kind}", f"{key}: {text[max(0, found.start() - 20) : found.end() + 40]!r}"


def faults_in_browser(export: Path, sample: list[str]) -> list[Fault]:
    served, faults, sizes = set(), [], []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            served.add(Path(self.translate_path(self.path)))

    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=export)) as server, sync_playwright() as run:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{server.server_port}/"
        page = run.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        # A route also turns the browser's cache off.
        host = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="kb-widget.js"></script><body>'
        page.route("**/host.html", lambda route: route.fulfill(body=host, content_type="text/html"))
        page.on("pageerror", lambda error: faults.append(("console error", f"{page.url}: {error}")))
        page.on("console", lambda said: said.type == "error" and faults.append(("console error", said.text)))
        for key in sample:
            page.goto(f"{home}?entry={key}", wait_until="networkidle")
            page.locator("h1").wait_for()
            if not page.locator(".sidebar [aria-current]").count():
                faults.append(("not in the sidebar", key))
            title = page.title().rpartition(" · ")[0]
            served.clear()
            page.goto(f"{home}host.html")
            page.locator(".kb-open").click()
            page.keyboard.insert_text(title)
            page.get_by_role("status").filter(has_text=re.compile("result|Nothing|failed")).wait_for()
            sizes.append(sum(sent_bytes(path) for path in set(served) if path.is_file()) / 1000)
        server.shutdown()
    print(f"  first query: median {median(sizes):.0f} kB, at most {max(sizes):.0f} kB")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("exports", type=Path, nargs="+")
    parser.add_argument("--sample", type=int, default=40, help="how many entries of each to open in the browser")
    options = parser.parse_args()
    has_faults = False
    for export in options.exports:
        manifest = json.loads((export / "manifest.json").read_bytes())
        files = read_data(export, manifest["pages"])["files"]
        pages = {key: html for name in files for key, html in read_data(export, name).items()}
        print(f"{export}: {len(pages):,} entries", flush=True)
        sample = random.Random(0).sample(sorted(pages), min(options.sample, len(pages)))
        in_browser = faults_in_browser(export, sample) if sample else []
        by_kind = defaultdict(list)
        for kind, example in (*faults_in_records(export, manifest, pages), *in_browser):
            by_kind[kind].append(example)
        for kind, examples in sorted(by_kind.items()):
            print(f"  {kind}: {len(examples):,}", *examples[:8], sep="\n    ", flush=True)
        has_faults |= bool(by_kind)
    sys.exit(has_faults)


if __name__ == "__main__":
    main()
