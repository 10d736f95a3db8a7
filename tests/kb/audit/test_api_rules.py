"""The rules for APIs and pages, through KnowledgeBase.audit."""

import threading
from textwrap import dedent

import pytest

NATIVE = "from lib._C import relu, Tensor\nfrom lib._C import add_doc as add_docstr\n"


@pytest.fixture
def audited(workspace):
    def audit(code=None, docs=None, **settings):
        sources = [{"name": "docs", "path": "docs"}]
        if code:
            workspace.write(code if isinstance(code, dict) else {"__init__.py": code}, under="lib")
            sources.insert(0, {"name": "lib", "path": "lib"})
        workspace.configure(*sources, audit=settings)
        audit.base = workspace.build(docs)
        return audit.base.audit()

    return audit


def found(audit, rule, field="name"):
    return {getattr(finding, field): finding.severity for finding in audit.findings if finding.rule == rule}


def message(audit, rule):
    (text,) = (finding.message for finding in audit.findings if finding.rule == rule)
    return text


def listing(*names):
    return {"api.rst": "API\n===\n\n.. autosummary::\n\n" + "".join(f"   {name}\n" for name in names)}


LAYERS = '''
    class Layer:
        """A layer."""

        def call(self):
            """Run it."""

        def reset(self): ...

    class Dense(Layer):
        def call(self): ...

    def bare(): ...

    def _own(): ...

    LIMIT = 3
'''


def test_with_no_outline_every_public_api_needs_a_docstring_of_its_own_but_an_override(audited):
    audit = audited(LAYERS)
    assert found(audit, "missing-doc") == {"lib.Layer.reset": "error", "lib.Dense": "error", "lib.bare": "error"}
    assert (audit.coverage.total, audit.coverage.documented, audit.coverage.percent) == (6, 3, 50.0)


def test_a_method_may_override_a_class_from_outside_and_an_instance_has_its_classs_docstring(audited):
    code = """
        import other
        __all__ = ["Table", "Shell", "codes"]
        class Table(dict):
            "A table."
            def keys(self): ...
            def own(self): ...
        class Shell(other.Base):
            "A shell."
            def run(self): ...
        codes = Table()
    """
    audit = audited(code, listing("lib.Table", "lib.Shell", "lib.codes"))
    assert found(audit, "missing-doc") == {"lib.Table.own": "error", "lib.Shell.run": "warning"}
    assert audited.base.audit("lib.Table.keys").findings == []


def test_a_listed_name_that_a_modules_getattr_may_give_is_only_a_warning(audited):
    audit = audited({"__init__.py": "def __getattr__(name): ...", "io.py": '"IO."'}, listing("lib.Old", "lib.io.Old"))
    assert found(audit, "dangling-name") == {"lib.Old": "warning", "lib.io.Old": "error"}


def test_a_name_that_may_exist_at_run_time_is_not_said_to_be_missing(audited):
    pages = {f"{name}.rst": f"A\n=\n\n.. py:function:: lib.{name}()\n\nOld.\n" for name in ("old", "io.old")}
    code = {"__init__.py": "def __getattr__(name): ...", "io.py": '"IO."'}
    findings = audited(code, listing("lib.Old", "lib.io.Old") | pages).findings
    unsure = {f.name: "is not known" in f.message for f in findings if f.rule == "dangling-name"}
    assert unsure == {"lib.Old": True, "lib.old": True, "lib.io.Old": False, "lib.io.old": False}


def test_an_outline_decides_what_is_published(audited):
    code = {"__init__.py": LAYERS, "tools.py": "def inner(): ...\n"}
    audit = audited(code, listing("lib.Layer"))
    assert found(audit, "missing-doc") == {"lib.Layer.reset": "error", "lib.Dense": "warning", "lib.bare": "warning"}


def test_a_listed_native_member_lacks_a_docstring_and_does_not_dangle(audited):
    code = NATIVE + 'add_docstr(Tensor.size, "size() -> int\\n\\nIts size.")\n'
    audit = audited(code, listing("lib.Tensor.size", "lib.Tensor.stride"))
    assert found(audit, "missing-doc")["lib.Tensor.stride"] == "error"
    assert "lib.Tensor.size" not in found(audit, "missing-doc")
    assert not found(audit, "dangling-name")


