"""reStructuredText to a docutils tree. Every directive and role becomes one generic node, so that none is unknown,
none runs, and none opens a file: `include` takes only what was read with the page."""

import csv
import re
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import states
from docutils.statemachine import StringList, string2lines

from kb import limits
from kb.errors import Unreadable
from kb.ingest.markup.includes import Includes
from kb.ingest.markup.omissions import Omissions
from kb.text.hidden import shown_rst
from kb.yamlfile import shipped

CODE = frozenset({"code", "code-block", "sourcecode", "doctest", "testcode", "testoutput", "parsed-literal", "ipython"})
CODE |= {"console"}
_VERBATIM = CODE | {"math", "raw", "toctree", "autosummary", "csv-table", "graphviz", "mermaid", "productionlist"}
_VERBATIM |= {"literalinclude", "include", "glossary"}
# In these, the text may start on the directive's own line.
ADMONITIONS = frozenset(
    {"note", "warning", "tip", "hint", "important", "caution", "danger", "error", "attention", "seealso", "todo"}
)
VERSIONS = {"versionadded": "Added in", "versionchanged": "Changed in", "deprecated": "Deprecated since"}
VERSIONS |= {"versionremoved": "Removed in", "deprecated-removed": "Deprecated since"}
_SPELLINGS = {f"version-{kind.removeprefix('version')}": kind for kind in VERSIONS}
_DIRECTIVE = re.compile(r"\.\. +(\w[\w:.+-]*?) ?::(?: +|$)")
_OPTION = re.compile(r":([\w-]+(?: lang=[\w-]+)?):(?: ++(.*))?$")
_INLINE = re.compile(r"``.+?``|(?::[\w:.-]{1,80}:)?`[^`]+`_{0,2}|\*\*[^*\s][^*]*\*\*", re.ASCII)
_LONGEST_PARAGRAPH = 20_000  # docutils takes quadratic time over unclosed markup, so a longer one is kept as written.
_MAY_HAVE_MARKUP = re.compile(r"[*`|\\_](?:(?<!_)|(?![A-Za-z0-9]))")  # One class first lets `re` skip ahead.
_MAY_END_REFERENCE = re.compile(r"_(?![A-Za-z0-9])")


class Heading(nodes.TextElement):
    """A section title, with `level`. Sections are not nested, so an inconsistent title style loses nothing."""


class Directive(nodes.Element):
    """Any directive. It has `name`, `argument`, `options`, and `content`: lines that start at `content_line`.

    An argument with markup in it is also there as `title`. Any node that another file brought in has `included`.
    """


class _Light:
    """For the commonest nodes, which get all their children at once, before they are in a document."""

    document: Any = None  # Else each child would raise and catch an exception in looking for it.


class Role(_Light, nodes.Inline, nodes.TextElement):
    """Any role. It has `name`."""


_LIGHT: dict[type, Any] = {
    kind: type(kind.__name__, (_Light, kind), {}) for kind in (nodes.paragraph, nodes.literal, nodes.strong)
}


class _Inliner(states.Inliner):
    def init_customizations(self, settings: Any) -> None:
        if not hasattr(self, "patterns"):  # Compiling them anew for each file would double the cost of a small one.
            # Its set-up reads the attributes of its own class only, so no subclass can run it.
            stock = states.Inliner()
            stock.init_customizations(settings)
            vars(self).update(vars(stock), implicit_dispatch=[])
            # Without a reference, markup starts at one of a few marks, and looking for only those is quicker.
            self._starts = (re.compile(f"(?=[*`|:]){stock.patterns.initial.pattern}"), stock.patterns.initial)

    def parse(self, text: str, lineno: int, memo: Any, parent: Any) -> Any:
        if len(text) > _LONGEST_PARAGRAPH or not _MAY_HAVE_MARKUP.search(text):
            return [nodes.Text(text)], []
        self.patterns.initial = self._starts[bool(_MAY_END_REFERENCE.search(text))]
        found: Any = super().parse(text if text.isascii() else _INLINE.sub(_set_apart, text), lineno, memo, parent)
        for node in [node for node in found[0] if node.tagname.endswith("reference") and "refname" in node]:
            node["line"] = lineno + text.count("\n", 0, max(text.find(node.rawsource), 0))
            memo.document.noted.append(node)
        return found

    def inline_obj(self, match: Any, lineno: int, end_pattern: Any, nodeclass: Any, *args: Any, **kwargs: Any) -> Any:
        return super().inline_obj(match, lineno, end_pattern, _LIGHT.get(nodeclass, nodeclass), *args, **kwargs)

    def interpreted(self, rawsource: str, text: str, role: str, lineno: int) -> Any:
        return [Role(rawsource, utils.unescape(text, restore_backslashes=True), name=role.lower())], []


