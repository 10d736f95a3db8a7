"""param-mismatch: what each text says of the parameters, against the code."""

import re
from collections.abc import Iterator

from kb.audit.context import Context
from kb.audit.inputs import names_of
from kb.audit.parameters import bare, differing_defaults, names_in, takes, values_differ
from kb.audit.rule import Fault, Severity
from kb.audit.wording import Spellings
from kb.code.signatures import signature_name
from kb.cues import saying
from kb.model.records import Entry, Origin, Signature, Text
from kb.model.results.details import ParamKind
from kb.render.wording import is_built_page

_STATED_DEFAULT = re.compile(
    rf"""(?:\b[Dd]efaults?(?: value)?(?: is| to|:| =)|{saying("default_is")})\s*+[:：]?\s*"""
    r"""(True|False|-?\d+(?:\.\d+)?(?:e-?\d+)?|'[^' \\]*'|"[^" \\]*")\s*(?:[.,)](?:\s|$)|[。，）；]|$)"""
)
_MENTIONS_DEFAULT = re.compile(saying("default"), re.IGNORECASE)


def check(entry: Entry, context: Context) -> Iterator[Fault]:
    if entry.type not in ("function", "method", "class"):
        return
    # A stub is one more description, and no surer than a docstring.
    code = [signature for signature in entry.signatures if signature.origin is Origin.CODE and not entry.native]
    for text in entry.texts:
        # A built page only repeats a mistake that is in its source.
        if text.origin in (Origin.DOCSTRING, Origin.REFERENCE) and not is_built_page(text.path):
            yield from _Comparison(entry, text, code, context).faults()


class _Comparison:
    def __init__(self, entry: Entry, text: Text, code: list[Signature], context: Context) -> None:
        self._text, self._name = text, text.name or entry.title
        own = [signature for signature in entry.signatures if signature.origin is text.origin]
        if text.origin is Origin.REFERENCE:
            own = [signature for signature in own if signature_name(signature.text) == self._name]
        self._is_public = context.is_public(entry)
        self._real, self._written = (code, own) if code else (own, [])
        self._severity = None if code else Severity.WARNING  # Either half of the page may be the wrong one.
        self._known = names_in(self._real)
        self._listed = list(dict.fromkeys(bare(param.name) for param in text.params))
        # A function may also be a method, and a method's text may have been written for a function.
        self._may_drop_first = entry.type != "method" and any(map(context.class_of, names_of(entry)))
        self._may_add_first = entry.type != "class"

    def faults(self) -> Iterator[Fault]:
        if not self._real:
            return
        unknown, unlisted = self._unknown(), self._unlisted()
        written = set(names_in(self._written))
        unused = Spellings([*(name for name in self._known if written and name not in written), *unlisted])
        # A page's signature often names a required argument by what it is, since callers pass it by position.
        placeholders = {param.name for line in self._written for param in line.params if param.default is None}
        for name in unknown:
            way_out = unused.advice(name, "Remove it, or give its real name.")
            severity = Severity.WARNING if name in placeholders and name not in self._listed else None
            yield self._fault(f'documents "{name}", which is not one of its parameters. {way_out}', name, severity)
        yield from self._defaults()
        mistyped = set(map(Spellings(unlisted).nearest, unknown))
        if self._is_public and self._listed and (left := [name for name in unlisted if name not in mistyped]):
            message = f"does not describe {', '.join(left)}. Add {'them' if left[1:] else 'it'} to the parameters."
            yield self._fault(message, " ".join(left), Severity.WARNING)

    def _unknown(self) -> list[str]:
        if takes("*", self._real):
            return []
        said = list(dict.fromkeys([*names_in(self._written), *self._listed]))
        known, spellings = {*self._known, "self", "cls", "optional"}, Spellings(self._known)
        if any(param.kind is ParamKind.KEYWORD_ONLY for signature in self._real for param in signature.params):
            known.add("kwargs")  # `**kwargs: Unpack[Options]` is stored as the keywords that it stands for.
        unknown = [name for name in said if name not in known]
        if self._may_add_first and unknown and unknown[0] in (said[0], *self._listed[:1]):
            unknown = unknown[1:] if set(self._known) <= set(said) else unknown
        # "Input" or "Note" is a label that stands among the parameters.
        return [name for name in unknown if not re.fullmatch("[A-Z][a-z]+", name) or spellings.nearest(name)]

    def _unlisted(self) -> list[str]:
        """The parameters that every overload has, that a reader needs to be told of, and that the text leaves out."""
        first, *others = self._real
        names = [param.name for param in first.params[self._may_drop_first :] if param.name[0] not in "*_"]
        wanted = set(names).intersection(*(names_in([other]) for other in others)) - set(self._listed)
        return [name for name in names if name in wanted]

    def _defaults(self) -> Iterator[Fault]:
        if len(self._real) != 1 or len(self._written) > 1:
            return
        real = self._real[0]
        wrong = {param.name: param.default for line in self._written for param, _ in differing_defaults(line, real)}
        defaults = {param.name: param.default for param in real.params}
        for param in self._text.params:
            description, default = param.description or "", defaults.get(param.name)
            stated = _STATED_DEFAULT.search(description) if len(_MENTIONS_DEFAULT.findall(description)) == 1 else None
            if stated and default and values_differ(stated[1], default):
                wrong.setdefault(param.name, stated[1])
        for name, value in wrong.items():
            if defaults[name] != "None":  # Which often stands for the value that is written.
                yield self._fault(f'gives "{name}" the default {value}. It is {defaults[name]}.', f"{name}=")

    def _fault(self, message: str, subject: str, severity: Severity | None = None) -> Fault:
        kind = "docstring" if self._text.origin is Origin.DOCSTRING else "page"
        message = f"The {kind} of {self._name} {message}"
        return Fault(self._text.line, message, subject, self._text, severity or self._severity)
