import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.errors import KbError, Unreadable
from kb.mappings.blocks import Comment, Fence
from kb.mappings.dialect import dialect_text, dialects
from kb.mappings.document import parse_document

CHINESE = """\
## [ torch 参数更多 ]torch.fold\\_up

### [torch.fold\\_up](https://a.example/fold_up)

```python
torch.fold_up(input,
              *size, *, out=None)
```

### [paddle.crease](https://b.example/crease)

```python
paddle.crease(x, shape, sharp=True, name=None)
```

多了 `out`。

### 参数映射

| PyTorch | PaddlePaddle | 备注 |
| --- | --- | --- |
| <font color='red'> input </font> | `x` | 要折的纸，仅参数名不一致。 |
| \\*size | shape | 折后的大小，需要转写。 |
| out | - | 放结果的地方，暂无转写方式。 |
| - | sharp | 折痕是否压平，Paddle 需设置为 `False`。 |

### 转写示例
#### size：折后的大小
```python
# PyTorch 写法
torch.fold_up(x, 2, 3)

# Paddle 写法:
paddle.crease(x, [2, 3])
```
"""


def parse(text):
    return parse_document(text, dialects())


def row(source, target, note, category="source has more parameters"):
    head = f"# [{category}] a.f\n## a.f\n## b.f\n```\nb.f(x, needed, y=1)\n```\n"
    return parse(f"{head}| a | b | - |\n|-|-|-|\n| {source} | {target} | {note} |").mapping.overloads[0].rows[0]


def test_every_part_is_read_with_its_line():
    mapping = parse(CHINESE).mapping
    [overload] = mapping.overloads
    [example] = overload.examples
    assert (mapping.source_api, mapping.target_api) == ("torch.fold_up", "paddle.crease")
    assert (mapping.category, overload.summary) == ("source-more-args", "多了 out。")
    assert (overload.target.url, overload.target.line) == ("https://b.example/crease", 10)
    assert [(code.text.split()[-1], code.line) for code in overload.source.signatures] == [("out=None)", 6)]
    assert [(row.source, row.target, row.action, row.value, row.line) for row in overload.rows] == [
        ("input", "x", "rename", None, 22),
        ("*size", "shape", "rewrite", None, 23),
        ("out", None, "unsupported", None, 24),
        (None, "sharp", "set-value", "False", 25),
    ]
    assert (example.title, example.line) == ("size：折后的大小", 28)
    assert (example.before.text, example.before.line) == ("torch.fold_up(x, 2, 3)", 31)
    assert (example.after.text, example.after.line) == ("paddle.crease(x, [2, 3])", 34)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[ torch 参数更多 ]", "[torch参数更多]  "),
        ("[ torch 参数更多 ]", "【Torch 参数更多】"),
        ("## [ torch", "## 3. [ torch"),
        ("```", "~~~"),
        ("```", "'''"),
        ("### 参数映射", "### 不一致的参数"),
        ("### 转写示例", "# 代码转写"),
        ("# PyTorch 写法", "# pytorch"),
        ("| out | - |", "| out | — |"),
        (" |\n", "\n"),
        ("\n| ", "\n"),
        ("[2, 3])\n```", "[2, 3])"),
        ("name=None)\n```\n\n多", "name=None)\n```  \n\n多"),
    ],
)
def test_other_spellings_give_the_same_mapping(old, new):
    assert old in CHINESE
    assert parse(CHINESE.replace(old, new)).mapping == parse(CHINESE).mapping


def test_mistakes_are_kept_for_the_audit():
    text = CHINESE.replace("[paddle.crease]", "[paddle.other]").replace("| out | - |", "| out | _ |")
    document = parse(text.replace("out=None)\n```", "out=None)") + "<!-- old\nwords -->\n")
    [overload] = document.mapping.overloads
    assert (overload.target.name, overload.target.signatures[0].text[:13]) == ("paddle.other", "paddle.crease")
    assert overload.rows[2].target == "_"
    assert [block.closed for block in document.blocks if isinstance(block, Fence)] == [False, True, True]
    assert document.blocks[-1] == Comment(35, 36)


