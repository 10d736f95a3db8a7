"""Authors put like pages together, so a guess that agrees with the rest of its folder is a safer one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ingest.classify.guessing import MOST_CONFIDENCE, SURE
from ingest.classify.pages import Page
from kb.model.records import Tagging

_MAJORITY = 0.5


def backed_by_folders(
    tags: Mapping[int, list[Tagging]], pages: Sequence[Page], groups: Sequence[Sequence[int]]
) -> dict[int, list[Tagging]]:
    """Raise the confidence of each unsure guess that most of its folder is sure of. It never changes the guess."""
    tagged = [(pages[group[0]].folder, tags[group[0]][0], group) for group in groups if tags[group[0]]]
    sizes = Counter(folder for folder, _, _ in tagged)
    sure = Counter((folder, first.tag) for folder, first, _ in tagged if first.sure)
    raised = dict(tags)
    for folder, first, group in tagged:
        share = sure[folder, first.tag] / sizes[folder]
        # The top of a source holds whatever had no folder to go to.
        if not first.sure and share >= _MAJORITY and sure[folder, first.tag] > 1 and "/" in pages[group[0]].path:
            confidence = round(min(1 - (1 - first.confidence) * (1 - share), MOST_CONFIDENCE), 2)
            for index in group:
                reasons = (*tags[index][0].reasons, "most pages in its folder have this tag")
                raised[index] = [
                    replace(tags[index][0], confidence=confidence, reasons=reasons, sure=confidence >= SURE)
                ]
    return raised
