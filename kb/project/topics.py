"""The migration of a kb.yaml from before format 3, in which no `topics` line meant the topics of deep learning."""

from contextlib import suppress
from dataclasses import replace

from kb.config import splicing
from kb.config.edit import ConfigText, edit_config
from kb.config.model import Config
from kb.config.project import CONFIG_NAME
from kb.errors import KbError
from kb.ingest.classify.taxonomy import folded, load_taxonomy
from kb.project.context import Context
from kb.store import overviews
from kb.store.connections import reading

_FORMER = ("deep-learning",)


def with_kept_topics(context: Context, config: Config, *, save: bool = True) -> Config:
    """A project whose labels or upgraded store have those topics keeps them. With `save`, it gets the line."""
    if config.topics is not None or context.settings:
        return config
    used = {folded(name) for names in config.labels.values() for name in names} | _upgraded_tags(context)
    taxonomy = context.folder / config.taxonomy if config.taxonomy else None
    if not used or used.isdisjoint(load_taxonomy(taxonomy, _FORMER).names().keys() - load_taxonomy(taxonomy).names()):
        return config

    def add_line(edited: ConfigText) -> None:
        edited.change(splicing.with_top_setting(edited.text, "topics", _FORMER), topics=_FORMER)

    if save and not context.confined:
        with suppress(KbError, OSError):
            edit_config(context.paths, add_line)
            context.log(f"note: added `topics: [{_FORMER[0]}]` to {CONFIG_NAME}, so that the project keeps its topics.")
    return replace(config, topics=_FORMER)


def _upgraded_tags(context: Context) -> set[str]:
    """The tags in a store that was upgraded from an older format, and has not been built since."""
    with suppress(KbError), reading(context.store) as db:
        if not overviews.builder(db):
            return {topic for page in overviews.triage(db, everything=True) for topic in page.topics}
    return set()
