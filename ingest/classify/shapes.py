"""What a page looks like, whatever its words and language."""

import re
from collections.abc import Sequence

# The name that a taxonomy uses, and how a reason says it.
SHAPES = {
    "among-code": "lies among the code, outside the docs folder",
    "no-code": "has no code",
    "much-code": "is largely code",
    "commands": "gives shell commands",
    "native-code": "shows C++, Go, Rust or protocol definitions",
    "project-commands": "gives commands that build, test or commit the project",
    "short-title": "is named after one thing",
    "steps": "has numbered steps",
    "short": "is short",
    "long": "is long",
}

_COMMAND = re.compile(
    r"^(?:\$ )?(?:sudo|export|cd|curl|wget|pip3?|python3? |docker|make|cmake|npm|[a-z]+ \w+ --?[a-z])", re.M
)
_NATIVE = re.compile(
    r"^(?:(?:class|struct|enum|message|interface|type|impl|trait) \w[^\n]*\{|template ?<|#include)", re.M
)
_PROJECT_COMMAND = re.compile(
    r"^(?:[$➜] *)?(?:git (?:checkout|commit|push|fetch|rebase|remote|tag)|make|ctest|pytest|tox|pre-commit|\w+ test)\b",
    re.M,
)
_STEP = re.compile(r"\bstep \d|第[一二三\d]步|步骤 ?[一二三\d]", re.I)


def shapes_of(title: str, headings: Sequence[str], prose: str, code: str) -> list[str]:
    size = len(prose.encode())  # In bytes, a Chinese text is about as long as its English translation.
    found = {
        "no-code": len(code) < 40,
        "much-code": len(code) > size * 0.6,
        "commands": len(_COMMAND.findall(code)) >= 2,
        "native-code": bool(_NATIVE.search(code)),
        "project-commands": len(_PROJECT_COMMAND.findall(code)) >= 2,
        "short-title": 0 < len(title.split()) <= 2 and len(title.encode()) <= 20,
        "steps": sum(bool(_STEP.search(heading)) for heading in headings) >= 2,
        "short": size < 2500,
        "long": size > 9000,
    }
    return [name for name, present in found.items() if present]
