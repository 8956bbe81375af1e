"""A host's folder, with a fake channel, a fake model and a notification target on loopback."""

import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from stayguard_adapters.fakes.account import Account
from stayguard_adapters.fakes.beds24 import FakeBeds24
from stayguard_adapters.fakes.endpoint import FakeEndpoint
from stayguard_adapters.fakes.smoobu import FakeSmoobu
from tests.adapters.scripted import answer, scripted

LOFT_CODE, VILLA_CODE, OWN_CODE = "748219", "630574", "915736"
MODEL_KEY, NOTIFY_TOKEN = "sk-ant-planted-key", "planted-notify-token"


class Host(ExitStack):
    def __init__(self, folder, vendor="smoobu"):
        super().__init__()
        self.folder, self.vendor, self.draft = folder, vendor, "Yes, in the yard."
        self.account = Account()
        self.loft, self.villa = map(self.account.add_listing, ("Garden Loft", "Villa Río"))
        self.model = self.enter_context(scripted(self._complete))
        self.phone = self.enter_context(scripted(answer({})))
        self.keys = self._start_channel() | {
            "ANTHROPIC_API_KEY": MODEL_KEY,
            "STAYGUARD_NOTIFY": f"{self.phone.url.replace('http', 'json')}/{NOTIFY_TOKEN}",
        }
        self.init = ["init", "--channel", vendor, "--time-zone", "Europe/Rome"]
        self.init += ["--model", "anthropic", "--model-url", self.model.url]
        self.init += ["--base-url", self.fake.url] * (vendor != "gateway")

    def _start_channel(self):
        if self.vendor == "gateway":
            self.fake = self.enter_context(FakeEndpoint(self.account, hang=0.01))
            (self.folder / "gateway.toml").write_text(self.fake.settings())
            return {"GATEWAY_KEY": self.fake.key}
        kind = FakeSmoobu if self.vendor == "smoobu" else FakeBeds24
        self.fake = self.enter_context(kind(self.account, limit=None, hang=0.01))
        if self.vendor == "beds24":
            return {"BEDS24_INVITE_CODE": self.fake.invite_code}
        return {"SMOOBU_API_KEY": self.fake.key, "SMOOBU_API_SECRET": self.fake.secret}

    def _complete(self, _):
        if self.draft is None:
            return answer({"type": "error", "error": {"message": MODEL_KEY}}, 401)
        content = [{"type": "text", "text": self.draft}]
        return answer({"type": "message", "content": content, "stop_reason": "end_turn"})

    def fill_houses(self):
        for name, code in (("garden-loft", LOFT_CODE), ("villa-rio", VILLA_CODE)):
            with open(self.folder / "casa" / f"{name}.md", "a", encoding="utf-8") as file:
                file.write(f"Key box: {code}\n\n## Extras\nA cot costs €12. Park in the yard.\n")

    def edit_settings(self, old, new):
        path = self.folder / "stayguard.toml"
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")

    def guest(self, text="Is there parking?", arrives_in=7, **details):
        now = datetime.now(UTC)
        check_in = now.astimezone(ZoneInfo("Europe/Rome")).date() + timedelta(arrives_in)
        thread = self.account.add_reservation(
            self.loft, check_in, check_in + timedelta(3), **details
        )
        self.account.guest_writes(thread, text, at=now - timedelta(minutes=10))
        return thread

    @property
    def sent(self):
        return [call.text for call in self.account.send_calls]

    @property
    def alerts(self):
        return [json.loads(each.body)["title"] for each in self.phone.requests]
