"""Which built page was made of which source file. Where the evidence does not decide, there is no match."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import groupby, pairwise
from urllib.parse import unquote

from kb.globs import composed
from kb.ingest.sites.built import Built
from kb.ingest.sites.finder import Sites
from kb.model.records import Kind, Reading
from kb.text.language_marks import LANGUAGE

_Parts = tuple[str, ...]
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")  # Each Chinese or Japanese character is one.
_FEW_WORDS = 20


class Matches:
    def __init__(self, sources: Mapping[str, Reading], built: Mapping[str, Reading], sites: Sites) -> None:
        self._sources, self._built, self._sites = sources, built, sites
        self.files: dict[str, str] = {}  # By source path.
        self.ambiguous: set[str] = set()
        self._taken: set[str] = set()

    def by_address(self) -> None:
        """Take the address that kb.yaml gives, or that kb's model of the generator does, if a page is there."""
        files, given = {composed(file): file for file in self._built}, self._sites.addresses
        if given is None:
            sites = ((path, self._sites.built(path)) for path in self._sources)
            given = {path: site.address(path) for path, site in sites if site and not site.shows_files}
        for path, address in given.items():
            name = composed(unquote(address) if self._sites.addresses else address).strip("/") or "."
            if file := next(filter(None, map(files.get, Built().files(name))), None):
                self._take(path, file)

    def by_text(self, included: Collection[str]) -> None:
        """Take pages that share their name, title or summary, and half of their words, the likeliest first."""
        ranked = sorted(self._likely_pairs(included), reverse=True)
        for _, group in groupby(ranked, key=lambda row: row[0]):
            self._take_sure([(path, file) for _, path, file in group if path not in self.ambiguous])

    def by_folder(self) -> None:
        """Take the page that lies where the other matches lead one to expect it, as a translated one does."""
        files = defaultdict(list)
        for file in self._built:
            files[_parts(file)].append(file)
        for moved in self._moved(self._sources.keys() - self.files.keys()):
            pairs = ((path, file) for path, parts in moved.items() for file in files.get(parts, ()))
            self._take_sure([(path, file) for path, file in pairs if _may_be(self._sources[path], self._built[file])])

    def built_from(self, paths: Collection[str]) -> set[str]:
        """The files that lie where those pages, or the pages in those folders, would be built."""
        places = [(path, parts) for moved in self._moved(paths) for path, parts in moved.items()]
        pages, folders = {parts for _, parts in places}, {parts for path, parts in places if path.endswith("/")}
        ways = ((file, _parts(file)) for file in self._built)
        return {file for file, way in ways if way in pages or any(way[:n] in folders for n in range(1, len(way)))}

    def _moved(self, paths: Collection[str]) -> Iterator[dict[str, _Parts]]:
        """Where the paths would be built, by each way in which the matches have moved, the commonest first."""
        moves = Counter(_move(_parts(path), _parts(file)) for path, file in sorted(self.files.items()))
        given = {path: _parts(f"{path}index" if path.endswith("/") else path) for path in sorted(paths)}
        for (own, there), _ in moves.most_common() or [(((), ()), 0)]:
            yield {path: there + parts[len(own) :] for path, parts in given.items() if parts[: len(own)] == own}

    def _likely_pairs(self, included: Collection[str]) -> Iterator[tuple[tuple[float, ...], str, str]]:
        named = defaultdict(set)
        for file in self._built.keys() - self._taken:
            for name in _names(file, self._built[file]):
                named[name].add(file)
        phrases_of = cache(lambda file: phrases(self._built[file]))
        said = {path: phrases(self._sources[path]) for path in self._sources.keys() - self.files.keys()}
        hidden = {path for path in said if any(draft.unpublished for draft in self._sources[path].drafts)}
        public = {one for path, page in self._sources.items() if hidden and path not in hidden for one in phrases(page)}
        titles = Counter(reading.drafts[0].title for reading in self._built.values() if reading.drafts)
        usual = {title for title, count in titles.items() if count * 2 > titles.total()}  # Such as the site's name.
        for path, own in said.items():
            parts, secret = _parts(path), own - public if path in hidden else set()
            for file in {file for name in _names(path, self._sources[path]) for file in named.get(name, ())}:
                theirs, other = phrases_of(file), _parts(file)
                if (shared := len(own & theirs)) and shared * 2 >= min(len(own), len(theirs)):
                    is_linked = any(unquote(link).endswith(f"/{path}") for link in self._built[file].source_links)
                    is_named, is_titled = (
                        parts[-1:] == other[-1:],
                        _has_title(self._sources[path], self._built[file], usual),
                    )
                    likeness, distance = shared / len(own | theirs), len({*parts} ^ {*other})
                    # A list of posts quotes a page under another title, among other words. It may be like a draft
                    # only through the page that the draft rewrites, and then has none of the draft's own words.
                    is_own = is_named or is_titled or (likeness >= 0.5 and (bool(secret) or path not in hidden))
                    if is_linked or (is_own and (not secret or secret & theirs)):
                        yield (is_linked, is_named, path not in included, is_titled, likeness, -distance), path, file

    def _take_sure(self, pairs: list[tuple[str, str]]) -> None:
        """Of pairs that are equally likely, take those that have no rival."""
        free = [(path, file) for path, file in pairs if path not in self.files and file not in self._taken]
        counts = Counter(name for pair in free for name in pair)
        for path, file in free:
            if counts[path] == counts[file] == 1:
                self._take(path, file)
            else:
                self.ambiguous.add(path)

    def _take(self, path: str, file: str) -> None:
        if file not in self._taken:
            self.files[path] = file
            self._taken.add(file)
            self.ambiguous.discard(path)


