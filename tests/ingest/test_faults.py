"""Builds that are killed, interrupted, starved or raced. Each waits for a sign from the build, never for a time."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from filelock import FileLock

import kb
from kb.ingest import corpus

# Runs `kb`, and stops for good when it is about to call one function for the nth time.
PAUSED = """
import importlib, itertools, os, select, signal, sys
from kb.ingest import runner
from kb.__main__ import main

if __name__ == "__main__":
    module, *path, name, nth = sys.argv.pop(1).split()
    owner = importlib.import_module(module)
    for step in path:
        owner = getattr(owner, step)
    original, calls = getattr(owner, name), itertools.count(1)

    def pausing(*arguments):
        if next(calls) == int(nth):
            print("paused", flush=True)
            # Short waits: Python acts on a signal that comes just before a blocking call only when the call returns.
            while not select.select([sys.stdin], [], [], 0.05)[0]:
                pass
        return original(*arguments)

    setattr(owner, name, pausing)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job inherits it as ignored.
    if os.environ.get("WORKERS"):
        runner._WORTH_WORKERS, runner._START_SECONDS, os.cpu_count = 2, 0, lambda: 2
    main()
"""
READING = "kb.store.build_cache Cache put 3"
WRITING = "kb.store.writer Writer _replace 2"


def pages(word):
    return {f"{n}.md": f"# Page {n}\n\nA {word}. " + f"Filler {n}. " * 200 for n in range(8)}


def answers(workspace):
    with kb.open(workspace.folder) as base:
        return base.search("kettle").total, base.search("teapot").total


@pytest.fixture
def edited(workspace):
    """Built with kettles; its files now have teapots."""
    workspace.build(pages("kettle")).close()
    workspace.write(pages("teapot"))
    return workspace


def command(workspace, *arguments):
    return [sys.executable, "-m", "kb", "--project", str(workspace.folder), *arguments]


@contextmanager
def running(arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(arguments, text=True, start_new_session=True, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def paused_build(workspace, place, *arguments, workers=False):
    script = workspace.folder / "paused.py"
    script.write_text(PAUSED)
    arguments = [sys.executable, script, place, "--project", workspace.folder, "build", *arguments]
    with running(arguments, env=os.environ | {"WORKERS": "1" * workers}) as process:
        assert process.stdout.readline() == "paused\n"
        yield process


@pytest.mark.parametrize(("place", "options"), [(READING, []), (WRITING, []), (WRITING, ["--full"])])
def test_a_killed_build_leaves_the_last_one_and_the_next_finishes(edited, place, options):
    with paused_build(edited, place, *options):
        assert answers(edited) == (8, 0)  # Readers do not wait.
    with closing(sqlite3.connect(edited.project.store)) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
    assert answers(edited) == (8, 0)
    edited.build()
    assert answers(edited) == (0, 8)


def test_a_killed_first_build_leaves_a_project_that_says_it_is_unbuilt(workspace):
    workspace.write(pages("kettle"))
    with paused_build(workspace, WRITING):
        pass
    assert "has not been built" in workspace.run("status").err
    assert workspace.build().entries().total == 8


@pytest.mark.parametrize("interrupt", [True, False])
def test_no_worker_outlives_its_build(edited, interrupt):
    with paused_build(edited, READING, workers=True) as process:
        if interrupt:
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The workers hold the same pipe, so it ends only when all of them have.
        errors = process.stderr.read()
        assert (process.wait(), "Traceback" in errors) == (130 if interrupt else -signal.SIGKILL, False)
    assert answers(edited) == (8, 0)


def test_a_second_build_waits_for_the_first(edited):
    with FileLock(edited.project.state / "build.lock") as lock, running(command(edited, "build")) as second:
        assert "Waiting" in second.stderr.readline()
        assert answers(edited) == (8, 0)
        lock.release()
        assert second.wait() == 0
    assert answers(edited) == (0, 8)


@pytest.mark.parametrize("room", [2_000, 40_000, 120_000])
def test_a_full_disk_is_a_clear_error_and_keeps_the_last_build(edited, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    ran = subprocess.run(command(edited, "build"), capture_output=True, text=True, preexec_fn=limit, env=environment)
    assert (ran.returncode, "the disk has room" in ran.stderr) == (2, True)
    assert answers(edited) == (8, 0)
    edited.build()
    assert answers(edited) == (0, 8)


def test_a_file_that_changes_during_a_build_is_caught_by_the_next(edited, monkeypatch):
    original = corpus.link_versions
    with monkeypatch.context() as patch:
        patch.setattr(corpus, "link_versions", lambda *given: edited.write({"0.md": "A kettle."}) or original(*given))
        edited.build()
    assert answers(edited) == (0, 8)
    edited.build()
    assert answers(edited) == (1, 7)


def test_watch_builds_again_after_an_edit_and_outlives_a_broken_config(edited):
    with running(command(edited, "build", "--watch")) as process:
        assert "8 changed" in process.stderr.readline()
        assert "Watching" in process.stderr.readline()
        edited.project.config.write_text("sources: [")
        assert "kb.yaml" in process.stderr.readline()
        edited.write({"0.md": "A kettle."})
        edited.configure()
        assert any("1 changed" in line for line in process.stderr)
        assert answers(edited) == (1, 7)
        edited.project.config.write_text("sources: [")
        assert any("kb.yaml" in line for line in process.stderr)
        edited.configure()
        assert any("nothing changed" in line for line in process.stderr)


def built_until(process, workspace, wanted):
    return any("entr" in line and answers(workspace) == wanted for line in process.stderr)


@pytest.mark.parametrize("place", ["docs", "../elsewhere"])
def test_watch_follows_a_folder_that_is_made_again_and_outlives_a_name_that_is_not_text(workspace, place):
    workspace.configure({"name": "docs", "path": place})
    workspace.write({"a.md": "Nothing."}, under=place)
    with running(command(workspace, "build", "--watch")) as process:
        assert any("Watching" in line for line in process.stderr)
        shutil.rmtree(workspace.folder / place)
        assert any("does not exist" in line for line in process.stderr)
        workspace.write({"a.md": "A kettle."}, under=place)
        assert built_until(process, workspace, (1, 0))
        shutil.rmtree(workspace.folder / place)
        workspace.write({"a.md": "A teapot."}, under=place)
        assert built_until(process, workspace, (0, 1))
        workspace.write({os.fsdecode(b"\xff.md"): "A kettle."}, under=place)
        assert any("not valid UTF-8" in line for line in process.stderr)
        workspace.write({"b.md": "A kettle."}, under=place)
        assert built_until(process, workspace, (1, 1))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"Not a database.",
        lambda data: data[: len(data) // 2],
        lambda data: data[:12_288] + b"\xa5" * (len(data) - 12_288),
        lambda data: data.replace(b"kettle", b"teapot"),
        lambda data: data.replace(b"CREATE TABLE", b"\xff\xfeEATE TABLE"),
    ],
)
def test_a_damaged_cache_is_discarded(workspace, damage):
    workspace.build(pages("kettle")).close()
    cache = workspace.project.state / "cache.db"
    cache.write_bytes(damage(cache.read_bytes()))
    workspace.write({"0.md": "A teapot."})
    assert (workspace.run("build").status, answers(workspace)) == (0, (7, 1))


@pytest.mark.parametrize("module", ["typer", "kb.cli.app"])
def test_an_early_interrupt_shows_no_traceback(module):
    script = f"""if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(lambda event, at: event == "import" and at[0] == {module!r} and signal.raise_signal(2))
        from kb.__main__ import main
        main()
    """
    ran = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "")


def test_an_old_sqlite_is_named_by_the_build_and_by_a_look_up(edited, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for ran in (edited.run("build"), edited.run("search", "kettle")):
        assert (ran.status, "needs SQLite 3.35 or later, and this Python has SQLite 3.31.1" in ran.err) == (2, True)
