"""The official client, on a `stayguard mcp` of its own, and a host's folder on a fake Smoobu."""

import json
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import ElicitResult

from stayguard_adapters.smoobu import Smoobu
from stayguard_adapters.sqlite import SqliteLedger
from stayguard_app.desk import Desk
from stayguard_app.hosting.settings import load_settings
from stayguard_app.hosting.wiring import home_of, state_folder

# Letters that are not hexadecimal, so that no id or time can hold it by chance.
CODE = "QX4821"
HOUSE = f"# Loft\n\n## Check-out\nA late one costs €25.\n\n## Access codes\nKey box: {CODE}\n"
# The command as installed, but for the waits before a sent reply is looked for.
LAUNCH = """
import sys, time
time.sleep = lambda seconds: None
{prelude}
from stayguard_app.cli import main
sys.exit(main())
"""


def tick_all(form):
    return ElicitResult(
        action="accept", content=dict.fromkeys(form.requested_schema["properties"], True)
    )


class Agent:
    """`person` answers each form. `heard` is everything that the server has said."""

    def __init__(self):
        self.person, self.forms, self.heard = tick_all, [], []
        self.portal = self.client = None

    async def elicit(self, _, form):
        self.forms.append(form)
        self.heard.append(form.model_dump_json())
        return self.person(form)

    def run(self, function, *arguments, **options):
        return self.portal.call(partial(function, *arguments, **options))

    def tools(self):
        return {each.name: each for each in self.run(self.client.list_tools).tools}

    def _call(self, tool, arguments):
        result = self.run(self.client.call_tool, tool, arguments)
        self.heard.append(result.model_dump_json())
        return result

    def __call__(self, tool, /, **arguments):
        result = self._call(tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def error(self, tool, /, **arguments):
        result = self._call(tool, arguments)
        assert result.is_error
        return result.content[0].text


def environment(folder, **more):
    return {
        "HOME": str(folder),
        "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        **more,
    }


@contextmanager
def connect(folder, *arguments, mode="auto", asks=True, prelude="", **variables):
    command = ["-c", LAUNCH.format(prelude=prelude), "mcp", "--offline", *arguments]
    server = StdioServerParameters(
        command=sys.executable, args=command, cwd=folder, env=environment(folder, **variables)
    )
    agent = Agent()
    with start_blocking_portal() as agent.portal, (folder / "stderr.txt").open("a") as log:
        client = Client(
            stdio_client(server, errlog=log),
            mode=mode,
            elicitation_callback=agent.elicit if asks else None,
            read_timeout_seconds=120,
        )
        with agent.portal.wrap_async_context_manager(client) as agent.client:
            yield agent


class Host:
    """`desk` is another front end on the same ledger, as the page or the terminal is."""

    def __init__(self, folder, account, fake):
        self.folder, self.account = folder, account
        self.keys = {"SMOOBU_API_KEY": fake.key, "SMOOBU_API_SECRET": fake.secret}
        self.flat = account.add_listing("Loft")
        (folder / "loft.md").write_text(HOUSE, "utf-8")
        (folder / "stayguard.toml").write_text(
            f'version = 1\n[channel]\nname = "smoobu"\nbase_url = "{fake.url}"\n'
            f'[listings.{self.flat}]\nname = "Loft"\nhouse = "loft.md"\ntime_zone = "UTC"\n'
        )
        settings = load_settings(folder)
        self.desk = Desk(
            Smoobu(fake.key, fake.secret, base_url=fake.url),
            SqliteLedger(state_folder(settings) / "smoobu.sqlite"),
            [home_of(settings, *listing) for listing in settings.listings.items()],
        )

    def connect(self, **options):
        return connect(self.folder, "--tools", "desk", **options, **self.keys)

    def guest(self, text="Is there parking?", arrives_in=7, **details):
        now = datetime.now(UTC)
        check_in = now.date() + timedelta(arrives_in)
        thread = self.account.add_reservation(
            self.flat, check_in, check_in + timedelta(4), **details
        )
        self.account.guest_writes(thread, text, at=now - timedelta(minutes=5))
        return thread

    def types(self, thread, text):
        seen = self.desk.review(thread, live=True).seen
        return self.desk.save_draft(thread, text, seen=seen, based_on=None).draft.id

    def calls(self, thread):
        return [each.text for each in self.account.send_calls if each.thread_id == thread]


def codes(findings):
    return [each["code"] for each in findings]
