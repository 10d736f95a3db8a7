"""GitHub issues and pull requests, from the JSON that `gh` writes, as threads."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kb.errors import Unreadable
from kb.ingest.files import SourceFile
from kb.ingest.readers.thread_text import thread_text
from kb.model.records import Comment, Draft, Kind, Problem, Reading

Item = dict[str, Any]

_WEB_URL = re.compile(r"(https?://[^/\s]+/[^/\s]+/[^/\s]+/(?:issues|pull)/\d+)(?:[/#?]|$)")
_API_URL = re.compile(r"(https?://)(?:api\.([^/\s]+)|([^/\s]+)/api/v3)/repos/([^/\s]+/[^/\s]+)/(issues|pull)s?/(\d+)$")
# A file that cannot be parsed is taken for a thread when it has all the keys of one of these.
_SIGNS = (("login", "body"), ("number", "title"), ("diff_hunk",), ("pull_request_url",), ("pull_request_review_id",))
_VERDICTS = {"APPROVED": "Approved.", "CHANGES_REQUESTED": "Requested changes."}
_QUOTED_LINES = 4  # As many as GitHub shows above a comment on one line.
_LISTED = 100  # `gh issue list` and `gh pr list` fetch this many comments and reviews of each thread.
_SAVE_AGAIN = "Save it again with gh."


@dataclass(slots=True)
class _Thread:
    title: str = ""
    properties: list[tuple[str, str]] = field(default_factory=list)
    conversations: dict[object, list[Comment]] = field(default_factory=dict)  # A comment and its replies, by its id.

    def add(self, comment: Comment, conversation: object = None) -> None:
        self.conversations.setdefault(conversation or object(), []).append(comment)


def looks_like_thread(file: SourceFile) -> bool:
    return any(file.has(*(rb'"%b"\s*:' % key.encode() for key in keys)) for keys in _SIGNS)


def read(file: SourceFile) -> Reading | None:
    if not looks_like_thread(file):
        return None
    threads: dict[str, _Thread] = {}
    problems: dict[str, None] = {}
    values = list(_values(file.text()))
    items = list(filter(_is_discussion, _items(values)))
    pending = {_number(item, "id") for item in items if not _is_public(item)} - {None}
    for item in items:
        if not _is_public(item) or _number(item, "pull_request_review_id") in pending:
            continue
        try:
            url = _thread_url(item)
            _add(item, url, threads.setdefault(url, _Thread()))
            if values != [item]:  # One thread alone is from `gh issue view`, which fetches every page.
                problems |= dict.fromkeys(_cut_short(item, url))
        except Unreadable as error:
            problems[str(error)] = None
    drafts = [_draft(url, thread, file.path) for url, thread in threads.items() if thread.conversations]
    if not drafts and not problems:
        return None
    return Reading(tuple(drafts), problems=tuple(Problem(file.path, None, message) for message in problems))


def _values(text: str) -> Iterator[object]:
    """One value, or several in a row, as `--paginate` and `--jq` write them."""
    decoder, position = json.JSONDecoder(), 0
    while start := re.compile(r"\S").search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise Unreadable(
                f"looks like a thread, but is not valid JSON: {error.msg}. {_SAVE_AGAIN}", error.lineno
            ) from error
        except ValueError as error:
            raise Unreadable(f"looks like a thread, but has a number of thousands of digits. {_SAVE_AGAIN}") from error
        yield value


def _items(value: object) -> Iterator[Item]:
    if isinstance(value, dict):
        yield value
    elif isinstance(value, list):
        for inner in value:
            yield from _items(inner)


def _is_discussion(item: Item) -> bool:
    if "diff_hunk" in item or ("body" in item and ("pull_request_url" in item or "issue_url" in item)):
        return True
    if any(_WEB_URL.match(str(item.get(key))) for key in ("url", "html_url")):
        return any(key in item for key in ("number", "body", "comments", "reviews"))
    return (
        "number" in item
        and "title" in item
        and ("comments" in item or "reviews" in item or {"body", "state"} <= item.keys())
    )


def _is_public(item: Item) -> bool:
    """Only its author sees a pending review, and GitHub folds a minimized comment away."""
    return not (item.get("state") == "PENDING" or item.get("isMinimized") or item.get("minimized"))


def _cut_short(item: Item, url: str) -> Iterator[str]:
    command = "pr" if "/pull/" in url else "issue"
    for key in ("comments", "reviews"):
        if isinstance(listed := item.get(key), list) and len(listed) == _LISTED:
            yield (
                f'{url} has exactly {_LISTED} {key}, where "gh {command} list" stops, so later ones may be missing. '
                f'Save it with "gh {command} view {url.rpartition("/")[2]}", and take it out of this file.'
            )


def _thread_url(item: Item) -> str:
    """The address in a browser, which is the same in every file about one thread."""
    for key in ("html_url", "url", "pull_request_url", "issue_url"):
        address = _string(item, key) or ""
        if api := _API_URL.match(address):
            return f"{api[1]}{api[2] or api[3]}/{api[4]}/{api[5]}/{api[6]}"
        if web := _WEB_URL.match(address):
            return web[1]
    if "diff_hunk" in item:
        raise Unreadable(f'has a review comment with no "pull_request_url". {_SAVE_AGAIN}')
    raise Unreadable('has a thread with no GitHub "url". Save it again, with url among the fields after --json.')


def _add(item: Item, url: str, thread: _Thread) -> None:
    if not item.keys() & {"number", "title", "comments", "reviews"}:
        if (comment := _comment(item)).markdown:
            thread.add(comment, _number(item, "in_reply_to_id") or _number(item, "id"))
        return
    opening = _comment(item)
    # The REST API gives the number of comments where `gh --json` gives the comments.
    later = [] if type(item.get("comments")) is int else _objects(item, "comments")
    comments = [_comment(other) for other in (*later, *_objects(item, "reviews")) if _is_public(other)]
    facts = [
        ("status", (_string(item, "state") or "").lower()),
        ("authors", opening.author),
        ("date", (opening.date or "")[:10]),
    ]
    facts += [("labels", _string(label, "name")) for label in _objects(item, "labels")]
    thread.title = " ".join((_string(item, "title") or "").split())
    thread.properties = [(key, value) for key, value in facts if value]
    thread.add(Comment(opening.author, opening.date, opening.markdown, url))
    for comment in comments:
        if comment.markdown:  # A review that only holds inline comments has no words of its own.
            thread.add(comment)


def _comment(item: Item) -> Comment:
    person = item.get("author") or item.get("user")
    body = (_string(item, "body") or "").replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()
    dates = (_string(item, key) for key in ("createdAt", "submittedAt", "created_at", "submitted_at"))
    addresses = (_string(item, key) or "" for key in ("html_url", "url"))
    return Comment(
        author=(_string(person, "login") or None) if isinstance(person, dict) else None,
        date=next(filter(None, dates), None),
        markdown=body or _VERDICTS.get(_string(item, "state") or "", ""),
        url=next(filter(_WEB_URL.match, addresses), None),
        path=_string(item, "path"),
        line=_number(item, "line") or _number(item, "original_line"),
        quote=_quote(item),
        reply=bool(_number(item, "in_reply_to_id")),
    )


def _quote(item: Item) -> str | None:
    """A hunk runs from its start, often the top of a new file, to the line that the comment is on."""
    rows = [row for row in (_string(item, "diff_hunk") or "").splitlines() if not row.startswith(("@@", "\\"))]
    other_side = "+" if rows and rows[-1].startswith("-") else "-"
    lines = [row[1:] for row in rows if not row.startswith(other_side)]
    count = _QUOTED_LINES
    for prefix in ("", "original_"):
        first, last = _number(item, f"{prefix}start_line"), _number(item, f"{prefix}line")
        if first and last and first <= last:
            count = last - first + 1
    return "\n".join(lines[-count:]).strip("\n") or None


def _draft(url: str, thread: _Thread, path: str) -> Draft:
    comments = [comment for conversation in thread.conversations.values() for comment in conversation]
    text, ordered = thread_text(comments, url, path)
    _, owner, name, _, number = url.rsplit("/", 4)
    title = thread.title or f"{owner}/{name}#{number}"
    return Draft(
        Kind.THREAD, None, title, path, 1, text, properties=tuple(thread.properties), comments=ordered, key=url
    )


def _string(item: Item, key: str) -> str | None:
    value = item.get(key)
    if value is None or isinstance(value, str):
        return value and value.replace("\0", "\ufffd")
    raise Unreadable(f'has a thread in which "{key}" is not text. {_SAVE_AGAIN}')


def _number(item: Item, key: str) -> int | None:
    value = item.get(key)
    return value if type(value) is int and 0 < value < 2**63 else None


def _objects(item: Item, key: str) -> list[Item]:
    value = item.get(key) or []
    if isinstance(value, list) and all(isinstance(inner, dict) for inner in value):
        return value
    raise Unreadable(f'has a thread in which "{key}" is not a list of objects. {_SAVE_AGAIN}')
