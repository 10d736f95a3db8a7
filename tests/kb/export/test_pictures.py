"""Which pictures an export and the server give out."""

import gzip
import json
import re

import pytest
from fastapi.testclient import TestClient

from kb.export.pictures import MOST_BYTES
from kb.server.app import create_app


@pytest.fixture
def export(workspace, tmp_path):
    """Returns the pages' HTML, and the bytes of each picture."""

    def run(files, *options):
        workspace.build(files)
        run.ran = workspace.run("export", tmp_path / "out", *options)
        packed = [json.loads(gzip.decompress(path.read_bytes())) for path in tmp_path.glob("out/data/*.gz")]
        values = [value for shard in packed if isinstance(shard, dict) for value in shard.values()]
        html = "".join(value for value in values if isinstance(value, str) and value.startswith("<h1"))
        return html, [path.read_bytes() for path in tmp_path.glob("out/pictures/*")]

    return run


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("site/a/b.md", "![x](../img/%E7%AA%91%20a.PNG?raw=true#only-light)"),
        ("site/a/b.md", "![x](<../img/窑 a.PNG>) ![x](<../img/./窑 a.PNG>)"),
        ("site/a/b.md", '<p align="center"><img src="..\\img\\窑 a.PNG" alt="x" width="50%"></p>'),
        ("site/a/b.md", '<img src="../../img/窑 a.PNG" alt="x">'),
        ("site/a/b.rst", ".. figure:: /img/plain.*\n   :alt: x\n\n   A caption."),
    ],
)
def test_a_picture_is_found_however_its_path_is_written_and_kept_once(export, png, page, text):
    html, pictures = export({page: text, "site/img/窑 a.PNG": png(3, 2), "site/img/plain.png": png(3, 2)})
    assert re.search(r'<img src="pictures/[0-9a-f]{16}\.png" alt="x" width="3" height="2"', html)
    assert pictures == [png(3, 2)]


@pytest.mark.parametrize(("site", "page"), [("built", "a/index.html"), ("built", "a/b.html"), ("mkdocs", "a/b.md")])
def test_a_picture_is_found_below_the_path_of_its_site(workspace, export, png, site, page):
    workspace.configure({"name": "docs", "path": "docs", "site": site, "url": "https://example.org/our/tea/"})
    files = {page: '<h1>Tea</h1><img src="/our/tea/x.png">', "x.png": png(3, 2), "a/x.png": png(1, 1)}
    assert export(files)[1] == [png(3, 2)]


def test_a_picture_has_the_width_that_its_author_gave(export, png):
    html, _ = export(
        {
            "a.md": '# A\n\n<img src="x.png" width="50%"> <img src="x.png" width="1;color:red"> ![](logo.svg)',
            "b.rst": ".. image:: x.png\n   :width: 120",
            "x.png": png(3, 2),
            "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4000 2000"/>',
        }
    )
    assert sorted(re.findall('style="([^"]*)"', html)) == ["width:120px", "width:50%"]
    assert 'width="960" height="480"' in html


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("../outside.png", "is outside its source"),
        ("linked.png", "is outside its source"),
        ("{folder}/outside.png", "is missing"),
        ("gone.png", "is missing"),
        ("large.png", "is larger than 5 MB"),
        ("page.png", "is not a picture"),
        ("page.svg", "is not a picture"),
        ("notes.txt", "is not of a kind that browsers show"),
    ],
)
def test_what_cannot_be_shown_is_its_words_and_the_export_says_why(workspace, export, png, target, cause):
    (workspace.folder / "outside.png").write_bytes(png(3, 2))
    (workspace.folder / "docs" / "linked.png").symlink_to(workspace.folder / "outside.png")
    files = dict.fromkeys(["page.png", "page.svg", "notes.txt"], "<html><script>1</script></html>")
    files["large.png"] = png(3, 2) + bytes(MOST_BYTES)
    html, pictures = export(files | {"a.md": f"# A\n\n![a loom]({target.format(folder=workspace.folder)})"})
    assert ('<span class="image">a loom</span>' in html, "<img" in html, pictures) == (True, False, [])
    assert f'" {cause}, so the picture is not shown.' in export.ran.err


def test_another_hosts_picture_is_a_link_unless_that_host_is_allowed(export, tmp_path):
    files = {"a.md": "# A\n\n![a](https://img.invalid/a.png) ![b](https://img.invalid.other.invalid/b.png)"}
    assert "<img" not in export(files)[0]
    html, _ = export(files, "--image-host", "img.invalid")
    assert re.findall('<img src="([^"]*)"', html) == ["https://img.invalid/a.png"]
    assert "img-src 'self' data: img.invalid;" in (tmp_path / "out" / "index.html").read_text()
    export(files, "--image-host", "a; script-src *")
    assert (export.ran.status, "is not a host name" in export.ran.err) == (2, True)


def test_the_server_gives_only_what_an_entry_shows(workspace, png):
    base = workspace.build({"a.md": "# A\n\n![x](x.png)", "b.md": "# B", "x.png": png(3, 2)})
    client = TestClient(create_app(base, title="Docs"))
    (address,) = re.findall('<img src="([^"]*)"', client.get("/page/a.md").json()["html"])
    sent = client.get(f"/{address}")
    assert (sent.content, sent.headers["content-type"]) == (png(3, 2), "image/png")
    others = [address.replace(base.show("a.md").id, base.show("b.md").id), "pictures/x.png?entry=a.md"]
    assert [client.get(f"/{other}").status_code for other in others] == [404, 404]
