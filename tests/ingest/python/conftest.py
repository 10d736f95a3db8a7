from pathlib import Path
from textwrap import dedent

import pytest

from kb.config.model import Source
from kb.ingest.files import SourceFile, SourceFiles
from kb.ingest.python.harvest import read_code
from kb.ingest.runner import Runner
from kb.ingest.sites.finder import Sites


class Harvested:
    """The drafts of a harvest, by any of their names."""

    def __init__(self, reading):
        self.drafts, self.problems = reading.drafts, reading.problems
        self.names = {draft.name for draft in reading.drafts if draft.type != "module"}
        self.modules = {draft.name for draft in reading.drafts if draft.type == "module"}

    def __getitem__(self, name):
        [draft] = [d for d in self.drafts if name in (d.name, *d.aliases) and d.type != "module"]
        return draft

    def summary(self, name):
        return self[name].text.summary

    def params(self, name):
        return [param.name for param in self[name].signatures[0].params]


def _harvested(files, package="p", name="p", python=None, **settings):
    sources = [
        SourceFile(path, text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        for path, text in files.items()
    ]
    with Runner() as runner:
        source = Source(name, **{"path": "p", "inspect": bool(python), **settings})
        return Harvested(read_code(SourceFiles(source, sources, Path(), frozenset(), Sites(), runner, package, python)))


@pytest.fixture(scope="session")
def harvested():
    return _harvested
