from textwrap import dedent

import pytest

from kb.config.model import Source
from kb.ingest.files import SourceFile
from kb.ingest.python.harvest import harvest
from kb.ingest.runner import Runner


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
        return Harvested(harvest(Source(name, **{"path": "p", **settings}), sources, package, runner, python=python))


@pytest.fixture(scope="session")
def harvested():
    return _harvested
