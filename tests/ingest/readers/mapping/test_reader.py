import re
from pathlib import Path

from kb.config.model import Source
from kb.ingest.files import ReadSettings, SourceFile
from kb.ingest.kept import LastBuild
from kb.ingest.link.drafts import Drafts
from kb.ingest.link.read_source import ReadSource
from kb.ingest.link.versions import link_versions
from kb.ingest.readers.mapping.reader import read
from kb.ingest.runner import Runner
from kb.ingest.sites.finder import Sites

MANUAL = (Path(__file__).parents[4] / "docs/mapping-formats.md").read_text(encoding="utf-8")
FENCES = [match[2] for match in re.finditer(r"^(```+)\w+\n(.*?)^\1$", MANUAL, re.MULTILINE | re.DOTALL)]
DOCUMENT, OVERVIEW, YAML, _, FRENCH = FENCES
NUMBERED = "| 序号 | PyTorch | Paddle | 映射分类 | 备注 |\n|-|-|-|-|-|\n"
PLEAT = "## [仅 API 调用方式不一致]torch.pleat\n### [torch.pleat]()\n### [paddle.fold]()\n"


def reading(text, path="a.md", dialect=None):
    return read(SourceFile(path, text.encode(), ReadSettings(dialect=dialect)))


def settled(*readings):
    files, last = {f"{number}": one for number, one in enumerate(readings)}, LastBuild()
    drafts = Drafts("docs", Sites(), (), dict.fromkeys(files), files, last)
    read = ReadSource(Source("docs"), drafts, drafts.readings, frozenset(), Sites())
    mappings = (entry.mapping for entry in link_versions([read], last, Runner()).corpus().entries)
    return [(one.source_api, one.target_api, one.category, one.alias_of) for one in mappings if one]


def test_the_manuals_document_maps_an_unrelated_pair_of_libraries():
    [draft] = reading("\ufeff---\ntitle: Get\n---\n" + DOCUMENT.replace("\n", "\r\n")).drafts
    [overload] = draft.mapping.overloads
    assert (draft.kind, draft.name, draft.line) == ("mapping", "requests.get", 4)
    assert draft.text.summary == "→ httpx.get: source has more parameters"
    assert [(row.action, row.value) for row in overload.rows] == [
        ("same", None),
        ("set-value", "True"),
        ("rewrite", None),
    ]
    assert overload.examples[-1].after.text.startswith("with httpx.stream(")


def test_an_overview_stays_a_page_and_its_aliases_take_from_other_files():
    overview = reading(OVERVIEW)
    assert overview.drafts[0].kind == "page"
    assert settled(overview, reading(YAML, "b.yaml")) == [
        ("requests.Session", "httpx.Client", "default-differs", None),
        ("requests.codes", "httpx.codes", "identical", None),
        ("requests.hooks", None, "missing", None),
        ("requests.session", "httpx.Client", "default-differs", "requests.Session"),
    ]


def test_macros_give_aliases_gaps_and_work_in_progress():
    overview = reading(
        NUMBERED + "| ALIAS-REFERENCE-ITEM(`torch.c`, `torch.b`) |\n"
        "| ALIAS-REFERENCE-ITEM(`torch.b`, `torch.pleat`) |\n"
        "| ALIAS-REFERENCE-ITEM(`torch.loop`, `torch.loop`) |\n"
        "| NOT-IMPLEMENTED-ITEM(`torch.old`, https://a.example/old, 废弃 API，无需新增) |\n"
        "| IN-DEVELOPMENT-PATTERN(`torch.pleat`, https://a.example/pleat) |\n"
        "| REFERENCE-MAPPING-TABLE(`torch.`) |\n"
    )
    assert settled(overview, reading(PLEAT, "b.md")) == [
        ("torch.b", "paddle.fold", "call-differs", "torch.pleat"),
        ("torch.c", "paddle.fold", "call-differs", "torch.b"),
        ("torch.loop", None, None, "torch.loop"),
        ("torch.old", None, "missing", None),
        ("torch.pleat", "paddle.fold", "call-differs", None),
    ]
    assert (overview.drafts[4].line, overview.drafts[4].mapping.remark[:10]) == (6, "Deprecated")


