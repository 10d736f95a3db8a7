"""A mapping for a terminal: source and target side by side where there is room."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from kb.model.results.mappings import Mapping
from kb.render.mapping_wording import Part, category_text, headline, param_cells, parts, verdict
from kb.render.rich.document import code_view
from kb.render.rich.wrapping import Prose
from kb.render.terminal import harmless

_WIDE = 70
_ACTION_STYLES = {"unsupported": "bold red", "rewrite": "yellow", "set-value": "yellow", "rename": "cyan"}


def mapping_view(mapping: Mapping, width: int) -> RenderableType:
    head = [
        (headline(mapping), "bold"),
        (category_text(mapping), "cyan"),
        (verdict(mapping), "bold"),
        (mapping.remark, ""),
    ]
    places = [mapping.source_url, mapping.target_url, f"{mapping.source}:{mapping.path}:{mapping.line}"]
    body = [block for part in parts(mapping) for block in _blocks(part, width)]
    body.append(_text("\n".join(filter(None, places)), "dim"))
    return Group(
        *(_text(*line) for line in head if line[0]), *(Padding(block, (1, 0, 0, 0), expand=False) for block in body)
    )


def mappings_view(mappings: Sequence[Mapping], footer: str, width: int) -> RenderableType:
    views = [*(mapping_view(mapping, width) for mapping in mappings), *([_text(footer)] if footer else [])]
    return Group(*[block for view in views for block in (Text(), view)][1:])


def _text(text: str, style: str = "") -> Prose:
    return Prose(Text(harmless(text), style, overflow="fold"))


def _blocks(part: Part, width: int) -> Iterator[RenderableType]:
    if part.title:
        yield _text(part.title, "bold underline")
    source, target = "\n".join(part.overload.source_signatures), "\n".join(part.overload.target_signatures)
    if source or target:
        yield _pair(part.libraries, source, target, width)
    if part.overload.summary:
        yield _text(part.overload.summary)
    if part.params:
        yield _params(part)
    for example in part.examples:
        title = _text(f"Example: {example.title}" if example.title else "Example", "bold")
        note = [_text(example.note)] if example.note else []
        libraries = part.libraries if example.before else ("", "")
        yield Group(title, *note, _pair(libraries, example.before, example.after, width))


def _pair(libraries: tuple[str, str], source: str | None, target: str | None, width: int) -> RenderableType:
    sides = [
        Group(*([_text(library, "dim")] if library else []), Padding(code_view(code), (0, 0, 0, 2)))
        for library, code in zip(libraries, (source, target), strict=True)
        if code
    ]
    if width < _WIDE or len(sides) < 2:
        return Group(*sides)
    grid = Table.grid(expand=True, padding=(0, 2))
    grid.width = width
    for _ in sides:
        grid.add_column(ratio=1, overflow="fold")
    grid.add_row(*sides)
    return grid


def _params(part: Part) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in (*part.libraries, "action", "note"):
        table.add_column(_text(title), overflow="fold")
    for param in part.params:
        source, target, action, note = param_cells(param)
        table.add_row(_text(source), _text(target), _text(action, _ACTION_STYLES.get(param.action, "dim")), _text(note))
    return table
