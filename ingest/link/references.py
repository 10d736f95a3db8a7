"""Each text's links, resolved; and what follows from them: a label's title, a copied example, a bare "See x"."""

import re
from dataclasses import replace

from ingest.link.examples import with_examples
from ingest.link.targets import UNKNOWN, Target, Targets
from ingest.markup.markdown import read_text
from kb.model.records import Entry, Kind, Link, LinkKind, Origin, Relation, Section, Text
from kb.render import markdown as writing
from kb.render.terminal import width

_POINTER_CHARS = 160
_REFERENCE = re.compile(r"\[((?:[^][\\]|\\.)*)\]\((ref|doc):([^()\s]+)\)")
_POINTS = re.compile(r"\b(see|refer to|alias|same as|version of)\b|参考|参见|详见|别名|版本", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(please )?(see|refer to)\b|请?(参考|参见|详见)|(returns?|返回值?) ?[:：]", re.IGNORECASE)


def with_references(entry: Entry, targets: Targets) -> Entry:
    if not any(text.links for text in entry.texts):
        return entry
    texts = [_linked(text, entry, targets) for text in entry.texts]
    relations = list(entry.relations)
    for index, text in enumerate(texts):
        if entry.kind is Kind.API and (pointed := _pointed_at(text, targets)):
            if _SAYS_NOTHING.match(text.summary):
                said = sorted(pointed.texts, key=lambda other: other.lang != text.lang)
                texts[index] = replace(text, summary=said[0].summary if said else text.summary)
            # One text's pointer is of no use where another text explains the API in full.
            is_bare = all(_length(other) < _POINTER_CHARS for other in texts if other.lang == text.lang)
            if is_bare and pointed.id != entry.id:
                relations.append(Relation("see", pointed.id))
    summary = next((text.summary for text in texts if text.summary), entry.summary)
    return replace(entry, texts=tuple(texts), summary=summary, relations=tuple(dict.fromkeys(relations)))


def _linked(text: Text, entry: Entry, targets: Targets) -> Text:
    links = []
    titles: dict[tuple[LinkKind, str], str] = {}
    for link in text.links:
        if link.kind is LinkKind.MENTION:
            if (named := targets.mention(link.target)) and named is not entry:
                links.append(Link(link.kind, link.target, link.line, named.id))
        elif (target := _target(link, text, targets)).entry:
            links.append(Link(link.kind, link.target, link.line, target.entry.id, target.anchor, target.broken))
            if target.title and link.kind in (LinkKind.LABEL, LinkKind.DOCUMENT):
                titles[link.kind, link.target] = target.title
        else:
            links.append(replace(link, broken=True) if target.broken else link)
    text = replace(text, links=tuple(links))
    return with_examples(_with_titles(text, titles) if titles else text, targets)


def _target(link: Link, text: Text, targets: Targets) -> Target:
    match link.kind:
        case LinkKind.API:
            return targets.api(link.target, text.name)
        case LinkKind.EXAMPLE:
            return targets.api(link.target.partition(":")[0])
        case LinkKind.LABEL:
            found = targets.label(text.source, link.target)
            # A docstring's labels are in its project's site, which need not be a source.
            is_elsewhere = text.origin is Origin.DOCSTRING or targets.read_sources[text.source].has_inventories
            return UNKNOWN if found.broken and is_elsewhere else found
    if text.origin in (Origin.DOCSTRING, Origin.THREAD) and "://" not in link.target:
        return UNKNOWN  # Relative to a page that is not this file.
    if link.kind is LinkKind.DOCUMENT:
        return targets.document(text.source, text.path, link.target)
    return targets.url(text.source, text.path, link.target)


def _with_titles(text: Text, titles: dict[tuple[LinkKind, str], str]) -> Text:
    """Show `:ref:`label`` by the title of what it leads to, as Sphinx does."""
    used: dict[str, str] = {}
    sections = []
    for section in text.sections:
        markdown, shown = section.markdown, {}
        for label, kind, target in _REFERENCE.findall(markdown) if "](" in markdown else ():
            if label == writing.escape(target) and (title := titles.get((LinkKind(kind), target))):
                href = f"]({kind}:{target})"
                markdown = markdown.replace(f"[{label}{href}", f"[{writing.escape(title)}{href}")
                shown[target] = title
        used |= shown
        sections.append(_retitled(section, markdown, shown))
    copies = "\n".join(filter(None, [text.summary, text.returns, *(param.description for param in text.params)]))
    used = {
        label: title
        for label, title in used.items()
        if label in copies and all(_is_only_link(label, section) for section in text.sections)
    }
    if not used:
        return replace(text, sections=tuple(sections))
    said = ((param, param.description and _renamed(param.description, used)) for param in text.params)
    params = tuple(param if new == param.description else replace(param, description=new) for param, new in said)
    summary, returns = _renamed(text.summary, used), text.returns and _renamed(text.returns, used)
    return replace(text, sections=tuple(sections), params=params, summary=summary, returns=returns)


def _is_only_link(label: str, section: Section) -> bool:
    """Whether the word is nowhere but in its links, so that it can be replaced in plain text."""
    return f"{section.title} {section.plain}".count(label) <= section.markdown.count(f"[{writing.escape(label)}](")


def _retitled(section: Section, markdown: str, titles: dict[str, str]) -> Section:
    if not titles:
        return section
    if all(_is_only_link(label, section) for label in titles):  # Nearly always, and ten times as fast as parsing.
        title, body = _renamed(section.title, titles), _renamed(section.plain, titles)
    else:
        (again, *_) = read_text(markdown, Origin.PAGE, "").sections
        title, body = again.title, again.plain
    return replace(section, markdown=markdown, title=title, plain=body)


def _renamed(plain: str, titles: dict[str, str]) -> str:
    if not any(label in plain for label in titles):
        return plain

    def title(match: re.Match[str]) -> str:
        word = match[1] if match[1] in titles else match[1].rstrip(".")
        if word not in titles:
            return match[0]
        if match[2]:  # In a table, the next column stays where it is.
            return titles[word] + " " * max(2, width(match[0]) - width(titles[word]))
        return titles[word] + match[1][len(word) :]

    return re.sub(r"([\w./-]+)(  +)?", title, plain, flags=re.ASCII)


def _length(text: Text) -> int:
    return sum(len(section.plain) for section in text.sections)


def _pointed_at(text: Text, targets: Targets) -> Entry | None:
    """The API to which a text of a line or two sends its reader."""
    if _length(text) >= _POINTER_CHARS or not any(_POINTS.search(section.plain) for section in text.sections):
        return None
    ids = {link.entry_id for link in text.links if link.entry_id and link.kind in (LinkKind.API, LinkKind.LABEL)}
    found = [entry for entry in (targets.by_id[key] for key in ids) if entry.kind is Kind.API]
    return found[0] if len(found) == 1 else None
