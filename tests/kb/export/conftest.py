"""One project with a little of everything, exported under a sub-path of a web server."""

import json
import re
import shutil
import struct
import subprocess
import sys
import threading
import zlib
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

import kb
from kb.cli.app import run
from kb.config.project import ProjectPaths
from kb.ingest.build import build
from kb.resources import DATA

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
HOST_PAGE = """<!doctype html><html lang="{lang}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'"><title>Host</title>
<script type="module" src="/proj/search/kb-widget.js"></script><body>{body}</body>"""
HOST_PAGES = {
    "": ("en", ""),
    "zh": ("zh-CN", ""),
    "glaze": ("en", "Glazes take ladles of Cobalt."),
    "long": ("en", "<p>A line.</p>" * 100 + "<footer><p>Fired here.</p></footer>"),
    "placed": ("en", '<nav><kb-search data-kind="api"></kb-search></nav>'),
}
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 20" onload="window.hacked = 1">
<script>window.hacked = 1</script><rect width="60" height="20" fill="#f00"/></svg>"""
FILLER = "\n\n".join(f"## Item {number}\n\n" + f"Routine upkeep of part {number}. " * 20 for number in range(60))
PAGES = {
    "guide/kiln.md": "# 窑炉指南\n\n点火之前先读本页。\n\n## 降温\n\n😀𠮷 烧成之后让窑炉缓慢降温，调用quench会开裂。\n",
    "guide/glaze.md": "# Glazes\n\nA first word.\n\n## Mixing colours\n\nStir MAX_SLIP_DEPTH ladles of cobalt.\n",
    "extra/markup.md": (
        "# Needles <img src=x onerror=alert(1)> & `<b>pins</b>`\n\n"
        "Write `<b id=x>needle</b>` or `<img src=x needle` here.\n\n"
        "<script>window.hacked = 1</script>\n\n[trap](javascript:window.hacked=1) ![a loom](https://img.invalid/a.png)\n"
    ),
    "extra/bowls.md": f"# Bowls\n\nIt holds $\\frac{{2}}{{3}}r^3$.\n\n{FILLER}\n\n## Firing\n\nPorcelain sags.\n",
    "extra/constructor.md": "# constructor\n\nA `__proto__` is no trouble, and neither is toString.\n",
    "extra/flame.svg": SVG,
    "extra/wheel.md": """# Wheels

![The wheel](art/wheel.png) ![A flame](flame.svg)

<table><tr><th rowspan="2">Clay</th><th colspan="2">Speed</th></tr><tr><th>Low</th><th>High</th></tr>
<tr><td>Red</td><td>40</td><td>90</td></tr></table>

- [x] Wedge
- [ ] Centre[^1]

!!! warning
    Tie back long hair.

=== "Kick"

    Push with the foot.

=== "Electric"

    Press the pedal.

```python
import clay
>>> for speed in (4, 9):  # Slowly.
...     spin(speed)
[round,
 ...
]
```

| Clay | Source |
|---|---|
| Red | `a_very_long_name_that_no_phone_has_room_for_on_any_one_line_of_its_screen` |

A_very_long_word_that_no_phone_has_room_for_on_any_one_line_of_its_screen, and
$a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q+r+s+t+u+v+w+x+y+z$.

