import json

TABLE = {
    "torch.wave": {"Matcher": "ChangePrefixMatcher"},
    "torch.tide": {"Matcher": "ChangeAPIMatcher", "paddle_api": "paddle.sea.tide"},
    "torch.surf": {
        "Matcher": "GenericMatcher",
        "paddle_api": "paddle.ride",
        "args_list": ["input", "dim", "*", "layout", "wet", "out"],
        "kwargs_change": {"input": "x", "dim": "axis"},
        "unsupport_args": ["wet"],
        "paddle_default_kwargs": {"axis": -2, "mode": "'long'"},
    },
    "torch.foam": {"Matcher": "FoamMatcher"},
    "torch.later": {},
    "torch.broken": {"Matcher": "GenericMatcher", "args_list": 3},
}
FILES = {
    "api_mapping.json": json.dumps(TABLE, indent=2),
    "api_alias_mapping.json": json.dumps({"torch.ripple": "torch.wave"}),
    "attribute_mapping.json": json.dumps({"torch.salt": {"Matcher": "ChangePrefixMatcher"}}),
    "settings.json": json.dumps({"Matcher": "glob"}),
}


def test_the_tables_are_read_as_mappings(workspace):
    base = workspace.build(FILES)
    found = {entry.name: base.map(entry.name).mappings[0] for entry in base.entries().entries}
    assert {name: (one.target_api, one.category) for name, one in found.items()} == {
        "torch.wave": ("paddle.wave", "identical"),
        "torch.ripple": ("paddle.wave", "identical"),
        "torch.salt": ("paddle.salt", "identical"),
        "torch.tide": ("paddle.sea.tide", "call-differs"),
        "torch.surf": ("paddle.ride", "source-more-args"),
        "torch.foam": (None, "composite"),
    }
    assert found["torch.tide"].line == 5
    [warning] = base.status().warnings
    assert '"torch.broken" is skipped' in warning.message


def test_code_is_ported_by_them(workspace):
    workspace.build(FILES)
    calls = "torch.ripple(a, 1, dim=torch.salt)\ntorch.surf(a, layout=0)\ntorch.surf(a, 1)\ntorch.surf(a, wet=1)"
    workspace.write({"a.py": f"import torch\n{calls}"}, under="code")
    result = workspace.run("port", workspace.folder / "code", "--json").json
    assert sorted((use["line"], use["replacement"]) for api in result["apis"] for use in api["uses"]) == [
        (2, "paddle.salt"),
        (2, "paddle.wave(a, 1, dim=paddle.salt)"),
        (3, "paddle.ride(x=a, axis=-2, mode='long')"),
        (4, "paddle.ride(x=a, axis=1, mode='long')"),
        (5, None),
    ]
