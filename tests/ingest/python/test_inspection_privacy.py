"""Nothing of the building machine is stored from an import."""

import getpass
import socket
import sys

import pytest

import kb

PACKAGE = """
import getpass, os, platform, pwd, socket, sys, tempfile
HERE = os.path.abspath(os.path.dirname(__file__))
FACTS = [
    HERE, os.path.dirname(os.path.dirname(HERE)), os.getcwd(), os.path.expanduser("~/data"), tempfile.mkdtemp(),
    sys.executable, sys.prefix, os.__file__, os.environ["PATH"], os.getenv("SHAPES_TOKEN"), os.environ["SHAPES_KEY"],
    getpass.getuser(), pwd.getpwuid(os.getuid()).pw_name, socket.gethostname(), platform.node(),
]
def _made():
    def load(path: HERE = FACTS, variables=os.environ, module=os): ...
    load.__doc__ = "Loads from %s.\\n\\n%s" % (HERE, " ".join(map(str, FACTS)))
    load.__deprecated__ = HERE
    return load
exec("load = _made(); __all__ = ['load']")
print(HERE)
"""


@pytest.fixture
def secrets(workspace, tmp_path, monkeypatch):
    workspace.write(
        {"shapes/__init__.py": PACKAGE, "shapes/bad.py": "def f(): ...\nopen(__file__ + '.x')"},
        under="../acme corp/lib",
    )
    variables = {"PYTHONPATH": tmp_path / "acme corp/lib", "HOME": tmp_path / "wilma", "USER": "wilma"}
    for name, value in (variables | {"SHAPES_TOKEN": "hunter2", "SHAPES_KEY": "sesame", "KB_TRUST": 1}).items():
        monkeypatch.setenv(name, str(value))
    return ["acme", "wilma", "hunter2", "sesame", "kb-inspect-", str(tmp_path), sys.prefix, sys.base_prefix + "/lib"]


def test_no_path_name_or_variable_of_the_machine_is_stored(workspace, secrets):
    workspace.configure({"name": "shapes", "package": "shapes", "inspect": True})
    base = workspace.build()
    assert base.show("shapes.load").summary == "Loads from <path>/shapes."
    shown = workspace.run("show", "shapes.load", "--json").out + repr(base.status().warnings)
    assert "user user localhost localhost" in shown
    assert "$SHAPES_KEY" in shown
    assert len(base.status().warnings) == 2
    assert [secret for secret in secrets if secret in shown] == []


def test_what_the_source_says_is_not_redacted(workspace, secrets, tmp_path):
    said = f"Kept in {tmp_path}/wilma by {getpass.getuser()} on {socket.gethostname()}."
    workspace.write({"plain.py": f'def keep():\n    """{said}"""\n'}, under="../acme corp/lib")
    workspace.configure({"name": "plain", "package": "plain", "inspect": True})
    workspace.build()
    with kb.open(workspace.folder) as base:
        assert base.show("plain.keep").summary.startswith(said[:60])
