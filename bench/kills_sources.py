"""Publishes a folder of documents for bench/kills.py, as each kind of source that kb downloads or unpacks."""

import os
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

KINDS = ("folder", "archive", "wheel", "index")
_MODULES = 20


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A client that is killed breaks its connection."""


class Publisher:
    """From now on, its server is pip's only index."""

    def __init__(self, kind: str, docs: Path, served: Path) -> None:
        self._kind, self._docs, self._files, self._version = kind, docs, served / "simple/sample", 0
        self._files.mkdir(parents=True)
        server = _Server(("127.0.0.1", 0), partial(_Handler, directory=served))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        index = f"http://127.0.0.1:{server.server_port}/simple"
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            del os.environ[name]
        os.environ.update(PIP_CONFIG_FILE=os.devnull, PIP_INDEX_URL=index, PIP_NO_CACHE_DIR="1", no_proxy="127.0.0.1")
        places = {
            "folder": {"path": str(docs)},
            "archive": {"path": f"{index}/sample/sample-1.tar.gz"},
            "wheel": {"path": str(self._files / "sample-1-py3-none-any.whl")},
            "index": {"pypi": "sample", "guides": True},
        }
        self.source = {"name": "sample", **places[kind]}

    def publish(self, word: str) -> None:
        """The documents as they are now, and a package whose docstrings have this word."""
        self._version = self._version + 1 if self._kind == "index" else 1
        name = f"sample-{self._version}"
        top = shutil.copytree(self._docs, self._files.parent / word / name / "docs").parent
        shutil.make_archive(str(self._files / name), "gztar", top.parent, name)
        with zipfile.ZipFile(self._files / f"{name}-py3-none-any.whl", "w") as wheel:
            metadata = f"Metadata-Version: 2.1\nName: sample\nVersion: {self._version}\n"
            wheel.writestr(f"{name}.dist-info/METADATA", metadata)
            wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
            for module in ("__init__", *(f"part{number}" for number in range(_MODULES))):
                wheel.writestr(f"sample/{module}.py", f'def add(x, y):\n    """Adds {word} in {module}."""\n')
