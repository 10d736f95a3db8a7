"""An installed package as its user meets it: re-exported names, error messages, and entries that read well."""

import sys
from textwrap import dedent

import pytest

import kb
from kb.cli.app import run

SITE = f".venv/lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"
CORE = {
    "core/__init__.py": "",
    "core/status.py": "HTTP_404 = 404",
    "core/apps.py": "class Base:\n    def close(self): ...\nclass App(Base):\n    'Any app.'\n    def mount(self): ...",
    "core/requests.py": "class Request:\n    'A request.'\n    def json(self): 'Parses the body.'\ndef plumbing(): ...",
    "core/replies.py": "import os\nfrom core.requests import plumbing\nclass Reply: ...",
    "core/tools.py": "def listed(): ...\ndef unused(): ...\ndef needed(): ...",
}
WEB = {
    "web/__init__.py": """
        from core import status as status
        from core.apps import App
        from core.requests import Request as Request
        from core.tools import needed, unused
        from .api import col, current, execute, get, sample
        class Web(App): ...
        needed()
    """,
    "web/v1.py": "def fetch(): ...",
    "web/replies.py": "from core.replies import *",
    "web/tools.py": "from core.tools import listed, needed\n__all__ = ['listed']",
    "web/api.py": '''
        from typing import Annotated
        def get(model: Annotated[type, Doc("""
            The type of the reply, as in [the guide](https://example.org/replies).

            * It is checked.
            * It is filtered.

            ```python
            class Item:
                name: str
            ```
            """)] = None):
            "Add a route."
        def sample(**options):
            """Draw some rows.

            Parameters
            ----------
            n : int, default=5
                How many.
            """
        def execute(statement):
            """
            !!! abstract "Usage"
                See the guide.

            Run a statement.

            It gives a :class:`_engine.Result`, or :paramref:`_orm.Session.bind`::

                {printsql}SELECT 1

            rows = execute("a")
            assert rows

            /// version-changed | v2.10
            It is lazy.
            ///
            """
        class Col:
            "Names a column."
            def __call__(self, name: str, *more: str) -> str: ...
        col = Col()
        current: Col = Proxy(unbound_message="No column is selected in this thread. Call open_book first.")
        @deprecated("Use get.")
        def fetch(): ...
    ''',
    "wire/__init__.py": """
        import warnings
        from ._checks import LedgerError, Tallied, checked
        __all__ = ["Ledger", "LedgerError", "Tallied", "attach", "decoy", "open_book", "total"]
        _CAUSES = {"torn": "page {0} has been torn out of the book", "wet": "the ink is still wet on %s"}
        def total(row):
            "Add up."
            raise ValueError(f"Row {row!r} is not attached to a ledger; " "reload cannot proceed")
        def decoy():
            "Reload a row that is not attached to a ledger, so that all can proceed."
        def attach(row, kind):
            "Join a row to a port."
            if kind:
                message = 'Option -%s: "strict" OR "loose" was expected (got %r)' % (row, kind)
            else:
                message = "Invalid port: {}".format(row)
            warnings.warn(message, UserWarning)
            checked(row)
        def open_book(cause):
            raise OSError(_CAUSES[cause].format(1))
        class Ledger:
            def __init__(self): self._lock()
            def _lock(self): assert self.free, f"Another clerk holds the key to {self.name}. See open_book."
    """,
    "wire/_checks.py": """
        class LedgerError(Exception):
            def __init__(self): super().__init__("The totals of both sides differ.")
        def checked(row): _deeper(row)
        def _deeper(row): raise TypeError("Rows must be tuples of amounts, not " + type(row).__name__)
        class _Meta(type):
            def __new__(cls, name): raise TypeError(f"Class {name} declares an amount without any currency")
        class Tallied(metaclass=_Meta): ...
    """,
}
GUIDE = (
    "# Help\n\nMany things go wrong.\n\n## Stale rows\n\n    Row 1 is not attached to a ledger; reload cannot proceed\n"
)
TRACEBACK = "Traceback (most recent call last):\n" + '  File "/srv/app.py", line 3, in main\n    run(x="a: b")\n' * 40


