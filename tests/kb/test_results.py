import dataclasses
import subprocess
import sys

import pytest

from kb.model.results.summaries import EntryList


def test_a_result_is_a_frozen_dataclass():
    listed = EntryList(total=0, entries=[])
    assert repr(listed) == "EntryList(total=0, entries=[])"
    assert dataclasses.asdict(dataclasses.replace(listed, total=3)) == {"total": 3, "entries": []}
    with pytest.raises(dataclasses.FrozenInstanceError):
        listed.total = 3


def test_the_changes_of_an_entry_are_imported_when_its_hints_are_read():
    code = """if True:
        import sys, typing
        from kb.model.results.details import Detail
        print("kb.model.results.changes" in sys.modules, typing.get_type_hints(Detail)["history"])"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert said == "False list[kb.model.results.changes.VersionChange]\n"
