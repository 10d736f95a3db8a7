from threading import Event
from types import SimpleNamespace

import pytest
from textual.events import Paste

from kb import KbError
from kb.tui.widgets.entries import _snippet


async def test_typing_searches_and_highlights_in_either_language(browsing):
    async with browsing() as user:
        await user.type("/缩放")
        assert "grid.scale" in user.sees("#entries") and "1 match" in user.sees("#list")
        assert user.style_of("缩放", "#entries").bold and not user.style_of("单元格", "#entries").bold
        assert "返回缩放后的张量" in user.sees("#reader")
        await user.press("ctrl+u")
        await user.type("reused")
        assert "Memory pool" in user.sees("#entries") and user.style_of("reused", "#entries").bold
        await user.press("escape", "escape")
        assert "grid.shift" in user.sees("#entries")


async def test_a_pasted_traceback_is_searched_by_its_message(browsing):
    frames = '  File "app.py", line 3, in main\n    run()\n' * 40
    async with browsing() as user:
        await user.press("/")
        user.app.post_message(Paste(f"Traceback (most recent call last):\n{frames}ValueError: thrown overboard\n"))
        await user.press("end")
        assert "Cache" in user.sees("#entries")


async def test_query_on_the_command_line_opens_its_hit_at_the_section(browsing):
    async with browsing("overboard") as user:
        assert user.lines("#page")[0].strip().startswith("Eviction")
        assert user.style_of("overboard", "#page").bgcolor != user.style_of("oldest", "#page").bgcolor


@pytest.mark.parametrize("width", range(20, 36, 4))
def test_a_shortened_snippet_starts_with_a_whole_word(width):
    words = "Blocks that nobody has asked for lately are eventually thrown overboard"
    hit = SimpleNamespace(snippet=words, highlights=[(words.index("overboard"), len(words))], section=None)
    assert _snippet(hit, width)[0].plain.split()[0] in ("…thrown", "…overboard")


async def test_search_stays_in_the_category_until_widened(browsing):
    async with browsing() as user:
        await user.press("j")
        await user.type("/overboard")
        assert "in Design docs" in user.sees("#top") and "Nothing in Design docs matches" in user.sees("#entries")
        await user.press("ctrl+t")
        assert "Cache" in user.sees("#entries")


async def test_slow_query_blocks_no_key_and_its_late_answer_is_dropped(browsing):
    async with browsing() as user:
        base, started, release = user.app.library.base, Event(), Event()
        search = base.search

        def slowly(query, **options):
            if query == "o":
                started.set()
                release.wait(60)
                return search("grid.shift", **options)
            return search(query, **options)

        base.search = slowly
        await user.type("/o", but=("watch", "list"))
        assert started.wait(60)
        await user.type("verboard")
        assert "overboard" in user.sees("#top") and "Cache" in user.sees("#entries")
        release.set()
        await user.settle()
        assert "grid.shift" not in user.sees("#entries")


async def test_query_that_is_refused_says_why_in_the_list(browsing):
    def refuse(query, **options):
        raise KbError("see [/tmp]")

    async with browsing() as user:
        user.app.library.base.search = refuse
        await user.type("/x")
        assert "see [/tmp]" in user.sees("#entries")


async def test_hits_by_words_show_while_the_model_loads_and_those_by_meaning_follow(browsing):
    async with browsing() as user:
        base, loaded = user.app.library.base, Event()
        search = base.search

        def with_a_slow_model(query, *, meaning, **options):
            assert not meaning or loaded.wait(60)
            return search("grid.shift" if meaning else query, **options)

        base.search, base.model = with_a_slow_model, lambda: "slow"
        await user.type("/overboard", but=("watch", "meaning"))
        assert "Cache" in user.sees("#entries")
        loaded.set()
        await user.settle()
        assert "grid.shift" in user.sees("#entries") and "grid.shift" in user.sees("#reader")


async def test_a_corrected_typo_is_shown_with_the_count(browsing):
    async with browsing("ovreboard") as user:
        assert '1 match for "overboard"' in user.sees("#list")
