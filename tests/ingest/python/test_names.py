import pytest


def test_the_shortest_public_name_is_the_name_and_the_others_are_aliases(harvested):
    found = harvested(
        {
            "__init__.py": "from .nn import Linear as Dense",
            "nn/__init__.py": "from ._layers import *",
            "nn/_layers.py": "class Linear: ...\nclass _Base: ...",
        }
    )
    assert found.names == {"p.Dense"}
    assert set(found["p.Dense"].aliases) == {"p.nn.Linear", "p.nn._layers.Linear"}
    assert (found["p.Dense"].path, found["p.Dense"].line) == ("nn/_layers.py", 1)


def test_all_is_followed_through_sums_and_calls(harvested):
    found = harvested(
        {
            "__init__.py": """
                from . import _a
                from ._a import *
                __all__ = ["own"] + _a.__all__
                __all__.extend(["later"])
                def own(): ...
                def later(): ...
                def unlisted(): "Has a docstring, but is not listed."
            """,
            "_a.py": "__all__ = ('one',)\ndef one(): ...\ndef two(): ...",
        }
    )
    assert found.names == {"p.own", "p.later", "p.one"}


def test_imports_are_no_api_unless_the_module_is_there_to_offer_them(harvested):
    found = harvested(
        {
            "__init__.py": "import os\nfrom json import dumps",
            "_impl.py": "def norm(): ...\ndef check(): ...",
            "linalg.py": "from p._impl import norm",
            "user.py": "from p._impl import check\ndef run():\n    check()",
        }
    )
    assert found.names == {"p.linalg.norm", "p.user.run"}


def test_tests_vendored_code_and_private_names_need_the_private_setting(harvested):
    files = {
        "__init__.py": "def _inner(): ...",
        "_core.py": "def core(): ...",
        "tests/test_a.py": "def check(): ...",
        "third_party/six.py": "def seven(): ...",
        "testing.py": "def assert_close(): ...",
    }
    assert harvested(files).names == {"p.testing.assert_close"}
    assert len(harvested(files, private=True).names) == 5


def test_a_subpackage_with_an_empty_all_offers_only_what_its_modules_list(harvested):
    found = harvested(
        {
            "__init__.py": "",
            "base/__init__.py": "__all__ = []",
            "base/inner.py": "def plumbing(): ...",
            "base/offer.py": "__all__ = ['tool']\ndef tool(): ...",
        }
    )
    assert found.names == {"p.base.offer.tool"}


def test_a_folder_without_init_is_a_namespace(harvested):
    assert harvested({"__init__.py": "", "extra/io.py": "def load(): ..."}).names == {"p.extra.io.load"}


def test_a_module_offered_under_a_shorter_name_gives_shorter_names(harvested):
    found = harvested({"__init__.py": "from .deep import stream", "deep/stream.py": "def send(): ..."})
    assert found["p.deep.stream.send"].name == "p.stream.send"


def test_modules_that_import_each_other_lose_nothing(harvested):
    found = harvested(
        {
            "__init__.py": "from ._a import *",
            "_a.py": "from ._b import *\ndef first(): ...",
            "_b.py": "from ._a import *\nfrom ._b import nothing\ndef second(): ...",
        }
    )
    assert {"p.first", "p.second"} <= found.names


def test_members_of_a_private_base_are_listed_and_those_of_a_public_one_are_not(harvested):
    found = harvested(
        {
            "__init__.py": """
                class Layer:
                    def train(self): ...
                class _Conv(Layer):
                    def __init__(self, channels, size=3): ...
                    def reset(self): ...
                class Conv(_Conv):
                    @property
                    def width(self) -> int: "How wide."
                    @width.setter
                    def width(self, value): ...
                    @staticmethod
                    def make(kind): ...
                    def __call__(self, x): "Applies it."
                    def __repr__(self): ...
            """
        }
    )
    members = {name.removeprefix("p.Conv.") for name in found.names if name.startswith("p.Conv.")}
    assert members == {"reset", "width", "make", "__call__"}
    assert found["p.Conv"].bases == ("p._Conv", "p.Layer")
    assert found["p.Conv"].signatures[0].text == "p.Conv(channels, size=3)"
    assert (found["p.Conv.width"].type, found.summary("p.Conv.width")) == ("property", "How wide.")
    assert found.params("p.Conv.make") == ["kind"]
    assert found["p.Conv.reset"].text is None


