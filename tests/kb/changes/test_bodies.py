"""Changes that no signature shows. One pair of versions serves every test."""

import textwrap

import pytest

import kb

OLD = {
    "__init__.py": """
        class Settings: ...
        class Colour: ...
        class Shade: ...
        class Plain: ...
        def Field(*, regex=None, title=None, size=None, note=None): ...
        def strict_field(*, title=None, note=None): ...
        def helped(*, note=None): ...
        def abstract(*, note=None): ...
        def forward(*, title=None, note=None): ...
        def read(path, *, dtypes=None): ...
        def truth(strict=False): ...
        def untrue(strict=True): ...
        def marked(name=None): ...
        def wait(seconds=5): ...
        def filled(seconds=5): ...
        def filled_otherwise(strict=False): ...
        def named(seconds=5): ...
        def named_otherwise(seconds=5): ...
        def passed_on(strict=False): ...
        class Pool:
            '''Use it so:

            self.example = Pool()
            '''
            __slots__ = ("slot", "__dict__")
            limit = 3
            def __init__(self):
                self.capacity=1
                self.transport: object = None
                self.first, self.second = 1, 2
                self.size = self.kept = self.lifted = self._private = 0
                if self.other:  # Only read.
                    pass
            def acquire(self): ...
            async def release(self): ...
            def ready(self) -> "Awaitable[None]": ...
            def count(self): ...
            @property
            def name(self): ...
        class Child(Pool): ...
    """,
    "table.py": "def kept(): ...\ndef gone(): ...",
    "caught.py": "def kept(): ...\ndef gone(): ...",
    "registry.py": "def kept(): ...",
    "looping.py": "def kept(): ...",
}
NEW = {
    "__init__.py": """
        import warnings
        from wire._moves import migrating
        __getattr__ = migrating(__name__)
        _Unset, FIVE, SIXTY = object(), 5, 60

        def Field(*, pattern=None, **extra):
            if "regex" in extra:
                raise TypeError("regex is removed. Use pattern.")
            if extra.pop("size", None) is not None:
                warnings.warn("size is deprecated.")
            return make(extra.get("title"), **extra)
        def strict_field(**extra):
            state.title = extra.pop("title", None)
            for key in extra:
                raise TypeError(key)
        def helped(**extra):
            state.options = [extra.pop(key) for key in state.keys]
            if extra:
                raise TypeError
        def abstract(**extra):
            raise NotImplementedError
        def _closed(title=None): ...
        def forward(**options):
            return _closed(**options)
        @deprecate_renamed_parameter("dtypes", "overrides", version="0.9")
        def read(path, *, overrides=None): ...
        def truth(strict=None):
            if not strict or other():
                return 1
        def untrue(strict=None):
            return 1 if strict else 2
        def marked(name=_Unset): ...
        def wait(seconds=60): ...
        def filled(seconds=None):
            seconds = FIVE if seconds is None else seconds
        def filled_otherwise(strict=None):
            if strict is None:
                strict = True
        def named(seconds=FIVE): ...
        def named_otherwise(seconds=SIXTY): ...
        def passed_on(strict=None):
            return make(strict)
        class _Base:
            def __init__(self):
                self.lifted = 0
        class Pool(_Base):
            def __init__(self):
                with open("file") as self.kept:
                    setattr(self, "second", 2)
            @property
            def size(self): ...
            async def acquire(self): ...
            def release(self): ...
            async def ready(self): ...
            @property
            def count(self): ...
            @memoized
            def name(self): ...
        class Child(Pool): ...
    """,
    "_moves.py": """
        import importlib, warnings
        GONE = {"wire:Settings": "Install wire-settings."}
        MOVED = {"wire:Colour": "paint", "wire:Shade": "paint"}

        def migrating(module):
            def find(name):
                key = f"{module}:{name}"
                if key in GONE:
                    raise ImportError(f"{name} is removed. {GONE[key]}")
                if name == "Shade":
                    warnings.warn(f"Import {name} from {MOVED[key]}.")
                if key in MOVED:
                    return getattr(importlib.import_module(MOVED[key]), name)
                raise AttributeError(f"no {name} here")
            return find
    """,
    "table.py": """
        'A table.'
        _HOMES = {"kept": "other"}
        def __getattr__(name):
            if (home := _HOMES.get(name)) is None:
                raise AttributeError(name)
            return load(home)
    """,
    "caught.py": """
        'A table.'
        _HOMES = {"kept": "other"}
        def __getattr__(name):
            try:
                return load(_HOMES[name])
            except KeyError:
                raise AttributeError(name) from None
    """,
    "registry.py": """
        'Filled at run time.'
        _HOMES = {}
        def __getattr__(name):
            if name in _HOMES:
                return _HOMES[name]
            raise AttributeError(name)
    """,
    "looping.py": """
        'Searches.'
        def __getattr__(name):
            while plugin := next_plugin():
                return getattr(plugin, name)
            raise AttributeError(name)
    """,
}


