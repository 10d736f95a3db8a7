"""Zip and tar archives as sources, and the other files that kb downloads over HTTP."""

import io
import tarfile
import threading
import zipfile
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kb import limits

FILES = {"manual-1/brew.md": "# Brew\n\n![A pot](pot.png) Warm the pot.\n", "manual-1/pot.png": "."}


def packed(path, files=FILES, links=()):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path
    with tarfile.open(path, {".tar": "w", ".xz": "w:xz"}.get(path.suffix, "w:gz")) as archive:
        for name, kind, target in links:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, str(target)
            archive.addfile(info)
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return path


@pytest.fixture
def host(tmp_path):
    """It serves the test's folder, and answers the paths in `moved` with a redirect."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if self.path not in server.moved:
                return super().do_GET()
            self.send_response(302)
            self.send_header("Location", server.moved[self.path])
            return self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.url, server.moved, server.asked = f"http://127.0.0.1:{server.server_port}", {}, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def found(workspace, word):
    return sorted((hit.source, hit.path) for hit in workspace.build().search(word).hits)


@pytest.mark.parametrize("suffix", ["zip", "tar", "tar.gz", "tgz", "tar.xz"])
def test_archive_is_read_from_inside_its_top_folder(workspace, tmp_path, suffix):
    assert workspace.run("add", packed(tmp_path / f"manual.{suffix}")).status == 0
    assert found(workspace, "warm") == [("manual", "brew.md")]
    assert workspace.run("audit", "--json").json["findings"] == []


def test_archive_of_a_built_site_follows_its_file(workspace, tmp_path):
    for word in ("kettle", "samovar"):
        files = {"html/index.html": f"<h1>Tea</h1><p>A {word}.", "__MACOSX/html/._index.html": "."}
        workspace.configure({"name": "tea", "path": str(packed(tmp_path / "tea.zip", files))})
        assert found(workspace, word) == [("tea", "index.html")]


def test_archive_at_a_url_needs_consent_and_is_downloaded_once(workspace, tmp_path, host, monkeypatch):
    monkeypatch.delenv("KB_TRUST")
    packed(tmp_path / "a.zip")
    host.moved["/_/downloads/en/stable/htmlzip/"] = "/a.zip"
    address = f"{host.url}/_/downloads/en/stable/htmlzip/"
    workspace.configure({"name": "manual", "path": address})
    assert f"would download {address}" in workspace.run("build").err
    assert workspace.run("--confined", "add", address).status == 2
    assert host.asked == []
    assert workspace.run("add", address).status == 0
    assert found(workspace, "warm") == [("manual", "brew.md")]
    assert host.asked.count("/a.zip") == 1


def test_download_that_is_missing_too_large_or_no_archive_is_named(workspace, tmp_path, host, monkeypatch):
    host.moved["/moved.zip"] = packed(tmp_path / "a.zip").as_uri()
    (tmp_path / "login.zip").write_text("<html>Log in first.</html>")
    assert "cannot download" in workspace.run("add", f"{host.url}/moved.zip").err
    assert "cannot download" in workspace.run("add", f"{host.url}/none.zip").err
    assert "is not a zip or tar archive" in workspace.run("add", f"{host.url}/login.zip").err
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 100)
    assert "is larger than" in workspace.run("add", f"{host.url}/a.zip").err


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../a.md": "# A"}, "outside its folder"),
        ({"a.md": " " * 2**21}, "more than 1 MB"),
        (dict.fromkeys("abcdef", ""), "more than 5 files"),
        ({"a": "", "a/b.md": "# B"}, "cannot unpack"),
    ],
)
def test_bad_archive_is_refused(workspace, tmp_path, monkeypatch, suffix, files, message):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 2**20)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 5)
    assert message in workspace.run("add", packed(tmp_path / f"a.{suffix}", files)).err


@pytest.mark.parametrize("suffix", ["zip", "tgz"])
def test_members_are_counted_before_any_is_looked_at(workspace, tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 3)
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 2)  # So that it writes the records of a large zip.
    files = {f"{'long' * 30}{number}.md": "# Warm " * 99 for number in range(3)}
    assert "more than 3 files" in workspace.run("add", packed(tmp_path / f"a.{suffix}", {"../a": ""} | files)).err
    assert workspace.run("add", packed(tmp_path / f"b.{suffix}", files)).status == 0
    assert len(found(workspace, "warm")) == 3


def test_link_in_an_archive_leads_only_to_its_own_files(workspace, tmp_path):
    (tmp_path / "outside").mkdir()
    (secret := tmp_path / "outside/secret.md").write_text("# Warm secret")
    links = [("a.md", tarfile.SYMTYPE, secret), ("b.md", tarfile.LNKTYPE, secret), ("c.md", tarfile.SYMTYPE, "d/e.md")]
    archive = packed(tmp_path / "t.tar", {"d/e.md": "# Warm"}, [*links, ("d", tarfile.SYMTYPE, secret.parent)])
    assert workspace.run("add", archive).status == 0
    assert found(workspace, "warm") == [("t", "c.md"), ("t", "d/e.md")]
    assert list(secret.parent.iterdir()) == [secret]


def test_addresses_start_where_an_inventory_was_moved_to(workspace, tmp_path, host):
    (tmp_path / "stable").mkdir()
    head = b"# Sphinx inventory version 2\n# Project: t\n# Version: 1\n# The rest is compressed using zlib.\n"
    (tmp_path / "stable/objects.inv").write_bytes(head + zlib.compress(b"tea.brew py:function 1 api.html#$ -\n"))
    host.moved["/objects.inv"] = "/stable/objects.inv"
    workspace.write({"__init__.py": 'def brew():\n    """Brew."""\n'}, under="tea")
    workspace.configure({"name": "tea", "path": "tea", "inventory": f"{host.url}/objects.inv"})
    assert workspace.build().show("tea.brew").url == f"{host.url}/stable/api.html#tea.brew"
