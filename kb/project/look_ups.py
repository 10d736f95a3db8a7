"""Answering from a store that is brought up to date first. A build's modules are imported only if it is behind."""

from collections.abc import Callable
from typing import Any, TypeVar

from kb.base import KnowledgeBase
from kb.errors import NotFound
from kb.project import freshness
from kb.project.context import Context
from kb.project.unconfigured import covering, second_choice

Answer = TypeVar("Answer")


def opened(context: Context, lang: str | None = None, *, thorough: bool = False) -> KnowledgeBase:
    return _opened(covering(context), lang, thorough)[0]


def answer(context: Context, question: Callable[[KnowledgeBase], Answer], lang: str | None, name: str | None) -> Answer:
    context = covering(context, name)
    try:
        return _answer(context, question, lang)
    except NotFound:
        if not (other := name and second_choice(context, name)):
            raise
        return _answer(other, question, lang)


def _answer(context: Context, question: Callable[[KnowledgeBase], Answer], lang: str | None) -> Answer:
    """A large project has too many files to check each time. So check those of the answer or, for no answer, all."""
    base, is_settled = _opened(context, lang, thorough=False)
    with base:
        if is_settled:
            return question(base)
        try:
            files = _files_behind(found := question(base))
        except NotFound:
            if freshness.is_current(context, base, thorough=True, again=True):
                raise
        else:
            if freshness.is_current(context, base, only=files or None, thorough=not files, again=True):
                return found
        _update(context)
        return question(base)


def _opened(context: Context, lang: str | None, thorough: bool) -> tuple[KnowledgeBase, bool]:
    """The store, and whether no further check could tell more about it."""
    base = KnowledgeBase(context.store, lang=lang, code=context.code)
    if not context.store_file:
        context.paths.check_state()
        if context.paths.state.is_symlink():  # Even a look-up writes beside the store.
            from kb.project.consent import check_links

            check_links(context)
    is_behind = context.has_config and not freshness.is_current(context, base, thorough=thorough)
    if is_behind:
        _update(context)
    base.build_id()  # A store that cannot be used is reported now.
    return base, is_behind or not context.has_config


def _update(context: Context) -> None:
    from kb.project.building import update

    if reason := update(context):
        context.log(f"kb: the answer may be stale, since kb cannot rebuild: {reason}")


def _files_behind(found: Any) -> list[tuple[str, str]]:
    """The source and path of an entry and of each of its texts, or of each mapping. Any file may add a search hit."""
    parts = [found, *(part for name in ("texts", "mappings") for part in getattr(found, name, ()))]
    return [(part.source, part.path) for part in parts if hasattr(part, "source") and hasattr(part, "path")]
