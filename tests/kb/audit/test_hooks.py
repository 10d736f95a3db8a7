"""The hooks in .pre-commit-hooks.yaml, run by the real pre-commit."""

import os
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest
import yaml

pytest.importorskip("pre_commit")
REPOSITORY = Path(__file__).parents[3]
GIT = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
SOUND, FAULTY = (f'def f(x):\n    """Does.\n\n    Args:\n        {name}: One.\n    """\n' for name in ("x", "y, z"))
# Installs, with no network, a `kb` that runs this checkout with the packages of this interpreter.
BACKEND = """
import zipfile

def build_wheel(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/hook-1-py3-none-any.whl", "w") as wheel:
        for name, text in FILES.items():
            wheel.writestr(name, text)
    return "hook-1-py3-none-any.whl"
"""


def git(folder, *arguments, **options):
    return subprocess.run([*GIT, "-C", folder, *arguments], capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def hooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hooks")
    paths = [str(REPOSITORY), *filter(os.path.isdir, [*site.getsitepackages(), *sys.path])]
    files = {
        "hook.pth": "\n".join(paths),
        "lib/__init__.py": SOUND,  # As one of kb's dependencies may have the name of the project's package.
        "hook-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: hook\nVersion: 1\n",
        "hook-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "hook-1.dist-info/entry_points.txt": "[console_scripts]\nkb = kb.__main__:main\n",
        "hook-1.dist-info/RECORD": "",
    }
    (folder / "backend.py").write_text(f"FILES = {files!r}\n{BACKEND}")
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    )
    (folder / ".pre-commit-hooks.yaml").write_bytes((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Hooks"], ["tag", "v1"]):
        git(folder, *arguments, check=True)
    return folder


def install(folder, hooks, hook, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(hooks.with_name("pre-commit")))
    config = {"repos": [{"repo": str(hooks), "rev": "v1", "hooks": [hook]}]}
    (folder / ".pre-commit-config.yaml").write_text(yaml.safe_dump(config))
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder, *arguments, check=True)
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], cwd=folder, check=True, capture_output=True)


def commit(folder):
    done = git(folder, "commit", "-a", "--allow-empty", "-m", "Change")
    return done.returncode, done.stdout + done.stderr


def test_the_file_hook_fixes_and_checks_what_a_commit_changes(workspace, hooks, document, monkeypatch):
    workspace.write({"a.md": "# A\n", "untouched.md": "[two](two.md)\n"})
    install(workspace.folder, hooks, {"id": "kb-audit", "args": ["--fix"]}, monkeypatch)
    workspace.write({"a.md": document("`out`", "``out`` [one](one.md)")})
    status, said = commit(workspace.folder)
    assert (status, "one.md" in said, "two.md" in said) == (1, True, False), said
    assert Path("docs/a.md").read_text() == document("`out`", "`out` [one](one.md)")


def test_the_project_hook_runs_on_a_commit_that_only_deletes(workspace, hooks, monkeypatch):
    workspace.write({"a.md": "[b](b.md)\n", "b.md": "# B\n"})
    install(workspace.folder, hooks, {"id": "kb-audit-project"}, monkeypatch)
    assert commit(workspace.folder)[0] == 0
    Path("docs/b.md").unlink()
    status, said = commit(workspace.folder)
    assert (status, "broken-link" in said) == (1, True), said


@pytest.mark.parametrize("place", ["../active", ".venv"])
def test_the_project_hook_reads_the_projects_environment(workspace, hooks, monkeypatch, place):
    workspace.configure({"name": "lib", "package": "lib"})
    install(workspace.folder, hooks, {"id": "kb-audit-project"}, monkeypatch)
    environment = (workspace.folder / place).resolve()
    venv.create(environment, symlinks=True)
    workspace.write({"lib/__init__.py": FAULTY}, under=next(environment.glob("lib/*/site-packages")))
    if place == "../active":
        monkeypatch.setenv("PATH", f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}")
    status, said = commit(workspace.folder)
    assert (status, "param-mismatch" in said) == (1, True), said
