import pytest

SOURCE = '''
lazy import json
type Pair[T] = tuple[T, T]
"""Two of a kind."""
type Id = int
def first[T: (int, str) = int, *Rest](pair: Pair[T]) -> T:
    "Not a def g[U](x), nor type V = 1."
    print(f"{pair["a"]!r:>{width}} {"\\n".join(f'{x["b"]}' for x in pair)} {{", t"{pair}")
    print(f"{
        pair
    }")
    try:
        pass
    except KeyError, ValueError:
        pass
class Box[
    T,  # What it holds.
](Base):
    def __init__(self, item: T): ...
def last(): "The end."
'''


@pytest.mark.parametrize("head", ["#", "# " + "long " * 4000], ids=["short file", "long file"])
def test_syntax_of_any_python_is_read(harvested, head):
    found = harvested({"__init__.py": head + SOURCE})
    assert found.problems == ()
    assert [(draft.signatures[0].text, draft.line) for draft in found.drafts if draft.signatures] == [
        ("p.Box[T](item: T)", 16),
        ("type p.Id = int", 5),
        ("type p.Pair[T] = tuple[T, T]", 3),
        ("p.first[T: (int, str) = int, *Rest](pair: Pair[T]) -> T", 6),
        ("p.last()", 20),
    ]
    assert found.summary("p.Pair") == "Two of a kind."
    assert found.summary("p.first") == "Not a def g[U](x), nor type V = 1."


def test_an_error_beside_new_syntax_is_reported_at_its_line(harvested):
    [problem] = harvested({"__init__.py": "type Id = int\n\ndef f(:\n"}).problems
    assert problem.line == 3
