"""Published links from an objects.inv."""

import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

HEADER = b"# Sphinx inventory version 2\n# Project: Tea\n# Version: 1\n# The rest is compressed.\n"
ROWS = """tea py:module 0 api.html#module-$ -
tea.brew py:function 1 generated/tea.brew.html#$ -
tea.Pot.pour py:method 1 pots/#$ -
tea.stir std:label -1 guide.html#tea-stir How to stir
"""
PACKAGE = {
    "tea/__init__.py": '"""Tea."""\nfrom tea.pots import Pot, brew, stir\n',
    "tea/pots.py": 'def brew():\n    "B."\ndef stir():\n    "S."\nclass Pot:\n    def pour(self):\n        "P."\n',
}


def inventory(rows=ROWS):
    return HEADER + zlib.compress(rows.encode())


def project(workspace, data, **settings):
    workspace.write({**PACKAGE, "site/v1/objects.inv": data}, under=".")
    workspace.configure({"name": "tea", "path": "tea", **settings})


@pytest.fixture
def served(workspace, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=workspace.folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_file_gives_links_below_the_sources_url(workspace):
    project(workspace, inventory(), inventory="site/v1/objects.inv", url="https://example.org/v1/")
    base = workspace.build()
    assert [base.show(name).url for name in ("tea", "tea.pots.brew", "tea.Pot.pour", "tea.stir")] == [
        "https://example.org/v1/api.html#module-tea",
        "https://example.org/v1/generated/tea.brew.html#tea.brew",
        "https://example.org/v1/pots/#tea.Pot.pour",
        None,
    ]
    assert base.search("brew").hits[0].url == base.show("tea.brew").url
    workspace.write({"site/v1/objects.inv": inventory(ROWS.replace("pots/", "kettles/"))}, under=".")
    assert workspace.build().show("tea.Pot.pour").url == "https://example.org/v1/kettles/#tea.Pot.pour"


@pytest.mark.parametrize("ending", ["/v1/objects.inv", "/v1/", "/v1"])
def test_an_address_is_downloaded_once_and_again_on_request(workspace, served, ending):
    project(workspace, inventory(), inventory=served + ending)
    assert workspace.build().show("tea.Pot.pour").url == f"{served}/v1/pots/#tea.Pot.pour"
    workspace.write({"site/v1/objects.inv": inventory(ROWS.replace("pots/", "kettles/"))}, under=".")
    assert "/pots/" in workspace.build(full=True).show("tea.Pot.pour").url
    assert "/kettles/" in workspace.build(refresh=True).show("tea.Pot.pour").url


@pytest.mark.parametrize(
    ("data", "settings", "said"),
    [
        (b"<html>Not found</html>", {}, "is not an objects.inv"),
        (inventory()[:-9], {}, "is damaged"),
        (inventory(), {"inventory": "gone.inv"}, 'Fix "inventory" in kb.yaml'),
        (inventory(), {"url": None}, 'needs the "url"'),
    ],
    ids=["page", "truncated", "missing", "no url"],
)
def test_a_bad_inventory_names_the_cause(workspace, data, settings, said):
    project(workspace, data, **{"inventory": "site/v1/objects.inv", "url": "https://example.org/", **settings})
    ran = workspace.run("build")
    assert (ran.status, said in ran.err) == (2, True)


def test_a_failed_download_names_the_address(workspace, served):
    project(workspace, inventory(), inventory=f"{served}/v2/")
    assert f"cannot download {served}/v2/objects.inv: File not found" in workspace.run("build").err


def test_a_confined_project_downloads_none(workspace, served):
    project(workspace, inventory(), inventory=f"{served}/v1/")
    ran = workspace.run("--confined", "build")
    assert (ran.status, "would download" in ran.err) == (2, True)
