"""A thread's comments as a Text with one section for each, so that a search hits the comment."""

from collections.abc import Iterable, Sequence

from kb.ingest.markup.text import text_of, with_blocks, without_embedded_files
from kb.model import tree
from kb.model.record import replace
from kb.model.records import Comment, Link, LinkKind, Origin, Section, Text
from kb.render.plain.document import plain
from kb.text.hidden import shown_comment
from kb.text.language import language_of
from kb.text.markdown import parse_leniently

Part = tuple[Comment, Section]


def thread_text(comments: Sequence[Comment], url: str, path: str) -> tuple[Text, tuple[Comment, ...]]:
    """Return the text, and the comments in the order of its sections."""
    comments = [replace(comment, markdown=shown_comment(comment.markdown)) for comment in comments]
    trees = [parse_leniently(without_embedded_files(comment.markdown)) for comment in comments]
    bodies = [text_of(blocks, Origin.THREAD, path) for blocks in trees]
    summaries = dict(zip(comments, (body.summary for body in bodies), strict=True))
    parts = in_order(zip(comments, map(_section, comments, trees), strict=True), url)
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


def _section(comment: Comment, body: tree.Blocks) -> Section:
    title = comment.author or "ghost"  # GitHub's name for a deleted account.
    if comment.reply:
        title += " replied"
    elif comment.path:
        title += f" on {comment.path}" + (f":{comment.line}" if comment.line else "")
    title = " ".join((f"{title}, {comment.date[:10]}" if comment.date else title).split())
    quoted = (
        [tree.CodeBlock(without_embedded_files(comment.quote), "text")] if comment.quote and not comment.reply else []
    )
    section = Section("", 2, 1, "", "", (comment.url or "").partition("#")[2] or None)
    # Inside a quote, a comment's own headings start no section.
    section = with_blocks(section, [tree.Heading(2, (title,), 1), *quoted, *([tree.Quote(body)] if body else [])])
    return replace(section, plain=plain([*quoted, *body]))
