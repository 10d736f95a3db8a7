"""What kb.yaml may hold. docs/configuration.md describes each setting."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from kb.errors import without_credentials

Site = Literal["github", "mkdocs", "sphinx", "dirhtml", "built"]
_ARCHIVE = re.compile(r"(?i)\.(?:zip|tar|tgz|tbz2?|txz|tar\.(?:gz|bz2|xz))$")


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def archive_stem(name: str) -> str | None:
    """The name without its suffix, if that is an archive's."""
    return _ARCHIVE.sub("", name) if _ARCHIVE.search(name) else None


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    # Exactly one of these four says where it is.
    path: str | None = None
    git: str | None = None
    pypi: str | None = None
    package: str | None = None
    ref: str | None = None
    subdir: str | None = None
    version: str | None = None
    exclude: tuple[str, ...] = ()
    url: str | None = None
    site: Site | None = None
    built: str | None = None  # The folder or archive that its site is built into.
    selectors: str | None = None  # A YAML file that says which parts of a built page are what.
    inventory: str | None = None  # The file or address of an objects.inv.
    addresses: dict[str, str] | None = field(default=None, hash=False)  # Of each published page, from `url`.
    encoding: str | dict[str, str] | None = field(default=None, hash=False)  # Of all files, or by pattern.
    guides: bool = False  # A package's are added, from its sdist. Of a repository, only they are read.
    inspect: bool = False
    private: bool = False
    docstring_functions: tuple[str, ...] = ()
    prefix: str | None = None
    dialect: str | None = None
    example_markers: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        for name in ("path", "built", "url", "inventory"):  # kb logs in at none of these.
            if address := getattr(self, name):
                object.__setattr__(self, name, without_credentials(address))

    @property
    def build(self) -> "Source | None":
        """Its built site, as a source."""
        return (
            Source(self.name, self.built, url=self.url, site="built", selectors=self.selectors) if self.built else None
        )

    @property
    def guides_name(self) -> str:
        """That of the source which a build makes of its guides."""
        return f"{self.name}-guides"

    @property
    def is_packed(self) -> bool:
        """Whether its `path` is that of a wheel or an archive."""
        return bool(self.path and (self.path.endswith(".whl") or is_url(self.path) or archive_stem(self.path)))

    @property
    def location(self) -> str:
        """As it is shown and stored."""
        return self.path or without_credentials(self.git or (f"pypi:{self.pypi}" if self.pypi else self.package) or "")


@dataclass(frozen=True, slots=True)
class AuditSettings:
    internal: tuple[str, ...] = ()
    math: Literal["katex", "mathjax"] = "katex"
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    suppress: dict[str, tuple[str, ...]] = field(default_factory=dict)
    severity: dict[str, str] = field(default_factory=dict)  # By rule or pattern.
    original: str | None = None  # The language in which pages are written first.
    untranslated: tuple[str, ...] = ()
    checked: dict[str, str] = field(default_factory=dict)  # By a translation's path, the commit that it is right for.


@dataclass(frozen=True, slots=True)
class Config:
    sources: tuple[Source, ...] = ()
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    taxonomy: str | None = None
    topics: tuple[str, ...] | None = None  # None where kb.yaml has no such line.
    audit: AuditSettings = AuditSettings()
    synonyms: tuple[tuple[str, ...], ...] = ()
    meaning: bool | str = False  # True for the default model, or a model's name or folder.


@dataclass(frozen=True, slots=True, kw_only=True)
class Covering(Config):
    """The personal project's settings, with the packages of a repository that has no kb.yaml."""

    repository: Path
    installed: frozenset[str]  # The sources that are in its environment.
    watched: tuple[Path, ...]  # The paths that decide which those are.
