"""Operators from C++."""

import pytest

CLAMP = r"""
    #include "tea/op_registry.h"
    namespace tea { namespace operators {
    constexpr char kLimit[] = "limit";

    class ClampOpMaker : public framework::OpProtoAndCheckerMaker {
     public:
      void Make() override {
        AddInput("X", "(Tensor) What to "  // AddInput("Commented", "out");
                      "clamp, \"as is\".");
        AddInput("Masks", "Where.").AsDuplicable().AsDispensable();
        AddOutput("Out", "The result.");
        AddOutput("Kept", "For the gradient.").AsIntermediate();
        AddAttr<float>(kLimit, "(float, default 0.5) The bound.").SetDefault(0.5f).GreaterThan(0.0f);
        AddAttr<std::vector<int64_t>>("axes", "Along these.").SetDefault({0, -1});
        AddAttr<std::string>("mode", "How.").SetDefault("hard").InEnum({"hard", "soft"});
        AddAttr<bool>("exact", "Whether.");
        AddComment(R"DOC(
    Clamp Operator.

    Keeps each element within a bound. It gives ")" no meaning.

    $$y = \min(x, b)$$
    )DOC");
      }
    };
    }}
    REGISTER_OPERATOR(clamp, ops::ClampOp,
                      ops::ClampOpMaker, ops::ClampGradMaker<tea::OpDesc>);
    REGISTER_OPERATOR(clamp_grad, ops::ClampGradOp);
"""
BASE = """
    class BinaryOpMaker : public OpProtoAndCheckerMaker {
     public:
      void Make() final;
      virtual void More() {}
      virtual std::string Verb() const = 0;
    };
"""
MAKE = """
    void BinaryOpMaker::Make() {
      AddInput("X", "First.");
      std::string said = string::Sprintf("%s two tensors", Verb());
      said += ".";
      AddComment(said);
      More();
    }
"""
ADD = """
    class AddOpMaker : public ops::BinaryOpMaker {
      std::string Verb() const override { return "Adds"; }
      void More() override { AddAttr<int>("axis", "Which.").SetDefault(-1); }
    };
    REGISTER_OP_WITHOUT_GRADIENT(add, ops::BinaryOp, AddOpMaker);
"""


def built(workspace, files):
    workspace.configure({"name": "ops", "path": "docs", "prefix": "tea"})
    return workspace.build(files)


def warnings(base):
    return [(warning.path, warning.line, warning.message) for warning in base.status().warnings]


@pytest.mark.parametrize("saved", [str, lambda code: b"\xef\xbb\xbf" + code[1:].replace("\n", "\r\n").encode()])
def test_a_maker_gives_the_operator_with_its_documentation(workspace, saved):
    base = built(workspace, {"clamp_op.cc": saved(CLAMP)})
    clamp = base.show("tea.clamp")
    assert (base.entries().total, warnings(base), clamp.path, clamp.line) == (1, [], "clamp_op.cc", 5)
    assert (clamp.summary, clamp.returns) == ("Keeps each element within a bound.", "Tensor")
    assert [(param.name, param.type, param.default, param.description) for param in clamp.params] == [
        ("X", "Tensor", None, 'What to clamp, "as is".'),
        ("Masks", "list[Tensor] | None", "None", "Where."),
        ("limit", "float", "0.5", "The bound. (greater than 0.0)"),
        ("axes", "list[int]", "[0, -1]", "Along these."),
        ("mode", "str", '"hard"', 'How. (one of "hard", "soft")'),
        ("exact", "bool", None, "Whether."),
    ]
    assert r"y = \min(x, b)" in clamp.texts[0].markdown
    assert "The result." in clamp.texts[0].markdown


def test_a_maker_inherits_from_other_files_and_follows_their_changes(workspace):
    add = built(workspace, {"binary.h": BASE, "binary.cc": MAKE, "add.cc": ADD}).show("tea.add")
    assert (add.summary, [param.name for param in add.params]) == ("Adds two tensors.", ["X", "axis"])
    assert workspace.build({"binary.cc": MAKE.replace("two", "both")}).show("tea.add").summary == "Adds both tensors."


def test_a_files_own_macros_are_expanded(workspace):
    code = r"""
        #define UNARY(name, Name, doc)                          \
          class Name##OpMaker : public OpProtoAndCheckerMaker { \
            void Make() override {                              \
              AddInput("X", "Input of " #name ".");             \
              AddComment(doc);                                  \
            }                                                   \
          };                                                    \
          REGISTER_OPERATOR(name, Op, Name##OpMaker)
        const char SineDoc[] = "Waves.";
        UNARY(sine,
              Sine, SineDoc);
        UNARY(step, Step, "Jumps, once.");
    """
    base = built(workspace, {"unary.cc": code})
    found = [(e.summary, e.params[0].description, e.line) for e in map(base.show, ("tea.sine", "tea.step"))]
    assert found == [("Waves.", "Input of sine.", 10), ("Jumps, once.", "Input of step.", 12)]


def test_a_maker_is_found_after_code_that_cannot_be_parsed(workspace):
    base = built(workspace, {"a.cc": "void f() { g(static_cast<int(, auto x = [ \n" + CLAMP})
    assert len(base.show("tea.clamp").params) == 6


def test_half_a_definition_is_a_warning_and_other_code_is_no_entry(workspace):
    files = {"add.cc": ADD, "lone.cc": CLAMP.partition("REGISTER")[0], "other.cc": b"int main() {}  // \xff"}
    base = built(workspace, files)
    assert base.entries().total == 0
    assert warnings(base) == [
        ("add.cc", 5, 'operator "add" was skipped: AddOpMaker or its base is not in this source.'),
        ("lone.cc", 5, "ClampOpMaker was skipped, since no REGISTER_OPERATOR that kb can read names it."),
    ]


def test_a_maker_that_calls_itself_ends(workspace):
    code = 'struct M : OpProtoAndCheckerMaker, M { void Make() { Make(); AddComment("Loops."); } };'
    assert built(workspace, {"a.cc": f"{code}\nREGISTER_OPERATOR(m, Op, M);"}).show("tea.m").summary == "Loops."
