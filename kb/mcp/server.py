"""The tools as a server of the official SDK, over standard input and output or over HTTP."""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import anyio
import msgspec
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.types import Receive, Scope, Send

import kb
from kb.base import KnowledgeBase
from kb.errors import KbError, NotFound
from kb.mcp.sizes import cut
from kb.mcp.tools import INSTRUCTIONS, TOOLS, Tool, not_found

Update = Callable[[], str | None]  # Brings the store up to date, or returns why it cannot.
ForName = Callable[[str], KnowledgeBase | None]  # Opens a smaller store that has this name, where there is one.
_PATIENCE_SECONDS = 30  # Clients give up on a call after a minute.
_log = logging.getLogger(__name__)
_MOST_REQUEST_BYTES = 2**20


def serve_stdio(base: KnowledgeBase, update: Update | None = None, for_name: ForName | None = None) -> None:
    """Answer until the client closes standard input. Meanwhile the SDK sends what is printed to standard error."""

    async def run() -> None:
        server = create_server(base, update=update, for_name=for_name)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(run)


async def serve_request(server: Server[Any], scope: Scope, receive: Receive, send: Send) -> None:
    """One HTTP request. Nothing is kept for the next. The web server has checked its host and origin."""
    sessions = StreamableHTTPSessionManager(
        server, json_response=True, stateless=True, max_request_body_size=_MOST_REQUEST_BYTES
    )
    async with sessions.run():
        await sessions.handle_request(scope, receive, send)


def create_server(
    base: KnowledgeBase, *, is_shared: bool = False, update: Update | None = None, for_name: ForName | None = None
) -> Server[Any]:
    """A shared server answers on threads, so that one client holds up no other, and shows no local path."""
    described = types.ListToolsResult(tools=[_described(name, tool) for name, tool in TOOLS.items()])

    async def list_tools(_: object, __: object) -> types.ListToolsResult:
        return described

    def prepare(name: object) -> tuple[KnowledgeBase | None, str | None]:
        try:
            narrow = for_name(name) if for_name and isinstance(name, str) else None
        except KbError as error:
            return None, str(error)
        return narrow, update() if update and not narrow else None

    async def call_tool(_: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments = params.arguments or {}
        narrow, stale = None, update and "it is still reading the sources. Ask again in a minute."
        with anyio.move_on_after(_PATIENCE_SECONDS):  # The build goes on. On a thread, it holds up no pings.
            name = arguments.get("name") if params.name == "show" else None
            narrow, stale = await anyio.to_thread.run_sync(prepare, name, abandon_on_cancel=True)
        with narrow or nullcontext(base) as answering:
            call = partial(_call, answering, params.name, arguments, is_shared)
            text, is_error = await anyio.to_thread.run_sync(call) if is_shared else call()
        if stale and not _is_readable(base):
            text = f"kb cannot answer yet: {stale}"
        elif stale:
            text = f"This answer may be stale, since kb cannot rebuild: {stale}\n\n{text}"
        return types.CallToolResult(content=[types.TextContent(type="text", text=text)], is_error=is_error)

    return Server(
        "kb", version=kb.__version__, instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )


def _described(name: str, tool: type[Tool]) -> types.Tool:
    schema = msgspec.json.schema(tool)["$defs"][tool.__name__]
    del schema["title"]
    return types.Tool(
        name=name,
        description=" ".join(schema.pop("description").split()),
        input_schema=schema,
        annotations=types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False),
    )


def _call(base: KnowledgeBase, name: str, arguments: dict[str, Any], is_shared: bool) -> tuple[str, bool]:
    """The answer, and whether it is an error. A model can act on an error only if it comes as a result."""
    if name not in TOOLS:
        return f"There is no such tool. The tools are: {', '.join(TOOLS)}.", True
    try:
        tool = msgspec.convert({k: v for k, v in arguments.items() if v is not None}, TOOLS[name], strict=False)
    except msgspec.ValidationError as error:
        return f"Wrong arguments: {error}. This tool takes: {', '.join(TOOLS[name].__struct_fields__)}.", True
    try:
        return tool.answer(base), False
    except NotFound as error:
        return cut(not_found(error), tool.room), True
    except KbError as error:
        if is_shared and not _is_readable(base):
            _log.error("%s", error)
            return "The knowledge base cannot be read. The server's log says why.", True
        return cut(str(error), tool.room), True


def _is_readable(base: KnowledgeBase) -> bool:
    try:
        return bool(base.build_id())
    except KbError:
        return False