[^1]: With wet hands.
""",
    "guide/trim.rst": ".. _trimming:\n\ntrim\n====\n\n.. py:function:: clay.trim(depth)\n\n   修整坯体。\n",
    "extra/slip_en.md": "# Slip\n\nThin the clay with water, and sieve it with `mesh80`.\n",
    "extra/slip_cn.md": "# 泥浆\n\n用水把黏土调稀，再用筛子过滤。\n",
    "clay/__init__.py": '''
def throw():
    """Throws a pot. Then see :ref:`trimming`."""

def trim(depth):
    """Trims a pot.

    Args:
        depth (float): How far the blade goes in.
    """
''',
    **{f"extra/tiles/{number:03}.md": f"# Tile {number}\n\nA mosaic.\n" for number in range(105)},
    **{f"extra/cup{number:02}.md": f"# Cup {number}\n\n{'A teacup. ' * (number + 1)}\n" for number in range(14)},
}


@dataclass
class Site:
    folder: Path
    url: str
    requests: list[str]
    project: Path | None = None
    base: kb.KnowledgeBase | None = None

    @property
    def export(self):
        return self.folder / "proj" / "search"

    @property
    def export_url(self):
        return f"{self.url}proj/search/"


@contextmanager
def _hosted(folder):
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    folder.mkdir(exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    with Server(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield Site(folder, f"http://127.0.0.1:{server.server_port}/", requests)
        server.shutdown()


def _png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head, rows = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), zlib.compress(bytes((width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


@pytest.fixture
def png():
    return _png


@pytest.fixture
def empty_site(tmp_path):
    with _hosted(tmp_path / "site") as site:
        yield site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The demo, with pages that are published (`guide`) and pages that are not (`extra`)."""
    root = tmp_path_factory.mktemp("web")
    project = shutil.copytree(DATA / "demo", root / "project")
    for name, text in PAGES.items():
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text(text, "utf-8")
    (project / "extra/art").mkdir()
    (project / "extra/art/wheel.png").write_bytes(_png(900, 30))
    config = yaml.safe_load((project / "kb.yaml").read_text("utf-8"))
    config["sources"] += [
        {"name": "guide", "path": "guide", "url": "/proj", "site": "mkdocs"},
        {"name": "extra", "path": "extra"},
        {"name": "clay", "path": "clay"},
    ]
    config["labels"] = {"extra:cup0*": ["basic-concept"]}
    (project / "kb.yaml").write_text(yaml.safe_dump(config))
    build(ProjectPaths(project))
    with _hosted(root / "site") as made, kb.open(project) as base:
        made.project, made.base = project, base
        assert run(["--project", str(project), "export", str(made.export), "--title", "Pots & <pans>"]) == 0
        for path, (lang, body) in HOST_PAGES.items():
            (made.export.parent / path).mkdir(exist_ok=True)
            (made.export.parent / path / "index.html").write_text(HOST_PAGE.format(lang=lang, body=body))
        yield made


@pytest.fixture(scope="session")
def node(tool):
    """Runs the body of an async function that has `given` and the exports of a module, and returns its result."""
    program = tool("node")

    def evaluate(module, body, given=None):
        script = f"""
            import {{ readFileSync }} from "node:fs";
            import * as module from {json.dumps(module.as_uri())};
            const given = JSON.parse(readFileSync(0, "utf8"));
            console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
        command = [program, "--input-type=module", "--eval", script]
        done = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return evaluate


@pytest.fixture(scope="session")
def serving():
    @contextmanager
    def serve(project):
        command = [sys.executable, "-m", "kb", "--project", project, "serve", "--port", "0"]
        with subprocess.Popen([*command, "--title", "Pots & <pans>"], stderr=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+", server.stderr.readline())[0]
            finally:
                server.terminate()

    return serve


@pytest.fixture(scope="session")
def served(site, serving):
    """The address of `kb serve` on the same project."""
    with serving(site.project) as address:
        yield address


@pytest.fixture(params=["export", "serve"])
def home(request, site):
    return site.export_url if request.param == "export" else request.getfixturevalue("served")


@pytest.fixture
def page(chromium, request):
    """No script may fail, and nothing may be asked of another host. The parameter "phone" makes it one."""
    phone = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
    device = phone if getattr(request, "param", None) == "phone" else {}
    opened, faults = chromium.new_page(locale="en-US", **device), []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on(
        "request", lambda request: request.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(request)
    )
    yield opened
    opened.close()
    assert not faults


@pytest.fixture
def marked(page):
    """Waits until searched words are marked on the page, and returns them."""

    def words():
        page.wait_for_function("() => CSS.highlights.size")
        texts = "(one) => one.startContainer.data.slice(one.startOffset, one.endOffset)"
        return set(page.evaluate(f"[...CSS.highlights.get('kb-searched')].map({texts})"))

    return words


@pytest.fixture
def barriers(page, tool):
    """What axe-core finds on the page that is serious or critical."""
    tool(AXE)

    def find():
        page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text('utf-8')} }} }}")
        found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((result) => result.violations)")
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        return [(rule["id"], node["html"], node["failureSummary"]) for rule in serious for node in rule["nodes"]]

    return find