def test_coverage_counts_each_language_by_module(audited):
    code = {"__init__.py": 'def one():\n    """The first of them."""\n', "nn.py": "def two(): ...\ndef six(): ...\n"}
    coverage = audited(code, {"two.rst": "two\n===\n\n.. py:function:: lib.nn.two()\n\n返回第二个。\n"}).coverage
    assert [(m.module, m.total, m.documented, m.languages) for m in coverage.modules] == [
        ("lib", 1, 1, {"en": 1}),
        ("lib.nn", 2, 1, {"zh": 1}),
    ]
    assert coverage.percent == 66.6


def test_a_native_docstring_needs_a_signature_line(audited):
    assert 'shows "relu()"' in message(audited(NATIVE + 'add_docstr(relu, "Clips below zero.")'), "bad-signature")
    assert not found(audited(NATIVE + 'add_docstr(relu, "relu(x) -> Tensor\\n\\nClips.")'), "bad-signature")


@pytest.mark.parametrize(
    ("docstring", "said"),
    [("Clips.", "Start it with"), ("relu(x, quick=False)\\n\\nClips.", '"quick", which is not one of its')],
)
def test_an_operator_gives_the_right_signature(workspace, docstring, said):
    workspace.write({"__init__.py": NATIVE + f'add_docstr(relu, "{docstring}")'}, under="lib")
    workspace.configure({"name": "lib", "path": "lib"}, {"name": "ops", "path": "docs", "prefix": "lib"})
    operators = '- name: relu\n  signature: "Tensor (Tensor x, Bool inplace=False) => Relu"\n  bind_python: True\n'
    text = message(workspace.build({"functional_api.yaml": operators}).audit(), "bad-signature")
    assert said in text
    assert "relu(x, inplace=False)" in text


def test_a_signature_under_another_name_than_the_listed_one_is_not_shown(audited):
    code = NATIVE + 'clip = relu\nadd_docstr(relu, "relu(x)\\n\\nClips.")'
    assert 'shows "clip()"' in message(audited(code, listing("lib.relu", "lib.clip")), "bad-signature")


