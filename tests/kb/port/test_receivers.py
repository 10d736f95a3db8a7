"""A method is ported where the type checker knows its object's class."""

import kb

FILES = {
    "mappings.yaml": """
        api_mappings:
          - {source_api: old.Module, target_api: new.Layer}
          - {source_api: old.Module.to, target_api: new.Layer.to}
          - {source_api: old.Module.load_state, target_api: new.Layer.set_state}
          - {source_api: old.Optimizer.zero_grad, target_api: new.Optimizer.clear_grad}
          - {source_api: old.SGD, target_api: new.SGD}
        """,
    "new/__init__.py": """
        from typing import Self
        class Layer:
            def to(self) -> Self: ...
            def set_state(self): ...
        class Optimizer:
            def clear_grad(self): ...
        class SGD(Optimizer): ...
        """,
}
CODE = {
    "net.py": "import old\nclass Net(old.Module): ...\n",
    "train.py": """
        import old
        from net import Net
        model, optimizer = Net().to(), old.SGD()
        model.load_state()
        optimizer.zero_grad()
        def other(unknown): unknown.zero_grad()
        """,
}


def test_subclasses_results_and_other_files_are_followed(workspace):
    workspace.build(FILES)
    workspace.write(CODE, under="code")
    plan = kb.Project(workspace.folder).port([workspace.folder / "code"])
    assert {"model.set_state()", "optimizer.clear_grad()"} <= {use.replacement for api in plan.apis for use in api.uses}
    assert [use.code for api in plan.likely for use in api.uses] == ["unknown.zero_grad()"]
