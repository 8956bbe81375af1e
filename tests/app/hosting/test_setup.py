import os
import re
from pathlib import Path

import keyring
import pytest
from keyring.backends import fail

from stayguard_app.hosting.settings import load_settings
from tests.adapters.scripted import answer, closed_port, scripted
from tests.app.hosting.host import LOFT_CODE


def problems(outcome):
    return [each["detail"] for each in outcome.json["checks"] if each["result"] == "problem"]


def test_init_again_adds_new_listings_and_keeps_the_hosts_edits(host):
    host.edit_settings("registers_guests = false", "registers_guests = true  # the law")
    host.edit_settings("[model]", "[model]\ntimeout = 7")
    new = host.account.add_listing("../Attic\n## Codes")
    rows = host.run("init", "--model", "anthropic:other", "--json").json["listings"]
    assert [row["how"] for row in rows] == ["known", "known", "written"]
    settings = load_settings(host.folder)
    assert settings.listings[host.loft].registers_guests
    assert settings.listings[new].house == "casa/attic-codes.md"
    model = settings.model
    assert (model.name, model.base_url, model.timeout) == ("other", host.model.url, 7)
    assert "# the law" in (host.folder / "stayguard.toml").read_text("utf-8")
    assert LOFT_CODE in (host.folder / "casa/garden-loft.md").read_text("utf-8")


def test_init_never_gives_one_file_to_two_flats(new_host):
    for name in ("Garden Loft 2", "Sea View", "Sea view"):
        new_host.account.add_listing(name)
    (new_host.folder / "casa").mkdir()
    for name in ("Garden Loft.md", "sea-view.md", "rio.md"):
        (new_host.folder / "casa" / name).write_text("# Mine")
    rows = new_host.run(*new_host.init, "--json").json["listings"]
    assert [row["house"] for row in rows[:3]] == [
        *("casa/Garden Loft.md", "casa/rio.md", "casa/garden-loft-2.md"),
    ]
    assert [(row["house"], row["candidates"]) for row in rows[3:]] == [
        (None, ["casa/sea-view.md"])
    ] * 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--time-zone", "Mars"], "--time-zone must be"),
        (["--model", "gpt"], "--model must be"),
        (["--model", "ollama"], "name the Ollama model"),
    ],
)
def test_a_refused_init_writes_nothing(new_host, arguments, said):
    outcome = new_host.run(*new_host.init, *arguments)
    assert (outcome.status, said in outcome.err) == (2, True)
    assert list(new_host.folder.iterdir()) == []


@pytest.mark.parametrize("vendor", ["beds24"])
def test_an_invite_code_is_used_once_and_a_zone_is_never_guessed(new_host):
    refused = new_host.run("init", "--base-url", new_host.fake.url)
    assert (refused.status, "--time-zone" in refused.err) == (2, True)
    assert new_host.run(*new_host.init).status == 0
    assert new_host.run("doctor", "--json").json["mode"] == "sending"


@pytest.mark.skipif(os.name != "posix", reason="file modes")
@pytest.mark.parametrize("vendor", ["beds24"])
def test_only_the_owner_can_read_what_is_written(host):
    host.guest()
    host.run("sync")
    paths = [each for each in host.folder.rglob("*") if each.name != ".gitignore"]
    assert {"beds24.sqlite", "beds24-tokens.json"} <= {each.name for each in paths}
    assert [each.name for each in paths if each.stat().st_mode & 0o077] == []


def test_without_settings_or_keys_the_mend_is_named(new_host, monkeypatch):
    assert "run `stayguard init`" in new_host.run("sync").err
    monkeypatch.delenv("SMOOBU_API_SECRET")
    outcome = new_host.run(*new_host.init, "--json")
    assert (outcome.status, outcome.json["error"]["code"]) == (2, "missing_key")


def test_a_key_is_stored_used_and_removed(host, monkeypatch, vault):
    monkeypatch.delenv("SMOOBU_API_SECRET")
    assert host.run("key", "smoobu_api_secret", stdin=f"{host.fake.secret}\r\n").status == 0
    assert host.run("report_status", "--json").json["mode"] == "sending"
    assert host.run("key", "SMOOBU_API_SECRET").out == "Removed.\n"
    assert vault.stored == {}
    assert host.run("key", host.fake.secret).status == 2
    assert host.run("key", "SMOOBU_API_SECRET", host.fake.secret).status == 2
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    refused = host.run("key", "SMOOBU_API_SECRET", stdin=host.fake.secret)
    assert (refused.status, "set the variable" in refused.err) == (2, True)


