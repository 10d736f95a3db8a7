"""What one project has read from a package serves every other."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import kb
from kb.config.project import cache_folder
from kb.store import shared_cache

WIRE = {"name": "wire", "package": "wire"}


@pytest.fixture
def project(tmp_path):
    """Makes a project with an environment of its own, in which wire 1.0 has this text."""

    def make(name, text="Runs.", *others):
        site = tmp_path / name / ".venv/lib/python3.13/site-packages"
        (site / "wire-1.0.dist-info").mkdir(parents=True)
        (site / "wire.py").write_text(f'def run():\n    "{text}"\n')
        (tmp_path / name / ".venv/pyvenv.cfg").write_text("version = 3.13.1\n")
        (tmp_path / name / "a.md").write_text("# Kettle\n")
        return tmp_path / name, {"sources": [WIRE, *others]}

    return make


def built(made, **options):
    """The summary of wire.run, and the stages that had work to do."""
    stages = set()
    project = kb.Project(made[0], settings=made[1], progress=lambda label, *_: stages.add(label))
    project.build(**options)
    with kb.open(project.store) as base:
        assert base.status().sources[0].folder.startswith(str(made[0]))
        return base.search("run").hits[0].summary, stages


def test_a_second_project_reads_no_package_again_unless_it_differs(project):
    reading = "Reading wire's modules"
    assert reading in built(project("first"))[1]
    assert built(same := project("same")) == ("Runs.", set())
    assert reading not in built(project("wider", "Runs.", {"name": "docs", "path": "a.md"}))[1]
    assert built(project("patched", "Walks."))[0] == "Walks."
    assert reading in built(same, full=True)[1]


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda top: [one.write_text("x" * 999) for one in top.glob("*")]])
def test_the_cache_may_be_deleted_or_damaged(project, damage):
    built(project("first"))
    damage(cache_folder() / "packages")
    assert built(project("second"))[0] == "Runs."


def test_of_two_builds_at_once_only_one_reads_the_package(project):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(built, [project("first"), project("second")]))
    assert [summary for summary, _ in results] == ["Runs.", "Runs."]
    assert sum("Reading wire's modules" in stages for _, stages in results) == 1


def test_the_cache_drops_what_is_old_and_then_what_is_too_much(project, monkeypatch):
    (cache_folder() / "packages").mkdir(parents=True)
    for days in (1, 2, 40):
        (file := cache_folder() / f"packages/aged-{days}.db").write_bytes(bytes(10**7))
        os.utime(file, (time.time() - days * 86400,) * 2)
    built(project("first"))
    assert sorted(file.stem for file in cache_folder().glob("packages/aged*")) == ["aged-1", "aged-2"]
    monkeypatch.setattr(shared_cache, "MOST_BYTES", 15 * 10**6)
    built(project("second", "Walks."))
    assert [file.stem for file in cache_folder().glob("packages/aged*")] == ["aged-1"]
