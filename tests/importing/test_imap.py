import logging
import ssl
from datetime import UTC, date, datetime

import pytest
from imapclient import IMAPClient

from stayguard_adapters.imap import Mailbox, MailQuery
from stayguard_adapters.ports import AdapterError
from tests.importing.dovecot import PASSWORD, dovecot
from tests.importing.samples import confirmation, mail

MARCH = {"since": date(2026, 3, 1), "until": date(2026, 3, 31), "limit": 5}
SUBJECT = "Thanks, Zebulon! Your booking is confirmed - 7391550482"
MAILS = [
    (date(2026, 2, 28), "stay@inn.example", "Too early", confirmation("The Savoy")),
    (date(2026, 3, 1), "7391550482@r7391550482.inn.example", SUBJECT, confirmation()),
    (date(2026, 3, 9), "friend@home.example", "Lunch", 'Say "hello" \\ now'),
    (date(2026, 3, 31), "stay@inn.example", "見本 花子様 ご予約の確認", "ホテル青葉のご予約"),
    (date(2026, 4, 1), "stay@inn.example", "Too late", "Hi"),
]


@pytest.fixture(scope="module")
def server():
    with dovecot() as server:
        with IMAPClient("127.0.0.1", server.port, ssl=False) as client:
            client.login("traveller", PASSWORD)
            client.create_folder("旅行")
            for day, sender, subject, text in MAILS:
                message = mail(text, subject, From=sender, To="Zebulon Quill <zq@home.example>")
                noon = datetime(day.year, day.month, day.day, 12, tzinfo=UTC)
                client.append("INBOX", message.as_bytes(), msg_time=noon)
            client.create_folder("Notes")
            client.append("Notes", b"Subject: a note\r\n\r\nAman", msg_time=noon.replace(month=3))
        yield server


def opened(server, password=PASSWORD, **options):
    options = {"port": server.port, "security": "none", **options}
    return Mailbox("127.0.0.1", "traveller", password, **options)


def flags(server):
    with IMAPClient("127.0.0.1", server.port, ssl=False) as client:
        client.login("traveller", PASSWORD)
        client.select_folder("INBOX", readonly=True)
        return client.get_flags(client.search())


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({"sender": "inn.example"}, [4, 2]),
        ({"sender": "inn.example", "limit": 1}, [4]),
        ({"keywords": ("青葉", "予約")}, [4]),
        ({"keywords": ("Aman",), "sender": "home.example"}, []),
        ({"keywords": ('"hello" \\',)}, [3]),
        ({"keywords": ('zz" OR ALL "',)}, []),
    ],
)
def test_searches(server, query, ids):
    with opened(server) as mailbox:
        assert [head.id for head in mailbox.search(MailQuery(**MARCH | query))] == ids


def test_a_mail_without_a_sender_is_listed(server):
    with opened(server, folder="Notes") as mailbox:
        (head,) = mailbox.search(MailQuery(**MARCH, keywords=("Aman",)))
    assert (head.sender_domain, head.subject) == ("", "a note")


def test_a_keyword_with_brackets_or_wildcards_is_only_text(server):
    with opened(server) as mailbox:
        for keyword in ("(NEW)", "zx)", "zx*", "zx%", "{77777}", "紅葉)"):
            assert mailbox.search(MailQuery(**MARCH, keywords=(keyword,))) == ()


def test_listing_and_reading_change_and_log_nothing(server, caplog):
    before = flags(server)
    with caplog.at_level(logging.DEBUG), opened(server) as mailbox:
        heads = mailbox.search(MailQuery(**MARCH, sender="inn.example"))
        assert b"Aman Tokyo" in mailbox.read(2)
        with pytest.raises(AdapterError, match="not in the list"):
            mailbox.read(3)
    assert caplog.text == ""
    assert flags(server) == before == dict.fromkeys(range(1, 6), (b"\\Recent",))
    assert [(head.received.day, head.sender_domain) for head in heads] == [
        (31, "inn.example"),
        (1, "inn.example"),
    ]
    assert "ご予約の確認" in heads[0].subject and "confirmed" in heads[1].subject
    assert not any(each in repr(heads) for each in ("Zebulon", "7391550482", "花子"))


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_tls_checks_the_certificate(server, security):
    options = {"security": security, "port": server.tls_port if security == "tls" else server.port}
    trusting = ssl.create_default_context(cafile=server.certificate)
    with opened(server, ssl_context=trusting, folder="旅行", **options) as mailbox:
        assert mailbox.search(MailQuery(**MARCH, sender="inn.example")) == ()
    with pytest.raises(AdapterError, match="check its certificate"):
        opened(server, **options)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"password": "wrong"}, "unauthorized"),
        ({"folder": "Nowhere"}, "not_found"),
        ({"folder": "INBOX\r\na DELETE x"}, "invalid_input"),
    ],
)
def test_refusals(server, options, code):
    with pytest.raises(AdapterError) as caught:
        opened(server, **options)
    assert caught.value.code == code


def test_no_password_leaves_the_computer_unencrypted(monkeypatch):
    monkeypatch.setattr("stayguard_adapters.imap.IMAPClient", None)  # Nothing can connect.
    with pytest.raises(AdapterError, match="without TLS"):
        Mailbox("mail.invalid", "traveller", PASSWORD, security="none")


@pytest.mark.parametrize(
    "change",
    [
        {"sender": None},
        {"sender": "@"},
        {"keywords": ("ab\r\na LOGOUT",)},
        {"limit": 0},
        {"limit": 51},
        {"until": date(2026, 2, 28)},
        {"until": date(2027, 3, 2)},
    ],
)
def test_a_search_must_be_narrow(change):
    MailQuery(**MARCH | {"sender": "inn.example", "limit": 50, "until": date(2027, 3, 1)})
    with pytest.raises(AdapterError):
        MailQuery(**MARCH | {"sender": "inn.example"} | change)


def test_the_command_lists_and_then_reads_what_is_picked(server, run, monkeypatch, tmp_path):
    monkeypatch.setenv("STAYGUARD_IMAP_PASSWORD", PASSWORD)
    search = f"import mail --host 127.0.0.1 --port {server.port} --security none --user traveller"
    search += " --sender inn.example --since 2026-03-01 --until 2026-03-31"
    assert "needs --limit" in run(*search.split()).err
    listed = run(*search.split(), "--limit", "5")
    assert "2  2026-03-01  inn.example  " in listed.out and "Zebulon" not in listed.out
    assert not (tmp_path / "state").exists()
    picked = run(*search.split(), "--limit", "5", "--json", "--pick", "2,1").json
    assert [(row["hotel_name"], row["status"]) for row in picked["stays"]] == [
        ("Aman Tokyo", "linked")
    ]
    assert [(each["input"], each["code"]) for each in picked["problems"]] == [(2, "not_found")]
