"""The rules for translations, and each language's coverage."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from kb.audit.parameters import bare, names_in
from kb.audit.rule import Fault
from kb.audit.translation.comparing import missing_code, missing_sections
from kb.audit.translation.history import Lag, Paths
from kb.audit.translation.pairs import Pair
from kb.audit.wording import quoted
from kb.config.model import AuditSettings
from kb.globs import shell_matches
from kb.model.records import Entry, Origin, Text
from kb.model.results.audit import TranslationCoverage
from kb.render.terminal import counted

if TYPE_CHECKING:
    from kb.audit.context import Context

Lags = Callable[[str, Sequence[Paths]], list[Lag]]  # For the pairs in the source of that name.
_MOST_COMMITS = 3
_TYPED = re.compile(r"\b(\w+)[* ]*[(（]")


class Translations:
    def __init__(self, pairs: Sequence[Pair], settings: AuditSettings, lags: Lags) -> None:
        self._checked = settings.checked
        self.pairs: dict[str, list[Pair]] = defaultdict(list)  # By the id of the original.
        self._lags: dict[Pair, Lag] = defaultdict(Lag)
        in_git: dict[str, dict[Pair, Paths]] = defaultdict(dict)
        for pair in pairs:
            own, theirs = pair.original, pair.translation
            names = (own.path, f"{own.source}:{own.path}", pair.entry.name or "")
            is_exempt = any(name == one or shell_matches(name, one) for name in names for one in settings.untranslated)
            if not is_exempt and (pair.is_done or pair.needs_translating):
                self.pairs[pair.entry.id].append(pair)
                # The commits to a file of code say little about one docstring in it.
                if theirs and theirs.source == own.source and Origin.DOCSTRING not in (own.origin, theirs.origin):
                    in_git[own.source][pair] = own.path, theirs.path, self._checked_at(theirs)
        for source, paths in in_git.items():
            self._lags.update(zip(paths, lags(source, list(paths.values())), strict=True))

    def _checked_at(self, text: Text) -> str | None:
        return self._checked.get(f"{text.source}:{text.path}") or self._checked.get(text.path)

    def to_compare(self, entry: Entry) -> Iterator[tuple[Text, Text, Lag]]:
        """An original with each translation, but for one that was checked and is not behind."""
        for pair in self.pairs.get(entry.id, ()):
            lag = self._lags[pair]
            if pair.translation and pair.is_done and (lag.changes or not self._checked_at(pair.translation)):
                yield pair.original, pair.translation, lag

    def coverage(self) -> Iterator[TranslationCoverage]:
        groups: dict[tuple[str, str], list[Pair]] = defaultdict(list)
        for pair in (pair for pairs in self.pairs.values() for pair in pairs):
            groups[pair.language, pair.entry.kind.value].append(pair)
        for key, pairs in sorted(groups.items()):
            done = [self._lags[pair].changes for pair in pairs if pair.is_done]
            yield TranslationCoverage(*key, len(pairs), len(done), sum(map(bool, done)), done.count(None))


def missing_page(entry: Entry, context: Context) -> Iterator[Fault]:
    for pair in context.translations.pairs.get(entry.id, ()):
        if not pair.is_done:
            copy = f": {pair.translation.path} is not in that language" if pair.translation else ""
            lacks = f"{entry.name or 'This page'} has no translation into {pair.language}{copy}"
            message = f"{lacks}. Translate it, or list the original under audit.untranslated."
            yield Fault(pair.original.line, message, pair.language, pair.original)


def behind(entry: Entry, context: Context) -> Iterator[Fault]:
    for original, translation, lag in context.translations.to_compare(entry):
        if changes := lag.changes:
            named = ", ".join(f"{change.commit[:9]} {quoted(change.subject)}" for change in changes[:_MOST_COMMITS])
            message = f"This is {counted(len(changes), 'commit')} behind {original.path}. The newest: {named}."
            yield Fault(1, f"{message} Run `{lag.command}`.", changes[0].commit, translation, author=lag.author)


def missing_section(entry: Entry, context: Context) -> Iterator[Fault]:
    for original, translation, lag in context.translations.to_compare(entry):
        if (missing := missing_sections(original, translation)) is None:
            message = f"This has fewer sections than {original.path}, and another outline. Compare the two."
            yield Fault(translation.line, message, "", translation, author=lag.author)
        for section in missing or ():
            message = f"This lacks the section {quoted(section.title)} of {original.path}:{section.line}. Translate it."
            yield Fault(translation.line, message, section.title, translation, author=lag.author)


def code_differs(entry: Entry, context: Context) -> Iterator[Fault]:
    for original, translation, lag in context.translations.to_compare(entry):
        if differing := list(missing_code(original, translation)):
            block, line = differing[0]
            place = f"{original.path}:{block.line or original.line}"
            others = f" {counted(len(differing), 'example')} differ in all." if differing[1:] else ""
            message = f"The example at {place} has {quoted(line)}, and no example here does. Copy it.{others}"
            yield Fault(translation.line, message, line.strip(), translation, author=lag.author)


def missing_param(entry: Entry, context: Context) -> Iterator[Fault]:
    real = names_in(entry.signatures)  # The original may be the one that is wrong.
    for original, translation, lag in context.translations.to_compare(entry):
        # A list that is written in an unusual way still has "name (type)".
        theirs = {bare(param.name) for param in translation.params}
        theirs.update(_TYPED.findall(translation.markdown), ["kwargs"])
        if entry.type == "function" and context.class_of(translation.name or ""):  # There it is a method.
            theirs.update(real[:1])
        for name in (param.name for param in original.params if translation.params):
            if name in real and name not in theirs:
                message = f'{original.path}:{original.line} describes the parameter "{name}". Describe it here too.'
                yield Fault(translation.line, message, name, translation, author=lag.author)
