"""The fuzzer's inputs: samples of each format, and ways to damage them."""

import ast
import json
import random
import re
import textwrap
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from kb.code.parsing import parse_python
from kb.model import tree
from kb.model.records import LinkKind

ROOT = Path(__file__).parents[1]
# Pieces of markup, with white space between them. In each, "·" stands for a space and "¶" for a new line.
_MARKUP = """` `` ``` ~~~ $ $$ \\ \\\\ \\frac \\( \\[ ^ _ __ * ** ~~ { } {{ {% [ ]( ] ][ ![ ( ) < > : :: ; " '
\"\"\" , . # #· - -· >· 1.· = ~ @ & % / | |- ! ? + · ¶ ¶¶ ¶· a a· a. a, a= a: a( a_ A 0 -1 1e999
99999999999999999999 ² ٣ 张 ： （ ， é İ ß \u202e \u200b \ufeff \U0001f600 \x07 \x1b[2J \x1b]0;x\x07 \x9b [red] [/]
&#27; &#0; &#xd800; &lt; \\ud800 \\x1b \\0 %00 %ff [^a] [^a]: [a]: <table> <tr> <td> </table> <td·rowspan=3>
<td·colspan=0> <td·colspan=999> <ol·start=x> <li> <b> <sup> <pre> <a· <details> <summary> <h2> <!-- --> <![ <?
<script> [x](javascript:x) <img·src=x·onerror=y> "onclick="x http://[ //[ ../ <Tabs> <A·b={ </A> {/* import·
export· ..· ..·py:class:: ..·py:function:: ..·c:function:: ..·toctree:: ..·csv-table:: ..·list-table:: ..·math::
..·include:: ..·image:: ..·raw::·html ..·_a: ..·[1] ..·|a|·replace:: ..·deprecated:: ..·option:: ..·glossary::
..·autosummary:: ..·code-block:: :ref: :math:` :a: :param·a: :type·a: @param Args: Returns: Examples: >>> ... !!!
!!!·note¶ ??? ///·tab ::: :::{note} ```{eval-rst} ```{include} --8<-- {func} (a)= +--+ +++ --- === &a *a <<: !!set
null -> => lambda None /* // R"( #if #define OR NOT AND tag: kind:"""
SALT = [*(piece.replace("·", " ").replace("¶", "\n") for piece in _MARKUP.split()), *"\t\x0c\x85\xa0\u2028\u3000\r"]
_ODD_VALUES = [None, True, 0, -1, 2**70, 1.5, "", " ", "a.b", "\ud800", "\0", [], {}, [[]], [None], [1], {"a": None}]
_EXPRESSIONS = r"""None|...|0|-1|10**10**10|1e999|''|b'a'|'\ud800'|'\0'|'a'*10**9|'%*s'%(10**9,'')|'{0.a}{'
f'{x!r:>{x}}'|[]|()|{}|{[]}|{[]:1}|{**x}|[*x]|x[::0]|x.y|x()|x(*x,**x)|(lambda:x)|(y:=x)|[x for x in x]|x if x else x
__all__|__doc__|__name__|globals()|object|type('a',(),{})|range(10**20)|property()|super()|getattr(x,'')"""
_ODD_CODE = [*re.split(r"[|\n]", _EXPRESSIONS), "0x" + "f" * 5000]
_TAGS = re.findall(r"\w+", "a dl dt dd h1 h2 h3 li ul pre code table tr td section main nav details summary math svg")
_INSTALLERS = ("poetry", "uv", "hatch", "setuptools")
# A sample is of each format whose pattern it has. With a suffix, it must be in such a file, or be a test's string.
_SIGNS = {
    "markdown": (".md", r"(?m)^(#+ |```|!!! |::: |\| |> |- )|\]\(|</\w+>"),
    "mdx": (".md .mdx", r"<[A-Z]\w+[ >]|\{/\*|(?m:^:::\w)"),
    "rst": (".rst", r"(?m)^ *\.\. |^===|:\w+:`"),
    "notebook": (".ipynb", r'"cell_type"'),
    "python": (".py .pyi", r"(?m)^(def|class|from|import) "),
    "conf": (".py", r"(?m)^(extensions|source_suffix|html_\w+|myst_\w+|exclude_patterns) ="),
    "mkdocs": (".yml .yaml", r"(?m)^(site_name|nav|plugins|markdown_extensions|docs_dir):"),
    "mapping": (".md", r"(?m)^## ?\[.*\] ?\w+\.|^\|.*\| *(torch|numpy)\.\w+"),
    "mapping yaml": (".yml .yaml", r"api_mappings"),
    "paconvert": (".json", r'"Matcher"'),
    "operators": (".yml .yaml .json", r"(?m)^ *-? *(op|func|signature|layer_attr|data_type) *:"),
    "cpp": (".cc .h", r"OpMaker|OpProtoAndCheckerMaker|REGISTER_OPERATOR"),
    "thread": (".json .jsonl", r'"(login|diff_hunk)"'),
    "html": (".html", r"</(main|body|article|section|dl|nav)>"),
    "decision": (".md", r"(?im)^\W*(status|状态|rfc pr|supersede\w+)\b"),
    "proposal": (".rst", r"(?m)^\W*Status\b"),
    "api table": (".md", r"(?m)^\| *\W*\w+\.\w+.*\| *\W*\w+\.\w+"),
    "hidden": (".md", r"\{%|<!--|hidden|display: *none"),
    "jekyll": (".yml", r"(?m)^(exclude|include|collections|defaults):"),
    "requirements": (".txt .in", r"(?m)^(-r |[\w-]+[=>]=\d)"),
    "pyproject": (".toml", r"(?m)^\[(project|tool\.poetry|dependency-groups|packages)"),
    "setup": (".cfg", r"(?m)^\[options"),
    "bodies": (".py", r"(?s)def .*(__getattr__|\*\*kw).*(raise |warn)"),
}
_PACONVERT = {
    "torch.cat": {
        "Matcher": "GenericMatcher",
        "paddle_api": "paddle.concat",
        "args_list": ["tensors", "dim", "*", "out"],
        "kwargs_change": {"tensors": "x", "dim": ["axis"], "out": ""},
        "unsupport_args": ["out"],
        "paddle_default_kwargs": {"axis": 0},
    },
    "torch.abs": {"Matcher": "ChangePrefixMatcher"},
}


