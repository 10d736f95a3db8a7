"""One project with a little of everything, exported under a sub-path of a web server."""

import json
import shutil
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

import kb
from ingest.build import build
from kb.cli.app import run
from kb.config.project import Project
from kb.resources import DATA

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
    config = yaml.safe_load((project / "kb.yaml").read_text("utf-8"))
    config["sources"] += [
        {"name": "guide", "path": "guide", "url": "/proj", "site": "mkdocs"},
        {"name": "extra", "path": "extra"},
    ]
    config["labels"] = {"extra:cup0*": ["basic-concept"]}
    (project / "kb.yaml").write_text(yaml.safe_dump(config))
    build(Project(project))
    with _hosted(root / "site") as made, kb.open(project) as base:
        made.project, made.base = project, base
        assert run(["--project", str(project), "export", str(made.export), "--title", "Pots & <pans>"]) == 0
        yield made


@pytest.fixture(scope="session")
def node():
    """Runs the body of an async function that has `given` and the exports of a module, and returns its result."""
    if not (program := shutil.which("node")):
        pytest.skip("Node.js is not on PATH")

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