def _set_apart(match: re.Match[str]) -> str:
    """docutils wants a space around markup, and Chinese is written without: give it an escaped one."""
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1]
    return ("" if before.isascii() else "\\ ") + match[0] + ("" if after.isascii() else "\\ ")


class _LazyStates(dict[str, Any]):
    """docutils makes all fifteen states for each list and block, which is 40% of its time. Most need two."""

    def __init__(self, machine: Any) -> None:
        self.machine = machine

    def __missing__(self, name: str) -> Any:
        state = self[name] = (_STATES.get(name) or getattr(states, name))(self.machine)
        if hasattr(self.machine, "memo"):  # It is running already.
            state.runtime_init()
        return state


class _Machine(states.RSTStateMachine):
    def add_states(self: Any, state_classes: Any) -> None:
        self.states = _LazyStates(self)


class _NestedMachine(states.NestedStateMachine):
    add_states = _Machine.add_states


class _State:
    """A class that is mixed into each of docutils' parser states."""

    nested_sm = _NestedMachine
    nested_sm_cache: list[Any] = []  # noqa: RUF012

    def nested_parse(self: Any, *args: Any, **kwargs: Any) -> Any:
        self.document.depth += 1
        if self.document.depth > limits.NESTING // 2:  # A level takes 14 frames of Python's stack.
            line = self.state_machine.abs_line_number()
            raise Unreadable(f"nested more than {limits.NESTING // 2} levels deep. Flatten it.", line)
        try:
            return super().nested_parse(*args, **kwargs)  # type: ignore[misc]
        finally:
            self.document.depth -= 1

    def paragraph(self: Any, lines: list[str], lineno: int) -> Any:
        if (text := "\n".join(lines).rstrip()).endswith("::"):
            return super().paragraph(lines, lineno)  # type: ignore[misc]
        children, messages = self.inline_text(text, lineno)
        node = _LIGHT[nodes.paragraph](text, "", *children)
        node.source, node.line = self.state_machine.get_source_and_line(lineno)
        return [node, *messages], False

    def section(self: Any, title: str, source: str, style: str, lineno: int, messages: Any) -> None:
        styles = self.memo.title_styles
        if style not in styles:
            styles.append(style)
        heading = Heading(title, "", *self.inline_text(title, lineno)[0], level=styles.index(style) + 1)
        heading.line = lineno
        heading["names"].append(nodes.fully_normalize_name(heading.astext()))
        self.document.set_id(heading)  # Links and footnotes draw on the same numbers, so only docutils can count them.
        self.parent += heading

    def explicit_construct(self: Any, match: re.Match[str]) -> Any:
        directive = _DIRECTIVE.match(match.string)
        return self.directive(directive) if directive else super().explicit_construct(match)  # type: ignore[misc]

    def directive(self: Any, match: re.Match[str], **presets: Any) -> Any:
        line = self.state_machine.abs_line_number()
        block, _, offset, blank_finish = self.state_machine.get_first_known_indented(match.end(), strip_top=False)
        name = _SPELLINGS.get(match[1].lower(), match[1].lower())
        argument, options, start = _head(name, block.data)
        if self.parent.tagname == "substitution_definition":  # Only `replace` has words; an image has none.
            words = self.inline_text(argument, line)[0] if name == "replace" else []
            return [nodes.inline("", "", *words)], blank_finish
        if self.document.omissions.omits(name, argument, options, block.data):
            return [], blank_finish
        is_rst = name == "include" and not options.keys() & {"literal", "code", "parser"}
        if is_rst and (included := _included(self, argument, options, line)) is not None:
            return included, blank_finish
        content = block[start:]
        node = Directive(name=name, argument=argument, options=options, content=list(content))
        node.line, node["content_line"] = line, line + start
        if "`" in argument:
            node["title"] = nodes.inline("", "", *self.inline_text(argument, line)[0])
        if name == "glossary":
            node.extend(_terms(self, content, offset + start))
        elif name == "csv-table":
            node.extend(_csv_rows(self, node))
        elif name not in _VERBATIM and any(content):
            before = len(self.document.noted)
            self.nested_parse(content, offset + start, node, match_titles=True)
            if name.removeprefix("py:") not in (*ADMONITIONS, *VERSIONS, *shipped("markup")["prose_directives"]):
                del self.document.noted[before:]  # It may hold anything, such as code.
        return [node], blank_finish


