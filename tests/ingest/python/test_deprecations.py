import pytest

from kb.model.results.details import Deprecation

LONG = "# " + "long " * 4000 + "\n"


@pytest.mark.parametrize("head", ["", LONG], ids=["short file", "long file"])
@pytest.mark.parametrize(
    ("source", "message", "since"),
    [
        ("@deprecated('Use g instead.')\ndef f(): ...", "Use g instead.", None),
        ("@warnings.deprecated('Deprecated since 1.2: use g.')\nclass f: ...", "Deprecated since 1.2: use g.", "1.2"),
        ("@api.deprecated('3.9', alternative='g')\ndef f(): ...", "Use g instead.", "3.9"),
        ("_WHY = 'Too slow.'\n@deprecated(since='2.0.0', reason=_WHY)\ndef f(): ...", "Too slow.", "2.0.0"),
        ("@deprecated\ndef f(): ...", "", None),
        (
            "def f():\n    'Text.'\n    warnings.warn('Use g now.', DeprecationWarning)\n    return 1",
            "Use g now.",
            None,
        ),
        (
            "def f():\n    import warnings\n    text = 'f is deprecated.'\n    warnings.warn(text, FutureWarning)",
            "f is deprecated.",
            None,
        ),
        (
            "class f:\n    def __init__(self):\n        warn(f'{type(self).__name__} is deprecated.', FutureWarning)",
            "f is deprecated.",
            None,
        ),
        ("class f:\n    def __init__(self):\n        warn('Use g now.', DeprecationWarning)", "Use g now.", None),
    ],
)
def test_a_decorator_or_a_first_warning_deprecates(harvested, head, source, message, since):
    assert harvested({"__init__.py": f"{head}{source}\n"})["p.f"].deprecated == Deprecation(message, since)


@pytest.mark.parametrize(
    "source",
    [
        "@deprecate_kwarg('old', 'new')\ndef f(): ...",
        "def f(old=None):\n    if old:\n        warnings.warn('Use new.', DeprecationWarning)",
        "def f():\n    warnings.warn('This is slow.', UserWarning)",
        "def f():\n    warnings.warn('The default of axis is deprecated.', FutureWarning)",
        "@overload\n@deprecated('No text.')\ndef f(x: str): ...\n@overload\ndef f(x: int): ...\ndef f(x): ...",
    ],
)
def test_deprecating_one_use_of_a_function_leaves_the_function(harvested, source):
    assert harvested({"__init__.py": source})["p.f"].deprecated is None


def test_a_module_that_opens_with_a_warning_is_deprecated(harvested):
    [draft] = harvested({"__init__.py": "import warnings\nwarnings.warn('Use q now.', DeprecationWarning)"}).drafts
    assert draft.deprecated == Deprecation("Use q now.")