@pytest.fixture(scope="module")
def changes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")
    for side, files in (("old", OLD), ("new", NEW)):
        (folder / side / "wire").mkdir(parents=True)
        for name, text in files.items():
            (folder / side / "wire" / name).write_text(textwrap.dedent(text))
    return kb.Project(folder).diff(str(folder / "old"), str(folder / "new")).changes


def about(changes, *names):
    found = (one for one in changes if one.name.split(".")[1] in names and one.change != "param-added")
    return {(one.name.removeprefix("wire."), one.param): (one.change, one.breaking, one.advice) for one in found}


def test_a_name_is_judged_by_what_getattr_does_with_it(changes):
    assert about(changes, "Settings", "Colour", "Shade", "Plain", "table", "caught", "registry", "looping") == {
        ("Settings", None): ("removed", True, "Settings is removed. Install wire-settings."),
        ("Shade", None): ("deprecated", False, "Import Shade from paint."),
        ("Plain", None): ("removed", True, None),
        ("table.gone", None): ("removed", True, None),
        ("caught.gone", None): ("removed", True, None),
        ("registry.kept", None): ("not-seen", False, None),
        ("looping.kept", None): ("not-seen", False, None),
    }


def test_a_keyword_is_judged_by_what_the_body_or_a_decorator_does_with_it(changes):
    assert about(changes, "Field", "strict_field", "helped", "abstract", "forward", "read") == {
        ("Field", "regex"): ("param-removed", True, "regex is removed. Use pattern."),
        ("Field", "size"): ("deprecated", False, "size is deprecated."),
        ("Field", "note"): ("not-seen", False, None),
        ("strict_field", "note"): ("param-removed", True, None),
        ("helped", "note"): ("not-seen", False, None),
        ("abstract", "note"): ("not-seen", False, None),
        ("forward", "note"): ("param-removed", True, None),
        ("forward", "title"): ("not-seen", False, None),
        ("read", "dtypes"): ("deprecated", False, None),
    }
    assert "dtypes is deprecated since 0.9. Write overrides." in [one.message for one in changes]


def test_a_default_is_reported_only_if_it_may_do_something_else(changes):
    assert {one.name: one.breaking for one in changes if one.change == "default-changed"} == {
        "wire.untrue": True,
        "wire.wait": True,
        "wire.filled_otherwise": True,
        "wire.named_otherwise": True,
        "wire.passed_on": False,
    }


def test_attributes_that_go_and_members_that_are_called_differently_are_breaks(changes):
    removed = dict.fromkeys(["capacity", "transport", "first", "slot", "limit"], ("removed", True, None))
    called = dict.fromkeys(["acquire", "release", "count"], ("call-changed", True, None))
    expected = removed | called | {"name": ("call-changed", False, None)}
    assert about(changes, "Pool", "Child") == {(f"Pool.{name}", None): one for name, one in expected.items()}
    assert next(one for one in changes if one.name == "wire.Pool.capacity").aliases == ["wire.Child.capacity"]