def _head(name: str, lines: list[str]) -> tuple[str, dict[str, str], int]:
    """A directive's argument, its options, and the index of its first line of content, which it may cut."""
    if name in ADMONITIONS:
        return "", {}, 0
    if name in VERSIONS and lines:
        version, _, lines[0] = lines[0].strip().partition(" ")
        if name == "deprecated-removed":
            removed, _, lines[0] = lines[0].strip().partition(" ")
            version += f", to be removed in {removed}" if removed else ""
        lines[0] = lines[0].lstrip()
        return version, {}, 0
    argument, options, last = lines[:1], {}, None
    start = 1
    for text in lines[1:]:
        if option := _OPTION.match(text.strip()):
            last = option[1]
            options[last] = option[2] or ""
        elif last and text.strip() and (text.startswith(" ") or options[last].endswith(",")):
            options[last] += " " + text.strip()
        elif text.strip() and not options and name not in _VERBATIM:
            argument.append(text)
        else:
            break
        start += 1
    return "\n".join(argument).strip(), options, start


def _included(state: Any, name: str, options: dict[str, str], line: int) -> list[Any] | None:
    """The nodes of another file, which shares this one's substitutions, targets and title styles."""
    with state.document.includes.opened(name, options) as text:
        if text is None:
            state.document.unread.append(name)
            return [] if name.startswith("<") else None  # One of docutils' own lists of characters.
        holder, before = nodes.container(), len(state.document.noted)
        state.nested_parse(_lines(text, state.document), 0, holder, match_titles=True)
    for node in state.document.noted[before:]:
        node["line"], node["included"] = line, True
    for node in holder.findall(nodes.Element):
        node.line, node["included"] = line, True
        if isinstance(node, Directive):
            node["content_line"] = line
    return list(holder.children)


def _lines(text: str, document: Any) -> StringList:
    shown = shown_rst(text) if document.omissions.conditions.is_template else text
    return StringList(string2lines(shown, convert_whitespace=True), "")


def _terms(state: Any, content: Any, offset: int) -> list[Directive]:
    """A glossary's entries, each as a directive `term`. Several terms may stand above one definition."""
    terms: list[Directive] = []
    index = 0
    while index < len(content):
        start = index
        while index < len(content) and content[index][:1].strip():
            index += 1
        body = content.get_indented(index)[0]
        if index > start and not content[start].startswith(".. "):
            names = "\n".join(content.data[start:index])
            terms.append(Directive(name="term", argument=names, options={}, content=list(body)))
            terms[-1].line, terms[-1]["content_line"] = offset + start + 1, offset + index + 1
            state.nested_parse(body, offset + index, terms[-1])
        index = max(index + len(body), start + 1)
    return terms


def _csv_rows(state: Any, table: Directive) -> list[nodes.row]:
    delimiter = {"tab": "\t", "space": " "}.get(given := table["options"].get("delim", ","), given[:1] or ",")
    lines = [table["options"].get("header", ""), *(text.strip() for text in table["content"])]
    reader = csv.reader((text + "\n" for text in lines), delimiter=delimiter, skipinitialspace=True)
    rows = []
    for cells in filter(None, reader):
        line = table["content_line"] + reader.line_num - 2
        rows.append(nodes.row())
        for cell in cells:
            text = _LIGHT[nodes.paragraph]("", "", *state.inline_text(cell.strip(), line)[0])
            text.line = line
            rows[-1] += nodes.entry("", text)
    return rows


_STATES = {state.__name__: type(state.__name__, (_State, state), {}) for state in states.state_classes}
_INLINER = _Inliner()


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    settings.warning_stream = False
    settings.auto_id_prefix = "id"  # As Sphinx sets it.
    return settings


def parse_rst(text: str, includes: Includes, omissions: Omissions) -> nodes.document:
    """Parse with the state machine itself and shared settings, since a publisher's set-up costs as much as parsing."""
    document: Any = utils.new_document("", _settings())
    document.depth, document.includes, document.omissions = 0, includes, omissions
    document.noted, document.unread = [], []  # docutils' messages and references by name; the includes not found.
    document.reporter.attach_observer(document.noted.append)
    machine = _Machine(state_classes=(), initial_state="Body")
    try:
        machine.run(_lines(text, document), document, inliner=_INLINER)
    finally:  # Both would keep this file's tree alive until the next, and so out of the youngest generation.
        _State.nested_sm_cache.clear()
        vars(_INLINER).update(document=None, parent=None, reporter=None)
    return document  # type: ignore[no-any-return]