def test_plain_rows_have_their_category_in_a_column_a_heading_or_the_remark():
    short = "| 序号 | PyTorch | Paddle | 备注 |\n|-|-|-|-|\n"
    overview = reading(
        f"{short}| 1 | [torch.a](u) | [paddle.a](u) | 功能一致, 仅参数名不一致 , [对比](u) |\n"
        f"### 1. API 完全一致\n{short}| 1 | torch.b\\_c\\_d | paddle.b_c_d | - |\n"
        f"### 其他\n{NUMBERED}| 1 | torch.e | [paddle.a](u) | API 别名 | ``torch.a`` 别名, [对比](u) |\n"
        "| 2 | [torch.f](u) | - | 功能缺失 | 不打算做 |\n"
    )
    assert settled(overview) == [
        ("torch.a", "paddle.a", "args-renamed", None),
        ("torch.b_c_d", "paddle.b_c_d", "identical", None),
        ("torch.e", "paddle.a", "args-renamed", "torch.a"),
        ("torch.f", None, "missing", None),
    ]


def test_one_api_may_map_to_two_libraries():
    other = reading(DOCUMENT.replace("httpx", "niquests"), "b.md")
    assert [target for _, target, *_ in settled(reading(DOCUMENT), other)] == ["httpx.get", "niquests.get"]


def test_a_source_reads_with_its_own_dialect_only():
    text = (
        "# [Paramètres renommés] a.f\n## a.f\n## b.g\n## Paramètres\n| a | b | Remarques |\n|-|-|-|\n|x|-|À supprimer.|"
    )
    [draft] = reading(text, dialect=FRENCH).drafts
    assert (draft.mapping.category, draft.mapping.overloads[0].rows[0].action) == ("args-renamed", "drop")
    assert draft.text.summary == "→ b.g: parameters renamed · paramètres renommés"
    assert not any(draft.mapping.label for draft in reading(OVERVIEW, dialect=FRENCH).drafts[1:])


def test_a_broken_document_stays_a_page_with_a_warning():
    result = reading("\n## [无参数] torch.pleat\n\n还没写完。\n")
    assert [(draft.kind, draft.text.summary) for draft in result.drafts] == [("page", "还没写完。")]
    assert result.problems[0].line == 2
    assert "no heading for its source API" in result.problems[0].message


def test_an_unknown_category_is_a_warning():
    result = reading(DOCUMENT.replace("source has more parameters", "odd"))
    assert (result.drafts[0].mapping.category, result.problems[0].message[:21]) == (None, '"odd" is no category ')


def test_yaml_values_stay_as_typed_and_can_be_searched():
    draft = reading(YAML, "a.yml").drafts[0]
    [row] = draft.mapping.overloads[0].rows
    assert (row.action, row.value, row.line) == ("set-value", "True", 8)
    assert "A session follows redirects." in draft.text.markdown


def test_a_faulty_yaml_item_leaves_the_others():
    items = ["{source_api: a.f, category: easy}", "{source_api: a.g, target: b.g}", "a.h", "{}", "{source_api: a.i}"]
    result = reading("api_mappings:\n" + "".join(f"- {item}\n" for item in items), "a.yaml")
    assert [draft.name for draft in result.drafts] == ["a.i"]
    assert [(problem.line, problem.message.partition(".")[0]) for problem in result.problems] == [
        (2, '"easy" is no category'),
        (3, 'a mapping cannot have the key "target"'),
        (4, "a mapping must be keys with values"),
        (5, "a mapping needs the name of an API"),
    ]


def test_other_files_are_left_to_other_readers():
    assert reading("mappings:\n- {source: a, target: b}\n", "a.yaml") is None
    assert reading("| Name | Type | Category |\n|-|-|-|\n| os.sep | text | missing |\n") is None
    assert reading(MANUAL) is None
