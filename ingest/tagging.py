"""Tags the pages of a linked corpus, and adds the tags to its tree."""

from collections.abc import Mapping
from dataclasses import replace

from ingest.runner import Runner
from kb.classify.cues import Cues
from kb.classify.features import Content, features_of, phrases_of
from kb.classify.taxonomy import Taxonomy
from kb.records import Corpus, Kind, Tagging


def tag_corpus(corpus: Corpus, labels: Mapping[str, tuple[str, ...]], taxonomy: Taxonomy, runner: Runner) -> Corpus:
    pages = [entry for entry in corpus.entries if entry.kind is Kind.PAGE and entry.texts]
    phrases = phrases_of(taxonomy)
    contents = [
        Content(p.title, tuple(s.title for s in p.texts[0].sections), p.texts[0].markdown, phrases) for p in pages
    ]
    cues = Cues(taxonomy.tags)
    tagged = {}
    for page, features in zip(pages, runner.map("Classifying", features_of, contents), strict=True):
        scores = cues.scores(features)
        best = max(scores, key=scores.__getitem__)
        tagging = Tagging(best, "content", 0.5, tuple(cues.reasons(features, best)), sure=False)
        tagged[page.id] = replace(page, taggings=(tagging,))
    return replace(corpus, entries=tuple(tagged.get(entry.id, entry) for entry in corpus.entries))
