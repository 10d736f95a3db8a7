"""The objects of a Sphinx manual, under Sphinx's names and at its anchors."""

import pytest

URL = "https://example.org/a.html"


@pytest.fixture
def manual(workspace):
    def build(page, **others):
        workspace.configure({"name": "docs", "path": "docs", "url": "https://example.org", "site": "sphinx"})
        workspace.write({"a.rst": page} | {f"{name}.rst": text for name, text in others.items()})
        file = workspace.folder / "docs/a.rst"
        file.write_text(f"Reference\n=========\n\nAll of it.\n\n{file.read_text()}")
        return workspace.build()

    return build


def apis(base):
    return {entry.name: (entry.type, entry.url.removeprefix(URL)) for entry in base.entries(kind="api").entries}


def test_a_module_is_an_entry_with_its_synopsis_opening_and_members(manual):
    base = manual(
        """
        .. module:: tea
           :synopsis: Hot drinks.

        :mod:`tea` steeps leaves.

        .. function:: brew()

           Steeps. See :func:`tea.unlisted`.

        .. module:: coffee
           :noindex:
        """
    )
    tea = base.show("tea")
    assert (tea.type, tea.summary, tea.url) == ("module", "Hot drinks.", f"{URL}#module-tea")
    assert tea.texts[0].sections[0].plain == "Hot drinks.\n\ntea steeps leaves."
    assert [other.name for other in tea.related if other.relation == "member"] == ["tea.brew"]
    assert "coffee" not in apis(base)
    assert base.audit().findings == []  # A manual need not list all that its module has.


def test_each_name_of_a_directive_is_an_entry(manual):
    base = manual(
        """
        .. function:: steep(leaves)
                      steep(leaves, minutes)
                      infuse(leaves)

           Lets it stand.

        .. data:: GREEN
                  BLACK

           A kind.
        """
    )
    assert base.show("steep").signatures == ["steep(leaves)", "steep(leaves, minutes)"]
    assert [base.show(name).summary for name in ("infuse", "BLACK")] == ["Lets it stand.", "A kind."]
    assert base.show("BLACK").url == f"{URL}#BLACK"


def test_a_class_may_have_the_name_of_its_module(manual):
    base = manual(
        """
        .. currentmodule:: pot

        .. class:: pot(size)

           .. coroutinemethod:: warm()

           .. attribute:: pot.size

        .. classmethod:: pot.new()

        .. function:: _rinse()
        """
    )
    assert apis(base) == {
        "pot.pot": ("class", "#pot.pot"),
        "pot.pot.warm": ("method", "#pot.pot.warm"),
        "pot.pot.size": ("attribute", "#pot.pot.size"),
        "pot.pot.new": ("method", "#pot.pot.new"),
        "pot._rinse": ("function", "#pot._rinse"),
    }


def test_the_c_api_is_read(manual):
    base = manual(
        """
        .. c:function:: const Pot *Pot_New(size_t size, void (*done)(Pot *), ...)

           Makes a :c:type:`Pot`.

        .. c:type:: Pot

           .. c:member:: char name[8]

        .. c:type:: int (*pourer)(Pot *pot)

        .. c:macro:: POT_FULL(pot)
        """
    )
    assert apis(base) == {
        "Pot_New": ("c-function", "#c.Pot_New"),
        "Pot": ("c-type", "#c.Pot"),
        "Pot.name": ("c-member", "#c.Pot.name"),
        "pourer": ("c-type", "#c.pourer"),
        "POT_FULL": ("c-macro", "#c.POT_FULL"),
    }
    new = base.show("Pot_New")
    assert [(param.name, param.type) for param in new.params] == [("size", "size_t"), ("done", "void (*)(Pot *)")]
    assert [link.id for link in new.texts[0].links] == [base.show("Pot").id]


def test_options_belong_to_their_program(manual):
    base = manual(
        """
        .. program:: tea brew

        .. option:: -m N, --minutes=N

           How long. It overrides :option:`--quick`.

        .. cmdoption:: --quick

           One minute.
        """
    )
    minutes = base.show("--minutes")
    assert (minutes.name, minutes.aliases, minutes.type) == ("tea-brew.--minutes", ["tea-brew.-m"], "option")
    assert (minutes.url, minutes.signatures) == (f"{URL}#cmdoption-tea-brew-m", ["tea brew -m N, --minutes=N"])
    assert [link.id for link in minutes.texts[0].links] == [base.show("--quick").id]


def test_glossary_terms_are_entries_apart_from_their_namesakes(manual):
    glossary = """
        .. glossary::
           :sorted:

           pot
              A vessel.

           First Flush
           spring harvest
              The earliest leaves. They go in a :term:`Pot`.

        .. class:: pot

           The class.
    """
    base = manual(glossary)
    flush = base.show("first flush")
    assert (flush.type, flush.summary, flush.line) == ("term", "The earliest leaves.", 12)
    assert (flush.url, base.show("spring harvest").id) == (f"{URL}#term-First-Flush", flush.id)
    assert [base.show(name).summary for name in ("pot", flush.texts[0].links[0].id)] == ["The class.", "A vessel."]


def test_a_repeat_that_is_not_indexed_does_not_take_the_address(manual):
    base = manual(
        ".. function:: brew()\n   :noindex:\n\n   Briefly.", b="B\n=\n\nAll.\n\n.. function:: brew()\n\n   Fully."
    )
    assert (base.show("brew").url, base.show("brew").summary) == ("https://example.org/b.html#brew", "Fully.")


def test_a_directive_that_only_names_the_next_section_shows_nothing(manual):
    (text,) = manual(".. setting:: DEBUG\n\n``DEBUG``\n---------\n\nSays more.").show("a.rst").texts
    assert [(section.title, section.plain) for section in text.sections] == [
        ("Reference", "All of it."),
        ("DEBUG", "Says more."),
    ]


def test_a_setting_shows_its_type_and_default(manual):
    setting = manual(".. confval:: cups\n   :type: ``int``\n   :default: ``2``\n\n   How many.").show("cups")
    assert (setting.type, setting.url) == ("setting", f"{URL}#confval-cups")
    assert setting.texts[0].sections[0].plain == "How many.\n\nType: int\n\nDefault: 2"


def test_a_subcommands_own_directives_give_its_options(manual):
    base = manual(".. django-admin:: brew [leaves ...]\n\n.. django-admin-option:: --cups N\n\nHow many.")
    assert (apis(base), base.show("--cups").summary) == (
        {"brew.--cups": ("option", "#cmdoption-brew-cups")},
        "How many.",
    )


def test_an_image_with_any_suffix_is_not_broken(manual):
    assert manual(".. image:: pot.*").audit().findings == []
