"""A small project, and a user at the real app."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path
from textwrap import dedent

import pytest
from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from kb import KnowledgeBase, Project
from kb.config.project import ProjectPaths
from kb.ingest.build import build
from kb.tui.app import Browser
from kb.tui.library import Library

FILES = {
    "kb.yaml": """
        sources:
          - {name: grid, path: grid}
          - {name: docs, path: docs, url: "https://example.org/grid/", site: mkdocs}
          - {name: threads, path: threads}
        """,
    "grid/__init__.py": '''
        def scale(x, factor=2):
            r"""Multiply every cell by one number.

            .. math:: y = \\alpha x^2

            Args:
                x (Grid): The cells to multiply.
                factor (float): How much larger they get.

            Examples:
                >>> import grid
                >>> for n in (1, 2):
                ...     grid.scale(n)
                2
                4
            """


        def shift(x):
            """Move every cell along.

            Args:
                x (Grid): The cells to move.
                distance (int): How far.
            """
        ''',
    "docs/api/scale_cn.rst": """
        scale
        -----

        .. py:function:: grid.scale(x, factor=2)

        把每个单元格乘以同一个数，返回缩放后的张量。
        """,
    "docs/design/pool.md": """
        # Memory pool

        Blocks are reused. See [how to evict](../notes/cache_en.md#eviction) and `grid.scale`,
        or [the paper][paper].

        ## Sizes

        ```python
        pool.take(64)
        ```

        ## Limits

        ```python
        pool.give_back(64)
        ```

        [paper]: https://example.org/paper
        """,
    "docs/notes/cache_en.md": "# Cache\n\n"
    + "".join(f"Filler paragraph {number}.\n\n" for number in range(40))
    + "## Eviction\n\nThe oldest blocks are thrown overboard.\n\n"
    + "".join(f"Closing paragraph {number}.\n\n" for number in range(40)),
    "docs/notes/cache_cn.md": "# 缓存\n\n最旧的内存块会被淘汰。\n",
    "docs/torch.mul.md": """
        ## [ 仅参数名不一致 ] torch.mul

        ### [torch.mul](https://example.org/mul)

        ```python
        torch.mul(input, other)
        ```

        ### [grid.scale](https://example.org/scale)

        ```python
        grid.scale(x, factor=2)
        ```

        两者功能一致，具体如下：

        ### 参数映射

        | torch | grid | 备注 |
        | --- | --- | --- |
        | input | x | 仅参数名不一致。 |
        | other | factor | 仅参数名不一致。 |
        """,
    "threads/7.json": """
        {"number": 7, "title": "Rounding surprises", "html_url": "https://github.com/example/grid/issues/7",
         "state": "open", "user": {"login": "reporter"}, "created_at": "2024-01-02T03:04:05Z",
         "body": "Does `grid.shift` round?"}
        """,
}


class User:
    """Each action returns when all that it set off has been done and painted."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.opened_urls, self.notices = [], []
        app.open_url = self.opened_urls.append
        notify = app.notify
        app.notify = lambda message, **options: (self.notices.append(message), notify(message, **options))

    async def settle(self, but=("watch",)):
        """Quiet is three rounds in which every widget emptied its queue and no worker ran."""
        quiet = 0
        while quiet < 3:
            running = [worker for worker in self.app.workers if worker.group not in but]
            quiet = 0 if running else quiet + 1
            await asyncio.gather(*(worker.wait() for worker in running), return_exceptions=True)
            await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text, but=("watch",)):
        """In one burst, as a fast typist's keys arrive."""
        for character in text:
            self.app.post_message(events.Key({"/": "slash", " ": "space"}.get(character, character), character))
        await self.settle(but)

    async def read(self, query):
        await self.type(f"/{query}")
        await self.press("enter")

    async def notice_build(self):
        self.app.look_for_build()
        await self.settle(but=())

    def lines(self, selector=None):
        """What is on the screen, or on one widget's part of it."""
        region = self.app.screen.query_one(selector).region if selector else Region(0, 0, *self.app.size)
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return [strip.crop(region.x, region.right).text for strip in strips]

    def sees(self, selector=None):
        return "\n".join(self.lines(selector))

    def find(self, words, selector=None):
        left, top = self.app.screen.query_one(selector).region.offset if selector else (0, 0)
        y, line = next((y, line) for y, line in enumerate(self.lines(selector)) if words in line)
        return left + cell_len(line[: line.index(words)]), top + y

    def style_of(self, words, selector=None):
        return self.app.screen.get_style_at(*self.find(words, selector))

    async def click(self, words, selector=None):
        await self.pilot.click(offset=self.find(words, selector))
        await self.settle()


def write_project(folder):
    for name, content in FILES.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(content).lstrip("\n"), "utf-8")
    build(ProjectPaths(folder))
    return ProjectPaths(folder)


@pytest.fixture(scope="session")
def shared_project(tmp_path_factory):
    return write_project(tmp_path_factory.mktemp("browsed"))


@pytest.fixture
def own_project(tmp_path):
    """For a test that changes it."""
    return write_project(tmp_path / "own")


@pytest.fixture
def browsing(shared_project, monkeypatch):
    for name in ("TEXTUAL_THEME", "NO_COLOR", "VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)

    @asynccontextmanager
    async def start(query="", *, project=shared_project, size=(150, 30), read_only=False, rebuild=None):
        with KnowledgeBase(project.store) as base:
            app = Browser(
                Library(
                    base, "en", None if read_only else Project(project.folder), rebuild or (lambda: build(project))
                ),
                query,
            )
            async with app.run_test(size=size, notifications=True) as pilot:
                user = User(app, pilot)
                for _ in range(100):  # The counts are asked for only after the first screen has been painted.
                    await user.settle()
                    if "Sources" in app.screen.categories.groups or app.screen.has_class("-empty"):
                        break
                yield user

    return start