def test_dataclasses_enums_and_constants(harvested):
    found = harvested(
        {
            "__init__.py": '''
                import enum, logging
                from dataclasses import dataclass, field
                LIMIT = 8
                log = logging.getLogger()
                #: Where files go.
                home = "here"
                class Mode(enum.Enum):
                    FAST = 1
                @dataclass
                class Point:
                    x: int
                    """Across."""
                    tags: list = field(default_factory=list)
                    seen: bool = field(init=False)
            '''
        }
    )
    assert found.names == {"p.LIMIT", "p.home", "p.Mode", "p.Mode.FAST", "p.Point", "p.Point.x"}
    assert found["p.Point"].signatures[0].text == "p.Point(x: int, tags: list = list())"
    assert found["p.LIMIT"].signatures[0].text == "p.LIMIT = 8"
    assert found.summary("p.home") == "Where files go."


def test_a_signature_shows_the_type_inside_annotated(harvested):
    found = harvested({"__init__.py": "def f(a: Annotated['int', Doc('Long.')], /, *, b=1) -> 'str': ..."})
    assert found["p.f"].signatures[0].text == "p.f(a: int, /, *, b=1) -> str"


def test_a_licence_is_not_a_modules_docstring(harvested):
    found = harvested({"__init__.py": '"""\nCopyright 2031 Example.\n"""'})
    assert [draft.text for draft in found.drafts] == [None]


@pytest.mark.parametrize(
    ("files", "settings", "names"),
    [
        (["src/ns/q/__init__.py", "setup.py", "tools/x/__init__.py"], {}, {"ns.q.f"}),
        (["python/q/__init__.py", "build/lib/q/__init__.py", "docs/conf.py", "guide/plot.py"], {}, {"q.f"}),
        (["q/__init__.py", "single.py"], {"path": None, "pypi": "q"}, {"q.f", "single.f"}),
        (["single.py"], {"path": "single.py"}, {"single.f"}),
        (["make_index.py"], {}, set()),
    ],
)
def test_packages_are_found_inside_a_source(harvested, files, settings, names):
    assert harvested(dict.fromkeys(files, "def f(): ..."), package=None, **settings).names == names


def test_a_top_level_module_that_another_offers_is_known_by_that_name(harvested):
    files = {"system.py": '__all__ = ["path"]\nimport unixpath as path', "unixpath.py": 'def join(a): "Joins."'}
    join = harvested(files, package=None)["unixpath.join"]
    assert (join.name, join.signatures[0].text) == ("system.path.join", "system.path.join(a)")


def test_what_comes_from_a_package_that_was_not_read_is_not_called_native(harvested):
    found = harvested({"__init__.py": 'from _p.marks import skip\nfrom _fast import add\n__all__ = ["skip", "add"]'})
    assert (found["p.skip"].native, found["p.add"].native) == (False, True)


CLIENT = '''
class Client:
    limit: int
    def __init__(self):
        #: How long to wait.
        self.timeout: float = 1.0
        if self:
            self.limit = 3
            """How many at once."""
        self.state = None  #: Not what the property says.
        self.plain = 0
    @property
    def state(self): "Open or closed."
'''


@pytest.mark.parametrize("head", ["", "# " + "long " * 4000], ids=["short file", "long file"])
def test_attributes_that_the_constructor_documents_are_entries(harvested, head):
    found = harvested({"__init__.py": head + CLIENT})
    assert {draft.name: draft.text.summary for draft in found.drafts if draft.text} == {
        "p.Client.timeout": "How long to wait.",
        "p.Client.limit": "How many at once.",
        "p.Client.state": "Open or closed.",
    }
    assert [found[f"p.Client.{name}"].signatures[0].returns for name in ("timeout", "limit")] == ["float", "int"]
    assert "p.Client.plain" not in found.names


