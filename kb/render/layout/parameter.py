"""One parameter of an entry."""

from collections.abc import Iterator
from difflib import get_close_matches

from kb.errors import NotFound
from kb.model import tree
from kb.model.results.details import Detail, Param
from kb.render import wording
from kb.render.blocks import Passage
from kb.render.layout.texts import chosen_texts
from kb.render.plain.document import plain, words


def find_parameter(entry: Detail, given: str) -> tuple[Param, tree.Field | None]:
    """The parameter and its field. A text may describe one that the signature has only as `**kwargs`."""
    fields = dict(reversed(list(_fields(entry))))
    params = {
        name: Param(name, words(field.head) or None, None, plain(field.children, "\n") or None)
        for name, field in reversed(fields.items())
    }
    params = {param.name.lstrip("*"): param for param in (*params.values(), *entry.params)}
    name = given.strip("*=`")
    if name in params:
        return params[name], fields.get(name)
    if not params:
        raise NotFound(f"{wording.headline(entry)} has no parameters. Put a name that has spaces in quotes.")
    near = get_close_matches(name, params, 5) or list(params)
    raise NotFound(f'{wording.headline(entry)} has no parameter "{given}".', near)


def parameter_block(entry: Detail, param: Param, field: tree.Field | None) -> Passage:
    """The signature's view of it, and then the text's, whose type and default are often the plainer ones."""
    default = "" if param.default is None else f"={param.default}"
    lines: list[tree.Inline] = [tree.Code(f"{wording.headline(entry)}({param.name}{default})")]
    if kind := (field and field.head) or tree.merged([param.type or ""]):
        lines += [tree.Break(), tree.Styled("strong", (param.name,)), ": ", *kind]
    said = field.children if field else tuple(map(tree.Paragraph, zip((param.description or "").splitlines())))
    nodes = (tree.Paragraph(tuple(lines)), *(said or tree.paragraph("It has no description.")))
    return Passage("", plain(nodes), lambda: nodes)


def _fields(entry: Detail) -> Iterator[tuple[str, tree.Field]]:
    for text in chosen_texts(entry):
        for topic in tree.unpack(*text.sections[:1]):
            is_params = isinstance(topic, tree.Topic) and topic.kind == "parameters"
            for fields in topic.children if isinstance(topic, tree.Topic) and is_params else ():
                for field in fields.children if isinstance(fields, tree.FieldList) else ():
                    yield from ((name.strip(" *"), field) for name in field.name.split(","))
