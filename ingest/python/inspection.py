from ingest.runner import Runner
from kb.config.model import Source
from kb.records import Reading


def inspect_package(source: Source, python: str, reading: Reading, runner: Runner) -> Reading:
    return reading