@cache
def _parts(path: str) -> _Parts:
    """A path without what generators drop or respell: its suffix, "index", case, punctuation and leading numbers."""
    stem = composed(posixpath.splitext(path)[0]).lower()
    names = re.sub(rf"^(.+)\.({LANGUAGE})(?:/index)?$", r"\2/\1", stem).split("/")  # a.fr.md may be at fr/a.
    parts = tuple(re.sub(r"^(?:\d+[-_ ])+|[\W_]", "", name) for name in names)
    return parts[:-1] if parts[-1] in ("index", "readme") else parts


def _move(own: _Parts, built: _Parts) -> tuple[_Parts, _Parts]:
    """The beginnings in which two paths differ."""
    while own and own[-1:] == built[-1:]:
        own, built = own[:-1], built[:-1]
    return own, built


def _names(path: str, reading: Reading) -> set[_Parts]:
    texts = (text for d in reading.drafts if d.kind is Kind.PAGE and d.text for text in (d.title, d.text.summary))
    return {_parts(path)[-1:], *(tuple(_WORD.findall(text.lower())) for text in texts if text)}


def _has_title(source: Reading, built: Reading, usual: Collection[str]) -> bool:
    """Whether their titles share half of their words, or one has none that tells."""
    page, other = source.drafts[0], built.drafts[0]
    written = (dict(page.properties).get("title"), page.text and page.text.sections and page.text.sections[0].title)
    own, theirs = [{*_WORD.findall(one.lower())} for one in written if one], {*_WORD.findall(other.title.lower())}
    return not own or other.title in usual or any(len(one & theirs) * 2 >= min(len(one), len(theirs)) for one in own)


def _may_be(source: Reading, built: Reading) -> bool:
    """Two pages with much text and next to none in common are not one, unless they are in two languages."""
    own, theirs = phrases(source), phrases(built)
    languages = {draft.text.lang for draft in (*source.drafts[:1], *built.drafts[:1]) if draft.text}
    fewer = min(len(own), len(theirs))
    return fewer < _FEW_WORDS or len(own & theirs) * 5 >= fewer or len(languages) > 1


def phrases(reading: Reading) -> set[tuple[str, str]]:
    sections = (section for draft in reading.drafts if draft.text for section in draft.text.sections)
    return {pair for one in sections for pair in pairwise(["", *_WORD.findall(f"{one.title} {one.plain}".lower())])}
