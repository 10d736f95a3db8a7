"""A file as a reader receives it."""

from dataclasses import dataclass

from kb.config.model import Site
from kb.errors import Unreadable


@dataclass(frozen=True, slots=True)
class ReadSettings:
    """All that a source's settings change in how a file is read. A file is read again when they change."""

    encoding: str | None = None
    prefix: str | None = None
    dialect: str | None = None  # The YAML of the dialect that the source names.
    site: Site | None = None


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str  # Inside the source, with "/".
    data: bytes
    settings: ReadSettings = ReadSettings()

    @property
    def suffix(self) -> str:
        return f".{self.path.rpartition('.')[2].lower()}"

    def text(self) -> str:
        """Decode the file, with "\\n" for every line end."""
        encoding = self.settings.encoding or "utf-8"
        advice = 'Save it as UTF-8, or set "encoding" on its source in kb.yaml (such as gb18030 or utf-16).'
        try:
            text = self.data.decode(encoding)
        except UnicodeError as error:
            raise Unreadable(f"not valid {encoding}. {advice}") from error
        if "\0" in text:
            raise Unreadable(f"has NUL bytes, so it is not {encoding} text. {advice}")
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