def _python(code: str) -> ast.Module | None:
    with suppress(SyntaxError, ValueError):
        return parse_python(code)
    return None


def _strings(code: str) -> Iterator[str]:
    for node in ast.walk(_python(code) or ast.Pass()):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and "\n" in node.value.strip():
            yield textwrap.dedent(node.value)


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(str(key))} = {_toml(one)}" for key, one in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value or "", ensure_ascii=False, default=str).encode(errors="replace").decode()


class Inputs:
    """A sample comes as often from the strings in kb's tests, which have the rare syntax, as from the files."""

    def __init__(self, folders: list[Path], *, long: bool = False) -> None:
        self.chance, self._long = random.Random(), long
        files: dict[str, list[str]] = defaultdict(list, paconvert=[json.dumps(_PACONVERT, indent=1)])
        tests: dict[str, list[str]] = defaultdict(list)
        for file in sorted(file for folder in (ROOT / "data/demo", *folders) for file in folder.rglob("*.*")):
            if (kinds := [kind for kind in _SIGNS if file.suffix in _SIGNS[kind][0].split()]) and file.is_file():
                text = file.read_text("utf-8", "replace")
                for kind in kinds:
                    if re.search(_SIGNS[kind][1], text):
                        files[kind].append(text)
        for text in (text for file in sorted(ROOT.glob("tests/**/*.py")) for text in _strings(file.read_text("utf-8"))):
            for kind, (_, sign) in _SIGNS.items():
                if re.search(sign, text):
                    tests[kind].append(text)
            if re.search(r"Args:|Returns|:param|>>>|----", text):
                tests["docstring"].append(text)
        cells = [
            {"cell_type": kind, "source": ["# A\n", "b"], "outputs": [{"text": "c"}]} for kind in ("markdown", "code")
        ]
        files["notebook"].append(json.dumps({"cells": cells}, indent=1))
        files["docstring"] = [found for code in files["python"] for found in re.findall(r'(?s)"""(.{60,}?)"""', code)]
        files["signature"] = [found for code in files["python"] for found in re.findall(r"def (\w+\([^)]*\).*):", code)]
        self.samples = {kind: list(filter(None, (files[kind], tests[kind]))) for kind in files.keys() | tests.keys()}

    def sample(self, kind: str) -> str:
        return self.chance.choice(self.chance.choice(self.samples[kind]))

    def damaged(self, kind: str) -> str:
        """Most damage to code and data keeps its syntax, or kb's own reader would never see it."""
        text, keeps_syntax = self.sample(kind), self.chance.random() < 0.75
        with suppress(ValueError, RecursionError, yaml.YAMLError):
            if keeps_syntax and kind in ("python", "conf", "bodies"):
                return self.code(text, kind)
            if kind == "html":
                return self._html(text)
            if keeps_syntax and kind == "pyproject":
                return "".join(f"{json.dumps(k)} = {_toml(v)}\n" for k, v in self._table(text).items())
            if keeps_syntax and kind in ("notebook", "thread", "paconvert"):
                return json.dumps(self._data(json.loads(text)), indent=1)
            if keeps_syntax and kind in ("mkdocs", "jekyll", "mapping yaml", "operators"):
                data = yaml.load(text[:20_000].rpartition("\n")[0], yaml.BaseLoader)
                return yaml.safe_dump(self._data(data), sort_keys=False)
        return self.text(text, kind)

    def text(self, text: str, kind: str = "markdown") -> str:
        chance, lines = self.chance, self._piece(text, kind)
        if self._long:
            return self._lengthened("\n".join(lines))
        for _ in range(chance.choice([1, 1, 2, 4, 12])):
            at = chance.randrange(len(lines))
            line, salt = lines[at], self.salt()
            cut = chance.choice([len(line), chance.randint(0, len(line)), chance.randint(0, len(line))])
            other = self._piece(self.sample(kind), kind)
            lines[at] = chance.choice(
                [
                    line[:cut],
                    line[cut:],
                    line[:cut] + salt + line[cut:],
                    line[:cut] + salt + line[cut + chance.randint(1, 9) :],
                    line[:cut] + self._repeated(chance.choice([salt, salt, line[cut : cut + 6]])) + line[cut:],
                    f"{salt} {line}",
                    " " * chance.randint(0, 8) + line.lstrip(),
                    self._repeated(f"{line}\n"),
                    re.sub(r"\d+", lambda _, salt=salt: salt, line),
                    chance.choice(lines),
                    "".join(chance.choices([*SALT, *line.split(), *[" ", "\n", "\n   "] * 15], k=12)),
                    re.sub(r"\w+", lambda word, salt=salt: chance.choice([word[0]] * 6 + ["", salt]), line),
                    "\n".join(other[chance.randrange(len(other)) :][:8]),
                    "",
                ]
            )
        return "\n".join(lines).encode(errors="replace").decode()

    def _table(self, text: str) -> dict[str, Any]:
        settings = tomllib.loads(text)
        tools = {name: one for name, one in settings.get("tool", {}).items() if name in _INSTALLERS}
        changed = self._data(settings | {"tool": tools})
        return changed if isinstance(changed, dict) else {}

    def _html(self, text: str) -> str:
        """With some tags, attributes and texts removed, repeated or changed. A page's theme stays recognisable."""
        chance, parts = self.chance, re.findall(r"<[^<>]*>|[^<]+|<", text)[:2500]
        for _ in range(1 if self._long else chance.choice([1, 4, 12, 40])):
            at = chance.randrange(len(parts))
            part, run = parts[at], "".join(parts[at : at + chance.choice([1, 1, 2, 3, 8, 30])])
            emptied = re.sub(r'="[^"]*"', lambda own: chance.choice([own[0], "", '=""', f'="{self.salt()}"']), part)
            renamed = re.sub(r"(?<=<)\w+", chance.choice(_TAGS), part)
            changes = ["", "", run, emptied, emptied, renamed, chance.choice(parts), self.salt() + part]
            changes += [part[: chance.randint(0, len(part))], self._repeated(run) if at % 9 == 0 else part]
            parts[at] = run * (40_000 // (len(run) + 1)) if self._long else chance.choice(changes)
        return "".join(parts).encode(errors="replace").decode()

    def _lengthened(self, text: str) -> str:
        """With one piece of markup, or a few of its own words or lines, thousands of times over."""
        chance = self.chance
        parts = chance.choice([text.splitlines(keepends=True), *[re.findall(r"(?s)\w+|.", text)] * 3]) or [""]
        at = chance.randrange(len(parts))
        piece = chance.choice([self.salt(), " ", *["".join(parts[at : at + chance.randint(1, 4)])] * 2]) or "a"
        parts[at:at] = piece * (40_000 // len(piece)), chance.choice(["", self.salt()])
        return "".join(parts).encode(errors="replace").decode()

    def salt(self) -> str:
        return "".join(self.chance.choices(SALT, k=self.chance.choice([1, 1, 1, 2, 3])))

    def _repeated(self, piece: str) -> str:
        """Now and then so often that quadratic time, or recursion, shows."""
        count = self.chance.choices([2, 3, 40, 300, 30_000], [8, 4, 3, 1, 0.5])[0]
        return piece * max(min(count, 30_000 // (len(piece) + 1), 2000 if "\n" in piece else count), 1)

    def _piece(self, text: str, kind: str) -> list[str]:
        lines = text.split("\n")
        is_prose = kind in ("markdown", "mdx", "rst") and self.chance.random() < 0.5
        start = self.chance.randrange(len(lines)) if is_prose else 0
        return [line[:2000] for line in lines[start : start + (60 if kind in ("markdown", "mdx", "rst") else 300)]]

    def _data(self, value: Any) -> Any:
        """With one value changed, at any depth."""
        chance = self.chance
        if isinstance(value, list | dict) and value and chance.random() < 0.9:
            value = value[:30] if isinstance(value, list) else dict(list(value.items())[:60])
            key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = self._data(value[key])
            if isinstance(value, dict) and chance.random() < 0.1:
                value[self.text(str(key))] = value.pop(key)
            return self._data(value) if chance.random() < 0.3 else value
        if isinstance(value, str) and chance.random() < 0.7:
            return self.text(value)
        return chance.choice([*_ODD_VALUES, [value], {"a": value}])

    def code(self, text: str, kind: str = "python") -> str:
        """With some statements and expressions replaced by others."""
        chance, module = self.chance, _python(text) or ast.Module([], [])
        module.body = module.body[:40] + (_python(self.sample(kind)) or module).body[: chance.choice([0, 8])]
        nodes = list(ast.walk(module))
        names = [node.id for node in nodes if isinstance(node, ast.Name)] or ["x"]
        found = {base: [node for node in nodes if isinstance(node, base)] for base in (ast.expr, ast.stmt)}
        parts = [node for group in found.values() for node in group]
        chosen = set(chance.sample(parts, min(len(parts), chance.choice([1, 2, 4, 8]))))

        def other(node: ast.AST) -> Any:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and chance.random() < 0.6:
                return ast.Constant(self.text(node.value, "docstring"))
            if isinstance(node, ast.stmt):
                return [_python(ast.unparse(one)) or one for one in (node, chance.choice(found[ast.stmt]))]
            if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
                return ast.Name(chance.choice(names))
            odd = re.sub(r"\bx\b", chance.choice(names), chance.choice(_ODD_CODE))
            return ast.Name(f"({chance.choice([odd, ast.unparse(chance.choice(found[ast.expr]))])})")

        class Changer(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                return (
                    other(node) if node in chosen and not isinstance(node, ast.JoinedStr) else self.generic_visit(node)
                )

            def generic_visit(self, node: ast.AST) -> ast.AST:
                return node if isinstance(node, ast.JoinedStr) else super().generic_visit(node)

        return ast.unparse(Changer().visit(module)).encode(errors="backslashreplace").decode()

    def blocks(self, depth: int = 2) -> tree.Blocks:
        """A tree whose text looks like markup."""
        chance, words = self.chance, self._inlines

        def inner() -> tree.Blocks:
            return self.blocks(depth - 1)

        def row(span: int) -> tree.Row:
            return tree.Row((tree.Cell(tree.paragraph(*words()), span), tree.Cell(tree.paragraph(*words()))))

        makers = [
            lambda: tree.Paragraph(words()),
            lambda: tree.Paragraph(words()),
            lambda: tree.Heading(2, words()),
            lambda: tree.CodeBlock(self._words(), chance.choice(["", "python", self.salt()])),
            lambda: tree.Table((row(1), row(chance.choice([1, 1, 2])))),
            lambda: tree.List((tree.Item(inner()), tree.Item(inner())), chance.choice([None, 1])),
            lambda: tree.Quote(inner()),
            lambda: tree.Definition(words(), inner()),
            lambda: tree.Admonition("note", words(), inner()),
        ]
        return tuple(chance.choice(makers if depth else makers[:5])() for _ in range(chance.choice([1, 1, 2])))

    def _inlines(self, depth: int = 2, in_link: bool = False) -> tree.Inlines:
        makers = [
            self._words,
            self._words,
            lambda: tree.Code(self._words()),
            tree.Break,
            lambda: tree.Styled(self.chance.choice(["strong", "em", "del", "sup"]), self._inlines(depth - 1, in_link)),
            lambda: tree.Reference(LinkKind.URL, f"https://a/{self.salt()}", self._inlines(depth - 1, True)),
        ]
        chosen = self.chance.choices(makers[: 6 - in_link if depth else 4], k=self.chance.randint(1, 3))
        return tree.merged(make() for make in chosen) or ("a",)

    def _words(self) -> str:
        text = "".join(self.chance.choice([self.salt(), "a", " "]) for _ in range(self.chance.randint(1, 3)))
        return re.sub(r"\s*[\n\r]\s*", "\n", text) if text.strip() else "a"
