"""As much of the preprocessor as operators need: a file's own macros, and the calls of those that register one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kb.errors import Unreadable

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|R"([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.){1,8}'"""
    r"|^[ \t]*#[ \t]*(?:define|undef|include|pragma|if|el|endif)(?:[^\n\\]|\\.)*|\w+|\#\#|\s|.",
    re.DOTALL | re.MULTILINE,
)
_DEFINITION = re.compile(r"\s*#\s*define\s+(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)
_REGISTERS = frozenset({"REGISTER_OPERATOR", "REGISTER_OP", "REGISTER_OP_WITHOUT_GRADIENT", "REGISTER_OP_EX"})
_OF_USE = re.compile(r"Maker|AddInput|AddOutput|AddAttr|AddComment|REGISTER_OP(ERATOR|_WITHOUT_GRADIENT)?\b")
_MOST_TOKENS = 2_000_000


@dataclass(frozen=True, slots=True)
class Registration:
    name: str
    classes: tuple[str, ...]  # Without namespaces. One of them may be the maker.
    line: int


def preprocessed(code: str) -> tuple[str, list[Registration]]:
    """The code with its macros expanded and every line in its place, and the operators that it registers."""
    macros: dict[str, tuple[list[str] | None, list[str]]] = {}
    # Each token goes with the macros that it came from, since none is expanded inside itself.
    pending = [(token, frozenset[str]()) for token in reversed(_tokens(code))]
    written: list[str] = []
    registrations, line, budget = [], 1, _MOST_TOKENS
    while pending:
        token, inside = pending.pop()
        names, body = macros[token] if token in macros and token not in inside else (None, None)
        if (names is not None or token in _REGISTERS) and (call := _call(pending)):
            arguments, lines = call
            if body is None:
                words = [re.findall(r"\w+", "".join(argument).partition("<")[0]) or [""] for argument in arguments]
                registrations.append(Registration(words[0][-1], tuple(word[-1] for word in words[1:]), line))
            expanded = list(_substituted(body or [], names or [], arguments)) + ["\n"] * lines
        elif body is not None and names is None:
            expanded = body
        else:
            line += token.count("\n")
            if (defined := _DEFINITION.match(token.replace("\\\n", " "))) and _is_of_use(defined[3], macros):
                parameters = None if defined[2] is None else re.findall(r"\w+|\.\.\.", defined[2])
                macros[defined[1]] = parameters, _tokens(defined[3].strip())
            # Both branches of an #if stay, and no comment does, since a macro's body is put on one line.
            is_silent = token.lstrip(" \t").startswith(("#", "//", "/*"))
            written.append(" " + "\n" * token.count("\n") if is_silent else token)
            continue
        if (budget := budget - len(expanded)) < 0:
            raise Unreadable(f"its macros expand to more than {_MOST_TOKENS:,} tokens. Exclude it.", line)
        pending += [(part, inside | {token}) for part in reversed(expanded)]
    return "".join(written), registrations


def _tokens(code: str) -> list[str]:
    return [match[0] for match in _TOKEN.finditer(code)]


def _is_of_use(body: str, macros: dict[str, tuple[list[str] | None, list[str]]]) -> bool:
    """A macro that stands for a text, or for a part of an operator's definition."""
    is_text = body.lstrip().startswith(('"', 'R"'))
    return is_text or bool(_OF_USE.search(body)) or any(word in macros for word in re.findall(r"\w+", body))


def _call(pending: list[tuple[str, frozenset[str]]]) -> tuple[list[list[str]], int] | None:
    """Takes a macro's arguments off the tokens, and counts the lines that they leave behind."""
    arguments: list[list[str]] = [[]]
    depth = lines = 0
    for index in reversed(range(len(pending))):
        token = pending[index][0]
        depth += (token == "(") - (token == ")")
        if token.isspace() or token.startswith(("//", "/*")):
            lines += token.count("\n")
            if arguments[-1]:
                arguments[-1].append(" ")
        elif token == ")" and not depth:
            del pending[index:]
            return arguments, lines
        elif depth <= 0:
            break
        elif depth == 1 and token == ",":
            arguments.append([])
        elif (depth, token) != (1, "("):
            arguments[-1].append(token)
    return None


def _substituted(body: list[str], names: list[str], arguments: list[list[str]]) -> Iterator[str]:
    values = {name: "".join(argument).strip() for name, argument in zip(names, arguments, strict=False)}
    values["__VA_ARGS__"] = ",".join("".join(argument) for argument in arguments[len(names) - 1 :])
    text, mark = "", ""
    for token in body:
        if token in ("#", "##"):
            text, mark = text.rstrip() if token == "##" else text, token
        elif not (mark and token.isspace()):
            value = values.get(token, token)
            text, mark = text + (f'R"kb({value})kb"' if mark == "#" else value), ""
    return iter(_tokens(text))
