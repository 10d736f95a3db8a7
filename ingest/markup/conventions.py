"""What data/markup.yaml says of the ways in which people write."""

from functools import cache
from typing import Any

from kb.yamlfile import shipped


@cache
def conventions() -> dict[str, Any]:
    return dict(shipped("markup"))
