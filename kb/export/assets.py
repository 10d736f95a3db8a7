"""The web page and its scripts, for the static export and for the server."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from string import Template
from typing import Literal

from kb.errors import KbError
from kb.export.folder import File
from kb.resources import DATA

WEB = DATA / "web"
_STYLES = ("ui/finder.css", "page/layout.css", "page/article.css")


@dataclass(frozen=True, slots=True)
class PageSettings:
    """What the site's owner chooses."""

    title: str = "Documentation"
    image_hosts: tuple[str, ...] = ()  # Other hosts from which the page may load pictures. "*" is any.
    url: str | None = None  # Where the export's folder is published.

    def __post_init__(self) -> None:
        if self.url and not re.fullmatch(r"https?://[^/\s()]+[^\s()?#]*", self.url):
            raise KbError(f'--url "{self.url}" is not the address of a folder. Give one such as https://example.org/.')
        for host in self.image_hosts:
            if not re.fullmatch(r"\*|(\*\.)?[\w-]+(\.[\w-]+)*(:\d+)?", host, re.ASCII):
                raise KbError(f'--image-host "{host}" is not a host name. Give one such as img.example.org, or "*".')


def scripts(data: Literal["static", "server"]) -> Iterator[File]:
    """The page's scripts, as `npm run bundle` made them, and its styles. `data` is what kb-search.js searches."""
    for name, bundle in (("kb-search.js", data), ("kb-widget.js", "widget"), ("kb-page.js", "page")):
        yield File(name, (WEB / "bundles" / f"{bundle}.js").read_bytes())
    yield File("kb-page.css", b"\n".join((WEB / name).read_bytes() for name in _STYLES))


def home_page(settings: PageSettings, languages: Iterable[str]) -> File:
    """The web reader's HTML. The first of `languages` is for a visitor whose browser asks for none of them."""
    html = Template((WEB / "index.html").read_text("utf-8")).substitute(
        title=escape(settings.title),
        languages=escape(" ".join(languages)),
        image_hosts="".join(f" {host}" for host in settings.image_hosts),
    )
    return File("index.html", html.encode())
