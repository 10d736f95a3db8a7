import pytest

YEARS = ("age", "int", "3", "Whole years.")


@pytest.mark.parametrize(
    "source",
    [
        "class Pet(BaseModel):\n    age: int = Field(3, description='Whole years.')",
        "class Pet(pydantic.BaseModel):\n    age: int = pydantic.Field(default=3, description='Whole ' 'years.')",
        "class Pet(BaseModel):\n    age: Annotated[int, Field(3, description='Whole years.')]",
        "class Pet(BaseModel):\n    years: int = Field(3, alias='age', description='Whole years.')\n    _seen: int = 0",
        "class _Animal(BaseModel):\n    age: int = Field(3, description='Whole years.')\nclass Pet(_Animal): ...",
        "class Pet(msgspec.Struct):\n    age: Annotated[int, Meta(description='Whole years.')] = 3",
        "class Pet(NamedTuple):\n    age: int = 3\n    'Whole years.'",
        "@dataclass\nclass Pet:\n    #: Whole years.\n    age: int = 3\n    kinds: ClassVar[int] = 2",
        "@dataclass\nclass Pet:\n    age: int = field(default=3, metadata={'help': 'Whole years.'})",
        "@attr.s\nclass Pet:\n    _age = attr.ib(3, type=int, metadata={'description': 'Whole years.'})",
        "def Pet(age: Annotated[int, Doc('''Whole\n    years.''')] = 3): ...",
        "_TEXT = 'Whole years.'\nclass Pet(BaseModel):\n    age: int = Field(3, description=_TEXT)",
        "@click.option('-a', '--age', type=int, default=3, help='Whole years.')\ndef Pet(age): ...",
        "def Pet(age: Annotated[int, 'Whole years.'] = 3): ...",
        "def Pet(age: int = typer.Option(3, '--age', help='Whole years.')): ...",
        "def Pet(age: Annotated[int, typer.Option('--age', help='Whole years.')] = 3): ...",
        "def Pet(\n    age: int = 3,  # Whole years.\n): ...",
        "class _Keys(TypedDict):\n age: Annotated[int, Doc('Whole years.')] = 3\ndef Pet(**keys: Unpack[_Keys]): ...",
    ],
)
def test_code_states_a_parameters_type_default_and_meaning(harvested, source):
    [param] = harvested({"__init__.py": source})["p.Pet"].signatures[0].params
    assert (param.name, param.type, param.default, param.description) == YEARS


@pytest.mark.parametrize(
    ("source", "signature"),
    [
        (
            "class C(BaseModel):\n a: int = Field(...)\n b: list = Field(default_factory=list)",
            "*, a: int, b: list = list()",
        ),
        ("@dataclass(kw_only=True)\nclass C:\n a: int", "*, a: int"),
        (
            "@dataclass\nclass C:\n a: int = field(kw_only=True)\n b: int\n _: KW_ONLY\n c: int",
            "b: int, *, a: int, c: int",
        ),
        (
            "@define\nclass C:\n a: list = Factory(list)\n b: set = field(factory=set)",
            "a: list = list(), b: set = set()",
        ),
        ("class C(TypedDict, total=False):\n a: int", "*, a: int = ..."),
        ("class C:\n a: int = 1", ""),
        ("class BaseModel:\n def __init__(self, name): ...\nclass C(BaseModel):\n a: int = 1", "name"),
        (
            "class C:\n def __init__(self, a, *b):\n  # type: (Dict[str, int], *str) -> None\n  pass",
            "a: Dict[str, int], *b: str",
        ),
        ("def C(out=Path('here')): ...", "out=Path('here')"),
        ("def C(\n a,  # type: int\n b=2,  # noqa: E1\n): ...", "a: int, b=2"),
    ],
)
def test_a_signature_shows_how_to_call_it(harvested, source, signature):
    [found] = harvested({"__init__.py": source})["p.C"].signatures
    assert found.text == f"p.C({signature})"
    assert not any(param.description for param in found.params)


def test_a_stub_gives_a_function_its_types_and_the_code_its_defaults(harvested):
    found = harvested({"__init__.py": "def f(a, b=2): ...", "__init__.pyi": "def f(a: str, b: int = ...) -> str: ..."})
    assert [signature.text for signature in found["p.f"].signatures] == ["p.f(a: str, b: int = 2) -> str"]


def test_an_alias_of_annotated_describes_each_parameter_of_its_type(harvested):
    files = {
        "__init__.py": "from ._types import Age\ndef f(age: Age): ...",
        "_types.py": "Age = Annotated[int, Field(description='Whole years.')]",
    }
    assert harvested(files)["p.f"].signatures[0].params[0].description == "Whole years."


def test_unpacked_keys_without_descriptions_are_a_second_signature(harvested):
    found = harvested({"__init__.py": "class _Keys(TypedDict):\n a: int\ndef f(**keys: Unpack[_Keys]): ..."})
    assert [signature.text for signature in found["p.f"].signatures] == ["p.f(**keys: Unpack[_Keys])", "p.f(*, a: int)"]
