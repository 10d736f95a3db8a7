import ast
import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.code.binding import bind
from kb.code.references import arguments_of
from kb.code.signatures import parse_signature, python_signature
from kb.model.records import Origin

SIGNATURES = ["()", "(a, b=1)", "(a, /, b, *, c=1)", "(a, /)", "(a, *rest, c)", "(a, /, **more)", "(*, a, b=1)"]


def params(text):
    return parse_signature(text, Origin.CODE).params


def bound(signature, call):
    return bind(params(signature), arguments_of(ast.parse(call, mode="eval").body))


@pytest.mark.parametrize("text", SIGNATURES)
def test_a_signature_is_written_as_it_was_read(text):
    assert python_signature("f", params(f"f{text}")).text == f"f{text}"
    real = inspect.signature(eval(f"lambda {text[1:-1]}: 0")).parameters.values()
    assert [param.kind.name for param in params(text)] == [param.kind.name for param in real]


def test_signatures_that_are_not_python_are_read():
    expected = {
        "f(*size, *, from=0)": "f(*size, from=0)",
        "g(self, /, a[, b])": "g(a, b)",
        "h（x， sep=', ', end='\\''": "h(x, sep=', ', end='\\'')",
    }
    assert {text: python_signature(text[0], params(text)).text for text in expected} == expected


@given(st.sampled_from(SIGNATURES), st.integers(0, 3), st.sets(st.sampled_from("abcz")))
def test_a_call_fits_where_python_takes_it(signature, count, keywords):
    call = f"f({', '.join(['0'] * count + [f'{name}=0' for name in sorted(keywords)])})"
    try:
        taken = eval(call, {"f": eval(f"lambda {signature[1:-1]}: True")})
    except TypeError:
        taken = False
    assert bound(signature, call).fits == taken


def test_unpacked_arguments_hide_what_follows_them():
    binding = bound("(a, b, c, d)", "f(1, *more, 2, d=3, **options)")
    assert list(binding.passed) == ["a", "d"]
    assert [argument.text for argument in binding.hidden] == ["*more", "2", "**options"]
    assert binding.fits
