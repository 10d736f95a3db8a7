"""The HTTP API."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from kb.server.app import create_app

FILES = {
    "guide/kiln.md": "# 窑炉\n\n烧成之后缓慢降温。",
    "guide/glaze.md": "# Glazes\n\nCall `pot.fire` after the kiln is warm.",
    "api.rst": "".join(
        f".. py:function:: {name}(heat)\n\n   Uses the kiln.\n\n" for name in ("pot.fire", "a.dry", "b.dry")
    ),
    "map.yaml": "api_mappings:\n  - {source_api: clay.bake, target_api: pot.fire, category: same-args}",
    "bad.md": b"\xff\xfe\x00",
}


@pytest.fixture
def base(workspace):
    return workspace.build(FILES)


@pytest.fixture
def client(base):
    with TestClient(create_app(base, title="Docs")) as opened:
        yield opened


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("search?q=降温", ["search", "降温"]),
        ("search?q=kiln&kind=api&limit=2", ["search", "kiln", "--kind", "api", "--limit", "2"]),
        ("entries?lang=zh", ["list", "--lang", "zh"]),
        ("entries/fire", ["show", "fire"]),
        ("entries/guide/kiln.md", ["show", "guide/kiln.md"]),
        ("map/clay.bake", ["map", "clay.bake"]),
        ("tree", ["tree"]),
        ("tree?category=docs&category=guide", ["tree", "docs > guide"]),
    ],
)
def test_a_route_returns_what_its_command_prints(workspace, client, route, command):
    assert client.get(f"/api/{route}").json() == workspace.run(*command, "--json").json


@pytest.mark.parametrize(("route", "key"), [("search?q=kiln&", "hits"), ("entries?", "entries")])
def test_pages_join_up_and_facets_count_them_all(client, route, key):
    whole = client.get(f"/api/{route}").json()
    pages = [client.get(f"/api/{route}limit=2&offset={offset}&facets=true").json() for offset in range(0, 10, 2)]
    assert [item for page in pages for item in page[key]] == whole[key]
    assert pages[0]["facets"]["kind"]["api"] == 3
    assert sum(pages[0]["facets"]["kind"].values()) == whole["total"]


@pytest.mark.parametrize(
    ("route", "status", "words", "suggestions"),
    [
        ("search", 422, "q: Field required", []),
        ("search?q=a&limit=101", 422, "limit:", []),
        ("entries?offset=-1", 422, "offset:", []),
        ("search?q=" + "a" * 1001, 400, "more than 1,000", []),
        ("search?q=a&kind=pages", 400, 'no kind "pages"', []),
        ("entries/pot.fier", 404, "no entry is named", ["pot.fire"]),
        ("entries/dry", 409, "could be any", ["a.dry", "b.dry"]),
        ("tree?category=zzz", 404, "no category", []),
        ("nothing", 404, "no such route", []),
    ],
)
def test_a_wrong_request_gets_json_that_says_why(client, route, status, words, suggestions):
    response = client.get(f"/api/{route}")
    assert (response.status_code, response.json()["suggestions"]) == (status, suggestions)
    assert words in response.json()["error"]


def test_it_is_read_only(client):
    assert [client.request(method, "/api/status").status_code for method in ("HEAD", "POST", "DELETE")] == [
        200,
        405,
        405,
    ]


def test_any_text_gets_a_result_or_a_reason(client):
    @given(
        st.sampled_from(["search", "entries", "tree"]),
        st.dictionaries(
            st.sampled_from(["q", "tag", "lang", "category", "source", "offset"]),
            st.text() | st.lists(st.sampled_from([*'"()*-\0 ', "OR", "NOT ", "name:", "窑"])).map("".join),
        ),
    )
    def check(route, parameters):
        response = client.get(f"/api/{route}", params={"q": "a"} | parameters)
        field = {200: "hits" if route == "search" else "entries"} | dict.fromkeys((400, 404, 409, 422), "suggestions")
        assert isinstance(response.json()[field[response.status_code]], list)

    check()


def test_an_etag_holds_until_a_build_which_needs_no_restart(workspace, client):
    known = {"If-None-Match": client.get("/api/search?q=cobalt").headers["etag"]}
    assert client.get("/api/search?q=cobalt", headers=known).status_code == 304
    assert client.get("/api/search?q=kiln", headers=known).status_code == 200
    workspace.build({"new.md": "# Cobalt"})
    assert client.get("/api/search?q=cobalt", headers=known).json()["total"] == 1


def test_requests_go_on_during_a_build(workspace, client):
    workspace.write({f"new{number}.md": "# Cobalt" for number in range(40)})
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(workspace.build, full=True)
        totals = set()
        while not building.done():
            totals.add(client.get("/api/search?q=cobalt").json()["total"])
        building.result()
    assert totals <= {0, 40}
    assert client.get("/api/search?q=cobalt").json()["total"] == 40


def test_no_answer_tells_of_the_servers_disk(workspace, client):
    status = client.get("/api/status")
    assert [source["name"] for source in status.json()["sources"]] == ["docs"]
    assert str(workspace.folder) not in status.text
    workspace.project.store.unlink()
    gone = client.get("/api/status")
    assert (gone.status_code, str(workspace.folder) in gone.text) == (503, False)
    assert [client.get(route).status_code for route in ("/", "/page/fire")] == [200, 503]
    workspace.build()
    assert client.get("/api/status").status_code == 200


def test_a_store_that_fails_in_the_middle_of_a_request_tells_no_path(workspace, client):
    with closing(sqlite3.connect(workspace.project.store)) as db:
        db.execute("drop table sections")
    failed = client.get("/api/entries/guide/kiln.md")
    assert (failed.status_code, str(workspace.folder) in failed.text) == (503, False)


def test_other_sites_may_call_only_when_allowed(base, client):
    origin = {"Origin": "https://docs.example"}
    assert "access-control-allow-origin" not in client.get("/api/status", headers=origin).headers
    allowing = TestClient(create_app(base, title="Docs", origins=["https://docs.example"]))
    assert allowing.get("/api/status", headers=origin).headers["access-control-allow-origin"] == "https://docs.example"
    assert "access-control-allow-origin" not in allowing.get("/", headers={"Origin": "https://other.example"}).headers


def test_it_answers_only_to_its_own_names(base):
    client = TestClient(create_app(base, title="Docs", hosts=["localhost", "[::1]"]))
    answers = [client.get("/", headers={"Host": host}) for host in ("LOCALHOST:8000", "[::1]", "other.example:8000")]
    assert [answer.status_code for answer in answers] == [200, 200, 400]
    assert "--allow-host other.example" in answers[-1].json()["error"]


def test_openapi_describes_the_api_alone(client):
    routes = ["search", "entries", "entries/{name}", "map/{name}", "tree", "status"]
    assert list(client.get("/openapi.json").json()["paths"]) == [f"/api/{route}" for route in routes]


def test_a_port_in_use_and_a_wrong_origin_get_a_clear_message(workspace, base):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = workspace.run("serve", "--port", port)
    assert (ran.status, ran.err.startswith(f"kb: port {port} is in use.")) == (2, True)
    assert "is not an origin" in workspace.run("serve", "--cors", "docs.example").err
