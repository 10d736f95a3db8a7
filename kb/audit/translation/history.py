"""The commits that changed an original since its translation last changed, from one `git log` for a whole source."""

import os
import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kb.git import GitFailed, blob_reader, repository_of, run_git
from kb.limits import read_bytes

Paths = tuple[str, str, str | None]  # An original's, its translation's, and any commit at which that was checked.
Content = Callable[[str, bytes], object]  # What a file says, from its path and its bytes, without its formatting.

_LOG = (
    *("log", "--date-order", "--parents", "--raw", "--root", "--relative", "--find-renames", "--no-abbrev", "-z"),
    *("--no-follow", "--no-show-signature", "--no-textconv", "--encoding=UTF-8", "--format=%x00%H %P%n%aN%n%s"),
)
_COMMIT = re.compile(r"\0([0-9a-f]{40,}) ([0-9a-f ]*)\n(.*)\n([^\0]*)\0\n?((?::[^\0]+\0(?:[^\0]+\0)+)*)")
_CHANGE = re.compile(r":\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0")


@dataclass(frozen=True, slots=True)
class Change:
    """What one commit did to one file. A version is a path with the id of a blob."""

    commit: str
    author: str
    subject: str
    before: tuple[str, str] | None
    after: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Lag:
    """How far a translation is behind."""

    changes: Sequence[Change] | None = None  # The original's, the newest first. None where they are not known.
    command: str = ""
    author: str | None = None  # Of the translation's last change.


def lags(folder: Path, pairs: Sequence[Paths], content: Content) -> list[Lag]:
    found = [Lag()] * len(pairs)
    if pairs and folder.is_dir() and repository_of(folder.resolve()):
        with suppress(GitFailed), blob_reader(folder) as blob:
            suffixes = {posixpath.splitext(path)[1] for pair in pairs for path in pair[:2]}
            history = _History(folder.resolve(), sorted(suffixes), blob, content)
            for index, pair in enumerate(pairs):
                with suppress(GitFailed, OSError):  # The clone lacks a blob, or the commit that was checked.
                    found[index] = history.lag(*pair)
    return found


class _History:
    def __init__(self, folder: Path, suffixes: Sequence[str], blob: Callable[[str], bytes], content: Content) -> None:
        self._folder, self._content = folder, content
        self._said = cache(lambda version: content(version[0], blob(version[1])))
        self._after = cache(lambda commit: set(run_git(folder, "rev-list", f"{commit}..HEAD", "--").split()))
        self._is_shallow = run_git(folder, "rev-parse", "--is-shallow-repository").strip() == "true"
        self._changes: dict[str, list[Change]] = defaultdict(list)  # By today's path, the newest first.
        commits = _COMMIT.findall(run_git(folder, *_LOG, "--", *(f"*{suffix}" for suffix in suffixes)))
        names: dict[str, str] = {}
        for commit, _, author, subject, files in commits:
            author, subject = (os.fsencode(text).decode(errors="backslashreplace") for text in (author, subject))
            renamed = {}
            for old, new, old_path, path in _CHANGE.findall(files):
                before = (old_path or path, old) if old.strip("0") else None
                if new.strip("0"):
                    self._changes[names.get(path, path)].append(Change(commit, author, subject, before, (path, new)))
                if old_path:
                    renamed[old_path] = names.get(path, path)
            names |= renamed
        # A commit's bits are its own and those of its ancestors. Dates would mislead after a merge or a rebase.
        self._bits: dict[str, int] = {}
        for number, (commit, parents, *_) in enumerate(reversed(commits)):
            self._bits[commit] = 1 << number
            for parent in parents.split():
                self._bits[commit] |= self._bits.get(parent, 0)

    def lag(self, original: str, translation: str, checked: str | None) -> Lag:
        last = next(filter(self._says_more, self._changes[translation]), None)
        # A shallow clone gives all older changes to its first commit.
        if not last or not self._changes[original] or (self._is_shallow and self._bits[last.commit].bit_count() == 1):
            return Lag()
        since = checked if checked and last.commit not in self._after(checked) else last.commit
        later = [one for one in self._changes[original] if self._bits[one.commit] & ~self._bits[last.commit]]
        # An original that is younger than its translation was not made by changing what that says.
        later = [one for one in later if one.before and (not checked or one.commit in self._after(checked))]
        changes = list(filter(self._says_more, later))
        if changes and (self._said(changes[0].after) == self._said(changes[-1].before) or self._is_edited(translation)):
            changes = []  # They were undone, or the translator is at work on them.
        path = (self._folder / original).relative_to(repository_of(self._folder) or self._folder).as_posix()
        return Lag(changes, f"git log -p --follow {since[:9]}.. -- {shlex.quote(f':/{path}')}", last.author)

    def _says_more(self, change: Change) -> bool:
        before, after = change.before, change.after
        return not before or (before[1] != after[1] and self._said(before) != self._said(after))

    def _is_edited(self, path: str) -> bool:
        """Whether it says something that is not committed yet."""
        return bool(self._content(path, read_bytes(self._folder / path)) != self._said(self._changes[path][0].after))
