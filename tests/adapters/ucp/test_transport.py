"""Our MCP client against the official SDK's server, which our fake shares nothing with."""

import socket
import threading
from typing import Any

import pytest
import uvicorn
from mcp.server import MCPServer

from stayguard_adapters.ucp.errors import Malformed
from stayguard_adapters.ucp.transport import Call, Mcp, Operation
from stayguard_adapters.ucp.web import Web

SEARCH = Operation("POST", "/catalog/search", "search_catalog", "catalog")


@pytest.fixture(params=[{}, {"json_response": True, "stateless_http": True}], ids=["sse", "json"])
def transport(request):
    merchant = MCPServer("merchant", log_level="ERROR")

    @merchant.tool()
    def search_catalog(meta: dict[str, Any], catalog: dict[str, Any]) -> dict[str, Any]:
        return {"asked": catalog["query"], "by": meta["ucp-agent"]["profile"]}

    app = merchant.streamable_http_app(**request.param)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield Mcp(Web(local=origin), f"{origin}/mcp", "https://agent.example/p", {})
        server.should_exit = True
        thread.join()


def test_a_call_and_a_tool_that_fails(transport):
    answer = transport.send(Call(SEARCH, body={"query": "ático\u2028"}))
    assert answer == {"asked": "ático\u2028", "by": "https://agent.example/p"}
    with pytest.raises(Malformed):
        transport.send(Call(SEARCH, body={}))
