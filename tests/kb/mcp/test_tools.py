"""The tools, through the official SDK's client."""

import json
import os
import shutil
import subprocess
import sys
import threading

import httpx
import pytest
import uvicorn
from hypothesis import given
from hypothesis import strategies as st
from mcp import Client, StdioServerParameters

import kb
from kb.mcp.server import create_server
from kb.mcp.sizes import BYTES_PER_TOKEN, cut
from kb.server import running
from kb.server.app import create_app

PARAMS = [f"option_{number}" for number in range(50)]
WORDS = "It then goes on about this at some length. " * 8
LIBRARY = f'''"""Tables."""
from warnings import deprecated

def read(path: "str | bytes", *, {", ".join(f"{name}: dict[str, list[int]] | None = None" for name in PARAMS)}):
    """Read a table from a file.

    Parameters
    ----------
{"".join(f"    {name} : dict{chr(10)}        Sets {name}. {WORDS}Last of {name}.{chr(10)}" for name in PARAMS)}
    Notes
    -----
    {WORDS * 5}Files are closed.

    Examples
    --------
    >>> read("a.csv")
    """

@deprecated("Use read.")
def load(path):
    """Load a table."""
'''
GUIDE = "# Guide\n\nStart here.\n\n" + "".join(
    f"## Step {n}\n\n{WORDS * 3}\n\n### Detail {n}\n\nIn {n}.\n\n" for n in range(9)
)


@pytest.fixture(scope="module")
def base(demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("mcp") / "demo")
    (folder / "tables.py").write_text(LIBRARY)
    (folder / "long.md").write_text(GUIDE)
    kb.Project(folder).add(str(folder / "tables.py"), str(folder / "long.md"))
    with kb.open(folder) as opened:
        yield opened


@pytest.fixture
def ask(base):
    async def call(tool, fails=False, **arguments):
        async with Client(create_server(base)) as client:
            result = await client.call_tool(tool, arguments)
        assert result.is_error == fails, result.content[0].text
        return result.content[0].text

    return call


async def test_every_tool_is_described_and_read_only(base):
    async with Client(create_server(base)) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert {name: tool.input_schema["required"] for name, tool in tools.items()} == {
        "search": ["query"],
        "show": ["name"],
        "map": ["name"],
        "tree": [],
        "check": ["code"],
    }
    for tool in tools.values():
        assert tool.annotations.read_only_hint
        assert all(argument["description"] for argument in tool.input_schema["properties"].values())


async def test_each_hit_starts_with_a_name_that_show_takes(ask):
    hits = (await ask("search", query="学习率 衰减")).splitlines()
    assert hits[0].startswith("- `tinygrid.nn.StepDecay` (class")
    for hit in hits:
        assert (await ask("show", name=hit.split("`")[1])).startswith("# ")


async def test_a_long_entry_keeps_its_signature_and_an_example_and_says_what_else_there_is(ask):
    text = await ask("show", name="tables.read")
    assert len(text.encode()) <= 1500 * BYTES_PER_TOKEN
    for part in (
        "option_49=None)",
        "Read a table",
        "- option_0 (dict): Sets option_0.\n",
        '>>> read("a.csv")',
        "; Notes;",
    ):
        assert part in text
    whole = await ask("show", name="tables.read", max_tokens=20_000)
    assert ("Last of option_49." in whole, "Files are closed." in whole, "Shortened" in whole) == (True, True, False)


async def test_one_parameter_or_section_comes_in_full_and_alone(ask):
    text = await ask("show", name="tables.read", parameter="option_4")
    assert ("`tables.read(option_4=None)`" in text, text.count("Last of")) == (True, 1)
    assert (await ask("show", name="tables.read", section="notes")).endswith("Files are closed.")
    step = await ask("show", name="long.md", section="Step 7")
    assert ("In 7." in step, "Step 8" in step) == (True, False)


async def test_a_deprecation_comes_first(ask):
    assert (await ask("show", name="tables.load")).startswith("# `tables.load`\n\n**Deprecated. Use read.")


@pytest.mark.parametrize("max_tokens", [50, 120, 400])
async def test_no_answer_is_larger_than_was_asked(ask, max_tokens):
    calls = [("show", {"name": name}) for name in ("tables.read", "long.md", "nn.Conv2D", "torch.sum")]
    calls += [("search", {"query": "the"}), ("tree", {}), ("map", {"name": "torch.sum"})]
    for tool, arguments in calls:
        assert 0 < len((await ask(tool, max_tokens=max_tokens, **arguments)).encode()) <= max_tokens * BYTES_PER_TOKEN


