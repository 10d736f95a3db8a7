import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import kb
from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.readers.registry import read_file
from kb.model.results.details import Param, ParamKind
from kb.resources import DATA

EITHER = ParamKind.POSITIONAL_OR_KEYWORD
OPS = """\
- op : near
  args : (Tensor x, Tensor mask, Scalar(double) slack=1e-5, int64_t[] axis={},
    float rate = 0.5f, bool strict = false, str mode = "a, (b", DataType dtype=DataType::INT64, Place place={})
  output : Tensor(out), Tensor[] (parts){x.size()}, Tensor(cache)
  optional : mask
  intermediate : cache
"""
FUNCTIONAL = """\
- name: "shift"
  signature: [
    "Tensor (Tensor input, Tensor by, *, Bool wrap=False) => Shift",
    "Tensor (Tensor input, Scalar by, *,
      Bool wrap=False) => ScalarShift",
    "TensorTuple (TensorTuple inputs, Int32List[1] by=None, *) => ShiftAll",
  ]
  bind_python: True
- name: "shift_grad"
  signature: "Tensor (Tensor dy) => ShiftGrad"
  bind_python: False
"""
NATIVE = """\
- func: best.values(Tensor self, SymInt k, *, Tensor(a!) values, Tensor(b!) at) -> (Tensor(a!) values, Tensor(b!) at)
- func: best(Tensor self, SymInt k) -> (Tensor values, Tensor at)
  variants: method, function
- func: fill_.Scalar(Tensor(a!) self, Tensor? mask=None, int[2] size=[1,1]) -> ()
  variants: method
- func: linalg_cut(Tensor(a -> *) A) -> Tensor(a)[]
  python_module: linalg
- func: _hidden(Tensor self) -> Tensor
- func: best_backward(Tensor grad) -> Tensor
"""
RATE = {
    "name": "decay",
    "type": "float",
    "description": "How fast.",
    "default_value": 0.0,
    "min_value": 0,
    "max_value": 1,
}
LAYER = {
    "type": "mix",
    "description": "Mixes *two* inputs | fast. Then more.",
    "inputs": [
        {"name": "left", "description": "First", "data_type": ["Dense", "Int"], "seq_nested_level": [0, 1]},
        {"name": "right", "data_type": "Dense", "repeatable": True},
    ],
    "parameter_attr": [{}, {"attributes": [RATE]}],
    "bias_attr": {"attributes": [{"name": "clip", "type": "float", "min_value": 0.5}]},
    "layer_attr": [RATE, {"name": "mode", "type": "string", "default_value": "1"}],
}


def read(text, name="ops.yaml"):
    return read_file(SourceFile(name, text if isinstance(text, bytes) else text.encode(), ReadSettings(prefix="demo")))


def calls(text):
    return [signature.text for draft in read(text).drafts for signature in draft.signatures]


def test_ops_yaml_gives_a_python_call_with_types_and_outputs():
    assert calls(OPS) == [
        'demo.near(x, mask, slack=1e-5, axis=[], rate=0.5, strict=False, mode="a, (b", '
        "dtype=DataType.INT64, place=None) -> tuple[Tensor, list[Tensor]]"
    ]
    (draft,) = read(OPS).drafts
    types = [param.type for param in draft.signatures[0].params]
    assert types[:4] == ["Tensor", "Tensor | None", "Scalar(double)", "list[int64_t]"]
    assert "| `parts` | `list[Tensor]` |" in draft.text.markdown


def test_overloads_that_differ_in_types_are_one_call_and_unbound_ones_none():
    assert calls(FUNCTIONAL) == [
        "demo.shift(input, by, *, wrap=False) -> Tensor",
        "demo.shift(inputs, by=None) -> TensorTuple",
    ]
    assert read(FUNCTIONAL).drafts[0].signatures[0].params[1] == Param("by", "Tensor | Scalar", kind=EITHER)


def test_native_functions_are_given_as_python_calls_them():
    assert calls(NATIVE) == [
        "demo.best(input, k, *, out=None) -> tuple[Tensor, Tensor]",
        "demo.Tensor.best(k) -> tuple[Tensor, Tensor]",
        "demo.Tensor.fill_(mask=None, size=[1, 1]) -> None",
        "demo.linalg.cut(A) -> list[Tensor]",
    ]
    assert [draft.line for draft in read(NATIVE).drafts] == [1, 2, 4, 6]