def test_a_look_alike_character_still_names_the_category():
    document = parse(CHINESE.replace("torch 参数更多", "参数不\u2f00致"))
    assert (document.mapping.category, document.category) == ("usage-differs", "参数不\u2f00致")


def test_an_old_document_may_have_no_category():
    mapping = parse(CHINESE.replace("[ torch 参数更多 ]", "")).mapping
    assert (mapping.category, mapping.target_api) == (None, "paddle.crease")


def test_overloads_are_repeated_sections_or_lines_of_one_fence():
    second = CHINESE.partition("\n")[2].replace("crease", "pleat").replace("out=None)", "out=None)\ntorch.fold_up(n)")
    overloads = parse(f"{CHINESE}\n---\n{second}").mapping.overloads
    assert [(one.target.name, len(one.source.signatures), len(one.rows)) for one in overloads] == [
        ("paddle.crease", 1, 4),
        ("paddle.pleat", 2, 4),
    ]


def test_code_with_no_target_heading_is_an_example():
    text = "# [composite] a.f\n## a.f\n```\na.f(x)\n```\nUse two.\n```\n# Before\na.f(x)\n# After\nb.g(b.h(x))\n```"
    mapping = parse(text).mapping
    assert (mapping.target_api, mapping.overloads[0].examples[0].after.text) == (None, "b.g(b.h(x))")


def test_stars_underscores_and_pipes_stay_in_cells():
    found = row("*args, **kwargs", "__call__", "Takes `int | None`, and **only** that.")
    assert (found.source, found.target, found.note) == (
        "*args, **kwargs",
        "__call__",
        "Takes int | None, and only that.",
    )


@pytest.mark.parametrize(
    ("source", "target", "note", "action"),
    [
        ("p", "p", "The dropout rate.", "same"),
        ("p", "q", "No rewrite is needed.", "rename"),
        ("p, q", "x", "Two axes.", "rewrite"),
        ("p", "-", "Drop it.", "drop"),
        ("p", "-", "Not supported.", "unsupported"),
        ("p", "-", "A flag.", "rewrite"),
        ("p", "p", "The default differs.", "set-value"),
        ("-", "y", "A flag.", "keep-default"),
        ("-", "needed", "A flag.", "set-value"),
        ("Return value", "Return value", "A pair there, one array here.", "rewrite"),
    ],
)
def test_a_row_gets_an_action(source, target, note, action):
    assert row(source, target, note).action == action


def test_a_note_that_denies_a_rewrite_does_not_ask_for_one():
    assert row("p", "q", "名字不同，无需转写。", "仅参数名不一致").action == "rename"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# How to write one\n\n" + CHINESE,
        "## [1.2.0] - 2020-01-01\n### [a.b](x)\n### [c.d](y)",
        "# a.b\n## [a.b](source)\n## [a.c](source)\n| x | Notes |\n|-|-|",
        "# [Missing] Pages that we should write",
        f"````\n{CHINESE}````",
    ],
)
def test_other_documents_are_no_mappings(text):
    assert parse(text) is None


@given(st.lists(st.sampled_from([*CHINESE.split("\n"), "|", "<!--", "===", "### []()", "## [功能缺失]"]), max_size=25))
def test_shuffled_lines_never_crash_the_parser(lines):
    try:
        document = parse("\n".join([CHINESE.partition("\n")[0], *lines]))
    except Unreadable as error:
        assert error.line == 1
    else:
        assert all(1 <= block.line <= len(lines) + 1 for block in document.blocks)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("categories: [", r"own.yaml:\d: not valid YAML"),
        ("", 'needs "categories"'),
        ("categories: {absent: x}", 'cannot have the key "absent". Use one of: identical'),
        ("categories: {missing: [no]}", '"missing" must be a phrase'),
        ("categories: {missing: x}\nphrases: [a]", "phrases must be keys with values"),
    ],
)
def test_a_faulty_dialect_is_explained(tmp_path, text, message):
    (tmp_path / "own.yaml").write_text(text)
    with pytest.raises(KbError, match=message):
        dialect_text("own.yaml", tmp_path)


def test_an_unknown_dialect_lists_the_shipped_ones(tmp_path):
    with pytest.raises(KbError, match="english, paddle"):
        dialect_text("padle", tmp_path)