@pytest.mark.parametrize(
    ("latex", "katex", "mathjax"),
    [
        (r"\frac{a}{b} \text{中文}", None, None),
        (r"a &= 1 \\ b &= 2", None, None),
        (r"\text{kernel_size}", "error", "note"),
        (r"\mbox{if} x", "error", "note"),
        (r"\frac{a}{b", "error", "error"),
        (r"\text{a_b} x_i_j", "error", "error"),
        (r"\farc{a}{b}", "error", "error"),
        ("{" * 3000, "error", "error"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_formulas_are_judged_by_the_renderer_that_the_site_uses(audited, latex, katex, mathjax):
    page = {"a.rst": f"A\n=\n\n.. math::\n\n   {latex}\n"}
    for math, severity in (("katex", katex), ("mathjax", mathjax)):
        assert found(audited(docs=page, math=math), "bad-formula", "path").get("a.rst") == severity


def test_a_docstring_that_is_not_raw_corrupts_its_formula(audited):
    code = 'def f():\n    """Scales.\n\n    It is :math:`a \\times b`.\n    """\n'
    (finding,) = audited(code, math="mathjax").findings
    assert (finding.rule, finding.severity, finding.line, finding.subject) == ("bad-formula", "error", 4, r"\times")
    assert not audited(code.replace('"""Scales', 'r"""Scales')).findings


def test_a_command_that_the_page_defines_is_known(audited):
    assert not audited(docs={"a.md": "# A\n\n$$\\newcommand{\\RRR}{r}$$\n\nSo $x \\in \\RRR$.\n"}).findings


def test_formulas_are_checked_from_any_thread(audited):
    audited(docs={"a.md": "# A\n"})
    base = audited.base
    audited(docs={"a.md": "# A\n\n$x^{11}$ and $y^1^2$\n"})
    results = []
    thread = threading.Thread(target=lambda: results.append(base.audit("a.md")))
    thread.start()
    thread.join()
    assert [finding.subject for finding in results[0].findings] == ["y^1^2"]


def test_what_is_internal_or_private_should_not_be_published(audited):
    audit = audited(LAYERS, listing("lib.Layer", "lib._own"), internal=["*.reset"])
    assert found(audit, "should-not-export") == {"lib.Layer.reset": "error", "lib._own": "warning"}
    assert "lib.Layer.reset" not in found(audit, "missing-doc")
    assert not found(audit, "dangling-name")


def test_a_member_that_the_docs_exclude_is_not_published(audited):
    page = "API\n===\n\n.. autoclass:: lib.Layer\n   :members:\n   :exclude-members: reset\n"
    for internal in ([], ["*.reset"]):
        assert "lib.Layer.reset" not in [f.name for f in audited(LAYERS, {"api.rst": page}, internal=internal).findings]
        assert not audited.base.audit("Layer.reset").findings


def scale(signature, *lines):
    body = "".join(f"        {line}\n" for line in lines)
    return f'def scale({signature}):\n    """Scales.\n\n    Args:\n{body}    """\n'


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (scale("x, factor=2", "x: It.", "factor: By what. Default: 2.0."), {}),
        (scale("x, factor=2", "x: It.", "factr: By what."), {"factr": "error"}),
        (scale("x, factor=2", "x: It.", "factor: By what. Defaults to 3."), {"factor=": "error"}),
        (scale("x, factor=2", "x: It."), {"factor": "warning"}),
        (scale("x, factor=None", "x: It.", "factor: By what. Default: 1."), {}),
        (scale("x, factor=TWO", "x: It.", "factor: By what. Default: 2."), {}),
        (scale(r"end='\n'", r'end: After it. Defaults to "\\\\n".'), {}),
        (scale("x, **options", "x: It.", "factor: By what."), {}),
    ],
)
def test_a_docstring_is_compared_with_the_real_parameters(audited, code, wanted):
    assert found(audited(code), "param-mismatch", "subject") == wanted


def test_each_language_is_compared_with_the_code(audited):
    page = """
        scale
        =====

        .. py:function:: lib.scale(x, factor=3)

        缩放。

        参数
        ::::

        - **x** (Tensor) - 输入。
        - **factor** (int，可选) - 倍数。
        - **axis** (int，可选) - 轴。
    """
    audit = audited(scale("x, factor=2", "x: It.", "factor: By what."), {"scale.rst": page})
    assert {(f.source, f.path, f.subject) for f in audit.findings} == {
        ("docs", "scale.rst", "axis"),
        ("docs", "scale.rst", "factor="),
    }


def test_the_outline_is_compared_with_the_package(audited):
    code = 'def one():\n    """One."""\n\ndef two():\n    """Two."""\n'
    docs = listing("lib.one", "lib.gone", "numpy.sum") | {"old.rst": "old\n===\n\n.. py:function:: lib.old()\n\nOld.\n"}
    audit = audited(code, docs)
    assert found(audit, "dangling-name") == {"lib.gone": "error", "lib.old": "warning"}
    assert set(found(audit, "uncategorised")) == {"lib.two", "lib.old"}
    assert not found(audit, "broken-link")


def test_a_nav_that_lists_a_missing_page_dangles(audited):
    docs = {"mkdocs.yml": "site_name: A\nnav:\n  - a.md\n  - Gone: gone.md\n", "docs/a.md": "# A\n"}
    assert [(f.rule, f.path, f.line) for f in audited(docs=docs).findings] == [("dangling-name", "mkdocs.yml", 4)]


def test_links_to_files_anchors_and_labels_must_lead_somewhere(audited):
    docs = {
        "a.md": "# A\n\n[b](b.rst#setup) [far](https://example.org/x)\n\n[b](b.rst#nope)\n\n![x](x.png) [c](c.md)\n",
        "b.rst": "B\n=\n\nSetup\n-----\n\nSee :ref:`nowhere`.\n",
    }
    findings = audited(docs=docs).findings
    assert {(f.path, f.line, f.subject) for f in findings} == {
        ("a.md", 5, "b.rst#nope"),
        ("a.md", 7, "x.png"),
        ("a.md", 7, "c.md"),
        ("b.rst", 7, "nowhere"),
    }


@pytest.mark.parametrize(("target", "scheme"), [("example.org/a", "https://"), ("me@example.org", "mailto:")])
def test_an_address_without_its_scheme_is_told_what_it_lacks(audited, target, scheme):
    assert message(audited(docs={"a.md": f"[x]({target})"}), "broken-link").endswith(f'Start it with "{scheme}".')


def test_a_fault_in_a_method_section_is_reported_once(audited):
    page = "Box\n===\n\n.. py:class:: lib.Box()\n\nA box.\n\nopen()\n------\n\nTakes :math:`x^1^2`.\n"
    assert [(f.name, f.line) for f in audited(docs={"box.rst": page}).findings] == [("lib.Box.open", 11)]


def test_each_entry_alone_has_the_findings_that_the_whole_audit_gives_it(audited):
    code = NATIVE + dedent(LAYERS) + scale("x", "x: It.", "y: No.") + 'add_docstr(relu, "Clips.")\n'
    whole = audited(code, listing("lib.Layer", "lib.relu", "lib.gone", "lib.Tensor.stride"), internal=["*.reset"])
    base = audited.base
    alone = {finding for entry in base.entries().entries for finding in base.audit(entry.id).findings}
    assert alone == set(whole.findings)
    assert len({finding.rule for finding in alone}) == 6
    assert [finding.rule for finding in base.audit("relu").findings] == ["bad-signature"]


def test_a_constant_needs_no_docstring_and_a_name_outside_all_is_not_dangling(workspace):
    module = """
        import other
        from ._binary import version
        __all__ = ["VERSION", "MAJOR", "logger"]
        VERSION, MAJOR = other.__version__, version.major
        logger = other.get_logger()
        from other import aside
        """
    page = "API\n===\n\n.. autosummary::\n\n" + "".join(
        f"   lib.{x}\n" for x in ("VERSION", "MAJOR", "logger", "aside")
    )
    findings = workspace.build({"lib/__init__.py": module, "api.rst": page}).audit().findings
    assert [(f.rule, f.name, f.severity) for f in findings] == [("missing-doc", "lib.logger", "warning")]


def test_the_implementation_of_a_package_needs_no_docstrings(workspace):
    files = {
        "lib/__init__.py": 'from lib.core.parts import shown\n__all__ = ["shown"]\n',
        "lib/core/__init__.py": "",
        "lib/core/parts.py": "def shown(): ...\ndef helper(): ...\n",
    }
    base = workspace.build(files)
    assert base.show("lib.core.parts.helper").name == "lib.core.parts.helper"
    assert [finding.name for finding in base.audit().findings] == ["lib.shown"]


def test_keywords_of_a_typed_dict_may_be_documented_as_kwargs(workspace):
    module = '''
        from typing import TypedDict, Unpack

        class _Options(TypedDict):
            size: int

        def f(x, **kwargs: Unpack[_Options]):
            """Does.

            :param x: One.
            :param kwargs: The rest.
            """
        '''
    assert [
        f.message for f in workspace.build({"lib/__init__.py": module}).audit().findings if f.severity == "error"
    ] == []


def test_a_member_of_a_variable_is_no_broken_reference(audited):
    code = "from other import Proxy\n__all__ = ['request']\nrequest = Proxy()\n"
    audit = audited(code, {"a.rst": "Use :attr:`lib.request.files`, not :attr:`lib.gone.files`.\n"})
    assert list(found(audit, "broken-link", "subject")) == ["lib.gone.files"]


def test_a_method_of_an_interface_keeps_its_first_parameter(audited):
    code = """
        from zope.interface import Interface
        class IPot(Interface):
            def fill(tea, water):
                ":param water: Hot.\\n:param tea: Green."
        class IUrn(IPot):
            def pour(cup): ...
            def tip(self, angle): ...
        class Pot:
            def pour(this, cup): ...
        """
    assert not found(audited(code), "param-mismatch")
    shown = (audited.base.show(f"lib.{name}") for name in ("IUrn.pour", "IUrn.tip", "Pot.pour"))
    assert [[param.name for param in one.params] for one in shown] == [["cup"], ["angle"], ["cup"]]


def test_names_before_an_aside_are_no_parameters(audited):
    code = '''
        def brew(tea, cup):
            """Brew.

            Args:
                tea (str): One of `green`,
                `black`, `white` (see https://example.org/teas)
                or `red`,
                `blue` (https://example.org/blue)
                cup (see `Cup`): Where it goes.
            """
        '''
    assert not found(audited(code), "param-mismatch")
    assert "white" in audited.base.show("lib.brew").params[0].description


def test_coverage_takes_no_setting_or_variable_for_a_module(audited):
    page = "".join(
        f".. data:: {name}\n\n   Some words.\n\n" for name in ("DEBUG", "PORT", "lib.state", "lib.state.new")
    )
    coverage = audited("state = make()\n", {"a.rst": page}).coverage
    assert [(one.module, one.total) for one in coverage.modules] == [("(no module)", 2), ("lib", 2)]
