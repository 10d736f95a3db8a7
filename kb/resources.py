"""Where the files that ship with kb are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries data/ inside the package. In a checkout it lies beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
