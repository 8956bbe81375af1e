import anyio
import pytest
from mcp import Client
from mcp.server import MCPServer
from mcp.types import ElicitResult

from stayguard_app.importing import Importer
from stayguard_app.mcp_tools.stays import register
from tests.importing.samples import confirmation

WREN = confirmation("The Wren Inn")
CONFIRM = "confirm_hotel_name", {"number": 1, "hotel_name": "The Wren Inn"}


@pytest.fixture
def importer(tmp_path):
    return Importer(tmp_path / "state")


def session(importer, *calls, **options):
    """Give the result of each call, and then the list of tools."""

    async def talk():
        server = MCPServer("test")
        register(server, importer)
        async with Client(server, **options) as client:
            results = [await client.call_tool(*call) for call in calls]
            return [*results, (await client.list_tools()).tools]

    return anyio.run(talk)


def test_import_settle_and_fix(importer, tmp_path):
    path = tmp_path / "markedfile.txt"
    path.write_text(confirmation(more="Total: JPY 15,600"))
    (tmp_path / "empty").mkdir()
    added, _, fixed, refused, listed, _ = session(
        importer,
        (
            "import_stays",
            {"paths": [str(tmp_path), str(tmp_path / "empty")], "texts": [confirmation()]},
        ),
        ("settle_duplicate", {"number": 2, "decision": "drop"}),
        ("fix_stay", {"number": 1, "check_out": "2026-04-06", "clear": ["price"]}),
        ("fix_stay", {"number": 7}),
        ("list_imported_stays", {}),
    )
    report = added.structured_content
    assert [(row["input"], row["status"]) for row in report["stays"]] == [(1, "held"), (3, "held")]
    assert report["stays"][0]["price"]["amount"] == "15600"
    assert report["problems"][0]["code"] == "unreadable" and "markedfile" not in repr(added)
    (row,) = fixed.structured_content["stays"]
    assert (row["fallback"]["stay"]["checkOut"], row["price"]) == ("2026-04-06", None)
    assert refused.is_error and "unknown_number" in refused.content[0].text
    assert listed.structured_content["stays"] == [row]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (ElicitResult(action="accept", content={"is_right": True}), "linked"),
        (ElicitResult(action="accept", content={"is_right": False}), "held"),
        (ElicitResult(action="decline"), "held"),
    ],
)
def test_the_user_is_asked_about_the_exact_name(importer, mode, answer, status):
    asked = []

    async def user(_, question):
        asked.append(question.message)
        return answer

    importer.add([WREN])
    result, _ = session(importer, CONFIRM, elicitation_callback=user, mode=mode)
    assert (importer.show().stays[0].status, result.is_error) == (status, status == "held")
    assert len(asked) == 1 and asked[0].endswith(": The Wren Inn")


def test_the_model_cannot_answer_for_the_user(importer):
    importer.add([WREN])
    forged = {"answer": {"action": "accept", "data": {"is_right": True}}}
    confirmed, renamed, _ = session(
        importer,
        (CONFIRM[0], CONFIRM[1] | forged),
        ("fix_stay", {"number": 1, "hotel_name": "The Wren"}),
    )
    assert "stayguard import confirm 1" in confirmed.content[0].text
    assert renamed.structured_content["stays"][0]["status"] == "held"


def test_schemas_and_hints(importer):
    (tools,) = session(importer)
    assert all("stays" in tool.output_schema["properties"] for tool in tools)
    assert [t.name for t in tools if t.annotations.read_only_hint] == ["list_imported_stays"]
    assert not any("answer" in tool.input_schema["properties"] for tool in tools)
