"""A thread's comments as a Text with one section for each, so that a search hits the comment."""

from collections.abc import Iterable, Sequence
from textwrap import indent

from ingest.markup.markdown import read_text, without_embedded_files
from kb.model.records import Comment, Link, LinkKind, Origin, Section, Text
from kb.render import markdown as writing
from kb.text.language import language_of

Part = tuple[Comment, Section]


def thread_text(comments: Sequence[Comment], url: str, path: str) -> tuple[Text, tuple[Comment, ...]]:
    """Return the text, and the comments in the order of its sections."""
    bodies = [read_text(comment.markdown, Origin.THREAD, path) for comment in comments]
    summaries = dict(zip(comments, (body.summary for body in bodies), strict=True))
    parts = in_order(((comment, _section(comment, body)) for comment, body in zip(comments, bodies, strict=True)), url)
    # A relative link in a comment is relative to GitHub's page, so it names nothing in the source.
    links = dict.fromkeys(
        Link(link.kind, link.target, 1)
        for body in bodies
        for link in body.links
        if link.kind is LinkKind.MENTION or (link.kind is LinkKind.URL and "://" in link.target)
    )
    text = Text(
        origin=Origin.THREAD,
        path=path,
        line=1,
        lang=language_of(" ".join(section.plain for body in bodies for section in body.sections)),
        summary=next((summaries[comment] for comment, _ in parts if summaries[comment]), ""),
        sections=tuple(section for _, section in parts),
        links=tuple(links),
        url=url,
    )
    return text, tuple(comment for comment, _ in parts)


def in_order(parts: Iterable[Part], url: str | None) -> list[Part]:
    """The opening post, then the others by date, each once. A reply stays under the comment that it answers."""
    conversations: list[list[Part]] = []
    latest: dict[tuple[str | None, str | None], list[Part]] = {}
    seen: dict[object, list[Part]] = {}
    for comment, section in parts:
        place = (comment.path, comment.quote)
        identity = comment.url or comment
        if identity not in seen:
            if not (comment.reply and place in latest):
                latest[place] = []
                conversations.append(latest[place])
            latest[place].append((comment, section))
            seen[identity] = latest[place]
        latest[place] = seen[identity]
    conversations.sort(key=lambda conversation: (conversation[0][0].url != url, conversation[0][0].date or ""))
    return [part for conversation in conversations for part in conversation]


def _section(comment: Comment, body: Text) -> Section:
    title = comment.author or "ghost"  # GitHub's name for a deleted account.
    if comment.reply:
        title += " replied"
    elif comment.path:
        title += f" on {comment.path}" + (f":{comment.line}" if comment.line else "")
    title = " ".join((f"{title}, {comment.date[:10]}" if comment.date else title).split())
    markdown = [f"## {writing.escape(title)}"]
    plain = [line for section in body.sections for line in (section.title, section.plain) if line]
    if comment.quote and not comment.reply:
        quote = without_embedded_files(comment.quote)
        markdown.append(writing.fence(quote, "text"))
        plain.insert(0, indent(quote, "    "))
    if body.markdown:
        # Inside a quote, a comment's headings and unclosed fences end where the comment does.
        markdown.append(writing.quote(body.markdown.rstrip("\n")))
    anchor = (comment.url or "").partition("#")[2] or None
    return Section(title, 2, 1, "\n\n".join(markdown) + "\n\n", "\n\n".join(plain), anchor)