def test_an_enum_member_stays_in_its_class_when_a_module_has_it_too(harvested):
    found = harvested(
        {"__init__.py": "import enum\nSIZE = 2\nclass Colour(enum.Enum):\n RED = 1\n BIG = SIZE\nRED = Colour.RED"}
    )
    assert (found["p.RED"].name, found["p.SIZE"].name) == ("p.Colour.RED", "p.SIZE")


@pytest.mark.parametrize(
    ("opening", "summary"),
    [
        ("\np.pool\n~~~~~~\n\n", "Keeps blocks."),
        ("====\npool\n====\n", "Keeps blocks."),
        ("p.pool\n\n", "Keeps blocks."),
        ("pool\n", "pool Keeps blocks."),
        ("Memory pools\n============\n\n", "Memory pools"),
    ],
)
def test_a_title_that_only_names_its_module_is_not_the_summary(harvested, opening, summary):
    found = harvested({"__init__.py": "", "pool.py": f'"""{opening}Keeps blocks.\n"""'})
    assert [draft.text.summary for draft in found.drafts if draft.text] == [summary]


def test_a_task_file_is_api_only_when_it_is_the_source(harvested):
    tasks = {"tasks.py": 'def clean():\n    """Cleans."""'}
    assert harvested({**tasks, "lib/__init__.py": "def f(): ..."}, package=None).names == {"lib.f"}
    assert harvested(tasks, package=None, path="tasks.py").names == {"tasks.clean"}


TABLES = {
    "__init__.py": "from .core.tables import Column, Table\n__all__ = ['Column', 'Table']",
    "core/__init__.py": "",
    "core/tables.py": """
        class Base:
            def fill(self): "Fills the gaps."
            def sort(self): "Sorts."
        class Column(Base): ...
        class Table(Base):
            def sort(self): ...
        def plumbing(): ...
    """,
    "formats.py": "def read(): ...",
}


def test_what_only_an_implementation_package_names_is_internal(harvested):
    found = harvested(TABLES)
    assert {draft.name for draft in found.drafts if draft.internal} == {
        "p.core",
        "p.core.tables",
        "p.core.tables.Base",
        "p.core.tables.plumbing",
    }
    assert not any(
        draft.internal for draft in harvested({**TABLES, "__init__.py": "from .core.tables import Table"}).drafts
    )


def test_a_member_of_an_internal_base_is_named_by_its_public_class(harvested):
    fill = harvested(TABLES)["p.core.tables.Base.fill"]
    assert (fill.name, fill.internal) == ("p.Column.fill", False)
    assert "p.Table.fill" in fill.aliases


def test_a_method_takes_the_docstring_that_it_overrides_in_a_private_base(harvested):
    found = harvested({"__init__.py": "class _Base:\n def run(self): 'Runs.'\nclass Job(_Base):\n def run(self): ..."})
    assert found.summary("p.Job.run") == "Runs."


def test_a_module_named_test_is_api_unless_it_holds_tests(harvested):
    files = {
        "__init__.py": "",
        "test.py": "class Client: ...",
        "test_utils.py": "def serve(): ...",
        "test_client.py": "def test_get(): ...",
        "web/test/helpers.py": "def fixture(): ...",
        "web/test/check.py": "class Check:\n    def test_post(self): ...",
    }
    assert harvested(files).names == {"p.test.Client", "p.test_utils.serve"}


def test_a_variable_that_its_module_lists_is_public_where_a_star_import_brings_it(harvested):
    files = {"__init__.py": "from ._solvers import *", "_solvers.py": "__all__ = ['newton']\nnewton = made()"}
    assert harvested(files).names == {"p.newton"}