def test_doctor_tries_every_part(host):
    outcome = host.run("doctor", "--notify", "--json")
    assert (outcome.status, outcome.json["mode"], problems(outcome)) == (0, "sending", [])
    assert (len(host.model.requests), host.alerts) == (1, ["stayguard"])


def test_doctor_names_each_fault_and_shows_no_code(host, monkeypatch):
    host.draft = None
    (host.folder / "casa/villa-rio.md").write_text("\n")
    with open(host.folder / "casa/garden-loft.md", "a") as file:
        file.write(f"Type {LOFT_CODE} at the door.\n")
    host.account.add_listing("Attic")
    with closed_port() as dead:
        addresses = f"{host.keys['STAYGUARD_NOTIFY']} {dead.replace('http', 'json')}"
        monkeypatch.setenv("STAYGUARD_NOTIFY", addresses)
        outcome = host.run("doctor", "--notify", "--json")
    words = ["stayguard init", "is empty", "refused the key", "an address"]
    assert all(word in each for word, each in zip(words, problems(outcome), strict=True))
    assert outcome.status == 1
    assert "also stands here" in outcome.out and LOFT_CODE not in outcome.out


def test_a_refused_key_is_told_to_the_host_once(host, monkeypatch):
    monkeypatch.setenv("SMOOBU_API_SECRET", "d3Jvbmc=")
    assert host.run("doctor", "--json").json["mode"] == "unavailable"
    assert [host.run("sync").status for _ in range(2)] == [2, 2]
    assert host.alerts == ["Guests' messages cannot be read"]


def test_ollama_drafts_too(host):
    body = {"message": {"content": '"Yes."'}, "done": True, "done_reason": "stop"}
    with scripted(answer(body)) as ollama:
        host.run("init", "--model", "ollama:small:1b", "--model-url", ollama.url)
        assert host.run("draft_reply", host.guest(), "--json").json["draft"]["text"] == "Yes."


def test_the_demo_runs_when_the_hosts_model_has_no_key(host, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    outcome = host.run("demo", "--desk", "--json")
    assert (outcome.status, outcome.json["scripted"], outcome.json["send_calls"]) == (0, True, 4)
    assert "ANTHROPIC_API_KEY is not set" in outcome.err


@pytest.mark.parametrize("vendor", ["gateway"])
def test_a_gateway_needs_only_four_operations_and_their_needed_fields(host):
    file = host.folder / "gateway.toml"
    optional = ("listings.", "reservations.", "calendar.")
    lines = [line for line in file.read_text().splitlines() if not line.startswith(optional)]
    file.write_text("\n".join([*lines, 'inbox.fields.reservation_id = "absent"']))
    host.account.stranger_writes("Is May free?")
    assert host.run("doctor").status == 0
    for _ in range(2):
        host.guest()
        report = host.run("sync", "--json").json
        assert (report["drafted"], report["problems"]) == (1, [])
    rows = host.run("check_inbox", "--json").json
    assert [(row["reservation_id"] is None, row["problem"]) for row in rows] == [
        *((False, None), (False, None), (True, None)),
    ]


@pytest.mark.parametrize("vendor", ["beds24"])
@pytest.mark.parametrize("content", [b"\xff\xff\xff", b'{"version": 1, "expires_at": "soon"}'])
def test_a_damaged_token_file_is_named(host, content):
    (host.folder / ".stayguard" / "beds24-tokens.json").write_bytes(content)
    outcome = host.run("sync")
    assert (outcome.status, "beds24-tokens.json cannot be read" in outcome.err) == (2, True)


def test_a_wrong_feed_address_names_its_listing(host):
    host.edit_settings("registers_guests = false", 'ical = "htps://feed.example/SECRET"')
    said = host.run("sync").err
    assert f"listings.{host.loft}.ical" in said
    assert "SECRET" not in said


def test_the_manuals_first_steps(new_host, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text("utf-8")
    lines = re.findall(r"(?m)^stayguard ([^#\n]*)", re.search("(?s)```sh\n(.*?)```", page)[1])
    for name in new_host.keys:
        monkeypatch.delenv(name)
    new_host.guest()
    for name, *words in map(str.split, lines):
        if name == "init":
            words += ["--base-url", new_host.fake.url, "--model-url", new_host.model.url]
        typed = new_host.keys[words[0]] if name == "key" else "a\n"
        assert new_host.run(name, *words, stdin=typed).status == 0
    assert new_host.sent == ["Yes, in the yard."]
