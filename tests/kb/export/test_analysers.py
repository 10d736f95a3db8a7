"""The browser makes the same terms of a text as the index has."""

import json
import random
import re
from itertools import product
from pathlib import Path
from pydoc_data.topics import topics

import pytest

from kb.export.assets import WEB
from kb.index.analysis import analyse, hints, normalised
from kb.search.query import QUESTION_WORDS, query_terms

VECTORS = json.loads((Path(__file__).parent / "analysis.json").read_text("utf-8"))
STARTS = """y by ti hop agre condition gener troubl fall siz at feed control say adopt sky
d add ev even arsen emerg inter later organ succ exc cann inn earr herr out proc past commun univers geol"""
ENDINGS = """s es ies sses eed ed ing ped ping ated izing bled y ly ational tional ency ancy izer bly ally ently
ely ously ization ation ator alism iveness fulness ousness ality ivity bility logy icate ative alize icity ical
ful ness al ance ence er ic able ible ant ement ment ent ion sion tion ou ism ate ity ous ive ize e ll
ied us ss eedly edly ingly ying ogy ogist fully lessly ably li"""


@pytest.fixture
def in_browser(node):
    module = WEB / "search" / "analysis.js"
    return lambda expression, texts: node(module, f"return given.map((text) => module.{expression});", texts)


def test_both_analysers_give_the_shared_answers(in_browser):
    expected = [[vector["ordered"].split(), vector["wholes"].split()] for vector in VECTORS]
    texts = [vector["text"] for vector in VECTORS]
    assert [[found.ordered, found.wholes] for found in map(analyse, texts)] == expected
    assert [[found["ordered"], found["wholes"]] for found in in_browser("analyse(text)", texts)] == expected


def test_every_ending_is_stemmed_alike(in_browser):
    words = [start + ending for start, ending in product(["", *STARTS.split()], ENDINGS.split())]
    words += sorted(set(re.findall("[a-z]+", " ".join(topics.values()))))  # The vocabulary of Python's own help.
    chance = random.Random(1)
    pieces = [*STARTS.split(), *ENDINGS.split(), *"aeiouybdglnstwx"]
    words += ["".join(chance.choices(pieces, k=chance.randint(2, 4))) for _ in range(10_000)]
    assert in_browser("analyse(text)", words) == [analyse(word)._asdict() for word in words]


def test_jumbled_scripts_give_the_same_terms_and_hints(in_browser):
    pieces = [*"aBZs._ 19--+#@$äØς\u00ad张量二维のー한𠮷😀ßİΣé²Ⅳｘ٣〇\u0301\n", "++", "ing", "the ", "x" * 79]
    chance = random.Random(1)
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(3000)]
    assert in_browser("analyse(text)", texts) == [analyse(text)._asdict() for text in texts]
    assert in_browser("hints(module.analyse(text).ordered)", texts) == [hints(analyse(text).ordered) for text in texts]
    texts = list(map(normalised, texts))
    found = in_browser(f"queryTerms(text, {json.dumps(sorted(QUESTION_WORDS))})", texts)
    assert found == [list(query_terms(text)) for text in texts]