def built(folder, *packages):
    files = {f"{SITE}/{name}": text for name, text in (CORE | WEB).items()}
    sources = [f"- {{name: {name}, package: {name}}}\n" for name in packages]
    files |= {
        ".venv/pyvenv.cfg": "",
        "docs/help.md": GUIDE,
        "kb.yaml": f"sources:\n- {{name: docs, path: docs}}\n{''.join(sources)}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder.parent / "cache"))
        kb.Project(folder).build()
    return kb.open(folder)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dependencies") / "service"


@pytest.fixture(scope="module")
def base(folder):
    with built(folder, "web", "wire") as opened:
        yield opened


@pytest.fixture
def shown(base, folder, capsys):
    def show(*words):
        assert run(["--project", str(folder), "show", *words]) == 0
        return capsys.readouterr().out

    return show


def test_what_a_package_re_exports_is_there_with_its_members(base):
    names = ["Request", "Request.json", "status.HTTP_404", "replies.Reply", "tools.listed", "unused", "Web.mount"]
    assert [base.show(f"web.{name}").name for name in names] == [f"web.{name}" for name in names]
    assert base.show("core.requests.Request.json").summary == "Parses the body."
    assert base.show("web.Web.close").name == "web.Web.close"


@pytest.mark.parametrize("name", ["web.needed", "web.App", "web.tools.needed", "web.replies.plumbing"])
def test_a_plain_import_is_no_api(base, name):
    with pytest.raises(kb.NotFound):
        base.show(name)


def test_an_api_is_one_entry_where_its_own_package_is_a_source_too(tmp_path):
    with built(tmp_path / "service", "web", "core") as both:
        entry = both.show("web.Request.json")
        assert (entry.id, entry.source, len(entry.texts)) == (both.show("core.requests.Request.json").id, "core", 1)
        assert both.show("web.status.HTTP_404").source == "core"


@pytest.mark.parametrize(
    ("pasted", "api"),
    [
        ("Row <Row id='a-1'> is not attached to a ledger; reload cannot proceed", "total"),
        (f"{TRACEBACK}ValueError: Row 7 is not attached to a ledger; reload cannot proceed\n", "total"),
        ("is not attached to a ledger", "total"),
        ('app.py:3: UserWarning: Option -x: "strict" OR "loose" was expected (got \'kind:page\')', "attach"),
        ("Invalid port: abc", "attach"),
        ("E   TypeError: Rows must be tuples of amounts, not int", "attach"),
        ("OSError: page 12 has been torn out of the book", "open_book"),
        ("Another clerk holds the key to sales. See open_book.", "Ledger"),
        ("wire.LedgerError: The totals of both sides differ.", "LedgerError"),
        ("Class Sale declares an amount without any currency", "Tallied"),
    ],
)
def test_a_pasted_message_finds_the_api_that_raises_it(base, pasted, api):
    hit = base.search(pasted).hits[0]
    assert hit.name == f"wire.{api}"
    assert hit.snippet != hit.summary


def test_the_hit_shows_the_message_and_the_guide_that_quotes_it_follows(base):
    pasted = "Row 5 is not attached to a ledger; reload cannot proceed"
    api, guide, *_ = base.search(pasted).hits
    assert api.snippet == "ValueError: Row … is not attached to a ledger; reload cannot proceed"
    assert (guide.path, guide.section) == ("help.md", "Stale rows")
    assert [hit.path for hit in base.search(f"{pasted} kind:page").hits] == ["help.md"]


def test_a_message_that_is_kept_for_later_is_found_too(base):
    assert base.search("RuntimeError: No column is selected in this thread.").hits[0].name == "web.api"


def test_an_api_that_the_message_names_follows(base):
    hits = base.search("Another clerk holds the key to sales. See open_book.").hits
    assert [hit.name for hit in hits[:2]] == ["wire.Ledger", "wire.open_book"]


def test_a_typed_variable_that_a_package_offers_is_an_api(base):
    assert base.show("web.current").type == "attribute"


def test_an_old_copy_does_not_win_over_a_deprecated_api(base):
    with pytest.raises(kb.Ambiguous, match="any of 2"):
        base.show("fetch")


def test_messages_leave_other_queries_alone(base):
    assert base.search("reload a row attached to a ledger").hits[0].name == "wire.decoy"
    assert base.search("invalid port").hits[0].snippet == "Join a row to a port."
    assert not base.search("clerk key").hits


def test_an_unknown_message_has_no_operators(base):
    assert base.search('no column "b"; the valid ones are -a OR').hits[0].summary == "Names a column."
    assert base.search('wire.LedgerError: no column "b" -here OR').hits[0].name == "wire.LedgerError"


def test_a_function_too_deep_to_search_for_messages_is_still_read(harvested):
    chain = "".join(f"    elif x == {number}: raise ValueError('a bad number')\n" for number in range(1200))
    assert harvested({"__init__.py": f"def f(x):\n    if not x: ...\n{chain}"}).names == {"p.f"}


def test_markdown_in_an_annotation_keeps_its_lines(shown):
    for page in (shown("web.get", "model"), shown("web.get")):
        lines = [line.strip() for line in page.splitlines()]
        assert {"- It is checked.", "- It is filtered.", "class Item:", "name: str"} <= set(lines)
        assert "](" not in page


def test_a_parameter_behind_kwargs_has_its_type_and_default(base, shown):
    assert [(one.type, one.default) for one in base.show("web.sample").params if one.name == "n"] == [("int", "5")]
    assert shown("web.sample", "n").startswith("web.sample(n=5)")


def test_an_instance_that_can_be_called_has_that_signature(base):
    assert base.show("web.col").signatures[0] == "web.col(name: str, *more: str) -> str"


def test_a_page_has_its_summary_once_and_no_raw_markup(shown):
    page = shown("web.execute")
    assert page.count("Run a statement.") == 1
    assert "It gives a Result, or Session.bind:\n\n    SELECT 1\n" in page
    assert '    rows = execute("a")\n    assert rows\n' in page
    assert "Changed in 2.10\n\n  It is lazy." in page


@pytest.mark.parametrize(
    "line",
    [
        "int, default: 5",
        "int (optional, default=5)",
        "int [default: 5]",
        "int = 5",
        "int, 5 by default",
        "int default=5.",
    ],
)
def test_a_default_on_the_line_of_the_type(harvested, line):
    found = harvested({"__init__.py": f"def f(**options):\n '''F.\n\n Parameters\n ----------\n n : {line}\n '''"})
    assert [(one.name, one.type, one.default) for one in found["p.f"].text.params] == [("n", "int", "5")]


def test_a_class_does_not_take_the_text_of_another_librarys_base(base):
    assert base.show("web.Web").summary == ""
