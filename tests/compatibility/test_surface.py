"""The public surface is pinned in surface.txt. Each line is a promise: add one on purpose, and never remove one."""

import dataclasses
import inspect
import json
import shutil
from pathlib import Path

import kb
from kb.cli.app import COMMANDS, run
from kb.config.model import AuditSettings, Config, Source
from kb.server.app import create_app

PINNED = Path(__file__).with_name("surface.txt")
CALLS = [
    *(
        "search reshape",
        "list",
        "show reshape",
        "show memory_pool.md",
        "map torch.cat",
        "map torch.sum",
        "map numpy.clip",
    ),
    *(
        "tree",
        "tree Shapes",
        "tree --suggest",
        "port mappings/model.py",
        "triage --all",
        "audit",
        "export site",
        "status",
    ),
    *("tag notes.md design-doc", "remove threads", "add threads", "build"),
]
# Objects whose keys are data, not fields.
OPEN = ("properties", "languages", "counts.kind", "counts.tag", "counts.source", "counts.lang", "children")


def json_fields(value, path):
    yield path
    if isinstance(value, list):
        for item in value:
            yield from json_fields(item, path)
    elif isinstance(value, dict) and not path.endswith(OPEN):
        for key, item in value.items():
            yield from json_fields(item, f"{path}.{key}")


def python_names():
    yield from (f"kb.{name}" for name in kb.__all__)
    methods = {name: method for name, method in vars(kb.KnowledgeBase).items() if not name.startswith("_")}
    for name, function in {"open": kb.open, **methods}.items():
        yield f"{name}()"
        for index, param in enumerate(inspect.signature(function).parameters.values()):
            place = "keyword" if param.kind is param.KEYWORD_ONLY else index
            default = "" if param.default is param.empty else f"={param.default!r}"
            if param.name != "self":
                yield f"{name}({param.name}{default}) {place}"


def routes(base):
    for path, methods in create_app(base, title="").openapi()["paths"].items():
        yield path
        yield from (f"{path}?{param['name']}" for param in methods["get"].get("parameters", ()))


def test_the_surface_is_the_pinned_one(demo, flags_of, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(demo, tmp_path / "demo"))
    Path("docs/bad.md").write_bytes(b"\xff")
    found = {f"python {name}" for name in python_names()}
    found |= {f"command {command} {flag}".strip() for command in COMMANDS for flag in ["", *flags_of(command)]}
    shapes = (Config, Source, AuditSettings)
    found |= {f"setting {shape.__name__}.{field.name}" for shape in shapes for field in dataclasses.fields(shape)}
    with kb.open() as base:
        found |= {f"route {route}" for route in routes(base)}
    for call in ["status", *CALLS]:
        run([*call.split(), "--json"])
        name = "tree-suggest" if "--suggest" in call else call.split()[0]
        found |= {f"json {field}" for field in json_fields(json.loads(capsys.readouterr().out), name)}
    pinned = set(PINNED.read_text("utf-8").splitlines())
    assert sorted(pinned - found) == [], "a released name is gone"
    assert sorted(found - pinned) == [], f"add these to {PINNED.name}, if they are to be public for good"