@given(
    st.lists(st.sampled_from(["word ", "形状", "\n\n", "\n```py\nx = 1\ny = 2\nz = 3\n```\n"])).map("".join),
    st.integers(30, 99),
)
def test_a_cut_fits_and_leaves_no_fence_open(text, room):
    short = cut(text, room)
    assert (len(short.encode()) <= room, short.count("```") % 2) == (True, 0)


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("show", {"name": "tables.raed"}, "`tables.read`"),
        ("show", {"name": "tables.load_a_table_now"}, "`tables.load`"),
        ("show", {"name": "tables.read", "section": "Bugs"}, "`Examples`"),
        ("show", {"name": "tables.load", "parameter": "file"}, "`path`"),
        ("show", {"name": __file__}, "no entry"),
        ("show", {"nam": "x"}, "takes: name, section"),
        ("search", {"query": "x", "max_tokens": 0}, "max_tokens"),
        ("build", {}, "search, show"),
    ],
)
async def test_a_wrong_call_is_told_what_there_is(ask, tool, arguments, said):
    assert said in await ask(tool, fails=True, **arguments)


async def test_map_gives_the_parameters_and_an_example(ask):
    text = await ask("map", name="torch.sum")
    assert ("`torch.sum → tinygrid.sum`" in text, "| `dim` | `axis` | rename |" in text) == (True, True)
    assert "```python\n# torch\n" in await ask("map", name="torch.cat")


async def test_tree_leads_from_the_sources_to_entries(ask):
    assert (await ask("tree")).startswith("Sources: tinygrid")
    assert "- `tinygrid.nn.Conv2D`: " in await ask("tree", category="docs > API > Layers")


async def test_check_finds_wrong_calls_and_runs_nothing(ask, tmp_path):
    code = f"import os, tables\nos.mkdir({str(tmp_path / 'ran')!r})\ntables.load('a', mode=1)\ntables.raed('a')\n"
    text = await ask("check", code=code)
    for part in (
        "line 3: tables.load is deprecated",
        "no argument `mode`",
        "line 4: tables has no `raed`. Did you mean `read`?",
    ):
        assert part in text
    assert not (tmp_path / "ran").exists()
    assert (await ask("check", code="import tables\ntables.read('a')")).startswith("No problems found")
    assert "line 1" in await ask("check", code="tables.read(", fails=True)
    assert "Not checked: other" in await ask("check", code="import other\nother.f()")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_stdio_each_call_sees_the_files_as_they_are(workspace, mode):
    arguments = ["-m", "kb", "mcp", "--project", str(workspace.folder)]
    async with Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)), mode=mode
    ) as client:
        assert (await client.call_tool("show", {"name": "a.md"})).is_error
        for word in ("Kettle", "Teapot"):
            workspace.write({"a.md": f"# {word}\n"})
            assert (await client.call_tool("show", {"name": "a.md"})).content[0].text.startswith(f"# {word}")


def test_only_protocol_messages_reach_standard_output(demo):
    start = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    command = [sys.executable, "-m", "kb", "mcp", "--project", str(demo)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        print(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": start}),
            file=server.stdin,
            flush=True,
        )
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "kb"
        assert (server.communicate()[0], server.returncode) == ("", 0)


@pytest.fixture
def address(base):
    with running.listen("127.0.0.1", 0) as listener:
        app = create_app(base, title="", hosts=["127.0.0.1"])
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield f"{running.address(listener)}mcp"
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_over_http_the_same_tools_answer(address, ask, mode):
    async with Client(address, mode=mode) as client:
        result = await client.call_tool("show", {"name": "tables.load"})
    assert result.content[0].text == await ask("show", name="tables.load")


def test_over_http_another_host_or_origin_is_refused(address):
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    cases = [{}, {"host": "other.example"}, {"origin": "https://other.example"}]
    statuses = [httpx.post(address, json=ping, headers=headers, trust_env=False).status_code for headers in cases]
    assert statuses == [200, 400, 403]


def test_without_the_sdk_the_command_names_the_extra(workspace, monkeypatch):
    monkeypatch.setattr("kb.mcp.find_spec", lambda name: None)
    ran = workspace.run("mcp")
    assert (ran.status, "docs-kb[mcp]" in ran.err, ran.out) == (2, True, "")