@pytest.mark.parametrize("held", [LAYER, [LAYER], {"layers": [LAYER]}])
@pytest.mark.parametrize(("name", "dump"), [("a.json", json.dumps), ("a.yml", yaml.safe_dump)])
def test_layer_has_ranges_and_each_weight_belongs_to_its_input(held, name, dump):
    (draft,) = read(dump(held), name).drafts
    assert draft.signatures[0].text == 'demo.mix(left, right, decay=0.0, mode="1")'
    assert draft.text.summary == "Mixes *two* inputs | fast."
    assert draft.text.params == (
        Param("left", "Dense | Int", None, "First. Sequence nesting: 0, 1."),
        Param("right", "Dense", None, "May be several."),
        Param("decay", "float", "0.0", "How fast. (0 to 1)"),
        Param("mode", "string", '"1"'),
        Param("right.decay", "float", "0.0", "How fast. (0 to 1)"),
        Param("bias.clip", "float", None, "(at least 0.5)"),
    )


@pytest.mark.parametrize("text", [OPS, FUNCTIONAL, NATIVE])
def test_file_from_windows_reads_the_same(text):
    assert read(f"\ufeff{text}".replace("\n", "\r\n")) == read(text)
    assert "encoding" in read(text.encode("utf-16")).problems[0].message


def test_faulty_operator_is_a_warning_and_the_rest_are_read():
    reading = read(f"- op: on\n  args: (Tensor x)\n- op: broken\n  args: (Tensor x, axis)\n{OPS}")
    assert [draft.name for draft in reading.drafts] == ["demo.on", "demo.near"]
    (problem,) = reading.problems
    assert (problem.line, problem.message.split(".")[0]) == (3, 'operator "broken": "axis" is no argument')


@pytest.mark.parametrize(
    "text",
    [
        "- op: add\n  path: /a\n  value: 1\n",
        "type: job\ninputs: [{name: a, data_type: csv}]\n",
        "name: release\nsignature: abc\n",
        "{{ not: yaml",
    ],
)
def test_other_yaml_is_passed_over(text):
    assert (read(text).drafts, read(text).problems) == ((), ())


@given(st.sampled_from([OPS, FUNCTIONAL, NATIVE, yaml.safe_dump(LAYER)]), st.data())
def test_damaged_registry_never_crashes(text, data):
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.text("()[]{}\"',:*-=?! \n1a", max_size=5)) + text[start + 3 :]
    assert not [problem for problem in read(damaged).problems if "kb failed" in problem.message]


def ops(*names):
    return "".join(f"- op: {name}\n  args: (Tensor x, int axis=-1)\n  output: Tensor\n" for name in names)


@pytest.fixture
def package(workspace):
    files = {
        "__init__.py": 'def flip(x):\n    """Flips."""\nclass Grid:\n    def fold(self):\n        """Folds."""',
        "nn/__init__.py": 'def relu(x):\n    """Clamps."""',
        "sparse/__init__.py": "",
        "sparse/nn.py": 'def relu(x):\n    """Clamps sparsely."""',
        "ops.yaml": ops("flip", "relu", "fold", "fused"),
    }
    workspace.write(files, under="demo")


def test_operator_joins_the_nearest_api_of_its_name_and_hides_none(workspace, package):
    workspace.configure({"name": "demo", "path": "demo", "prefix": "demo"})
    base = workspace.build()
    names = ("demo.flip", "demo.nn.relu", "demo.sparse.nn.relu")
    assert [[text.origin for text in base.show(name).texts].count("operator") for name in names] == [1, 1, 0]
    assert [param.name for param in base.show("flip").params] == ["x"]
    assert [base.show(name).name for name in ("relu", "fold")] == ["demo.nn.relu", "demo.Grid.fold"]
    assert (base.show("fused").type, base.show("fused").signatures) == (
        "operator",
        ["demo.fused(x, axis=-1) -> Tensor"],
    )


def test_registry_inside_a_package_is_read_only_with_a_prefix(workspace, package):
    workspace.configure({"name": "demo", "path": "demo"})
    with pytest.raises(kb.NotFound):
        workspace.build().show("fused")


def test_registry_alone_needs_no_prefix(workspace):
    assert workspace.build({"ops.yaml": ops("fused")}).show("fused").params[1] == Param(
        "axis", "int", "-1", kind=EITHER
    )


def test_demo_definitions_are_tinygrids():
    assert calls((DATA / "demo" / "operators" / "layers.yaml").read_text("utf-8")) == [
        "demo.clip(x, low=None, high=None)",
        "demo.sum(x, axis=None, keepdim=False)",
    ]
