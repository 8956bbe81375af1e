"""The guards. Foreign addresses meet only pure functions; requests go to this file's servers."""

import ssl
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from stayguard_adapters.ucp.errors import Fault, Unsafe
from stayguard_adapters.ucp.web import Web, is_public, may_connect, origin_of


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.0.1", "192.168.0.1", "169.254.1.1"),
        *("100.64.0.1", "192.0.0.8", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1"),
        *("fd00::1", "fec0::1", "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
        "::10.0.0.1",
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address) and not may_connect(address, "https", is_allowed_host=False)


@pytest.mark.parametrize("address", ["172.32.0.1", "2a00::1", "64:ff9b::ac20:1"])
def test_public_addresses_need_https(address):
    assert may_connect(address, "https", is_allowed_host=False)
    assert not may_connect(address, "http", is_allowed_host=True)


def test_what_an_allowed_host_may_be():
    def allowed(address, scheme):
        return may_connect(address, scheme, is_allowed_host=True)

    assert allowed("127.0.0.1", "http") and allowed("10.0.0.1", "https")
    assert not allowed("10.0.0.1", "http") and not allowed("169.254.1.1", "https")


@pytest.mark.parametrize(
    "address",
    ["file:///x", "https://a:b@inn.example", "https://", "https://a:99999", "https://a\n"],
)
def test_malformed_addresses(address):
    with pytest.raises(Unsafe):
        origin_of(address)


def test_one_spelling_of_an_origin():
    assert origin_of("HTTPS://Inn.Example:443/a?b") == "https://inn.example"


@pytest.fixture
def serve():
    servers = []

    def start(respond, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                server.seen.append((self.path, dict(self.headers)))
                with suppress(OSError):
                    respond(self)

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.seen, server.url = [], f"http://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for each in servers:
        each.shutdown()
        each.server_close()


def saying(head, body=b""):
    return lambda handler: handler.wfile.write(f"HTTP/1.0 {head}\r\n\r\n".encode() + body)


def test_a_name_that_leads_to_this_computer_is_refused(serve):
    server = serve(saying("200 OK"))
    with pytest.raises(Unsafe):
        Web(resolve=lambda *_: ["127.0.0.1"]).read(f"https://inn.test:{server.server_port}/")
    assert server.seen == []


def certified(name, folder, newest=ssl.TLSVersion.TLSv1_3):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject, day = x509.Name.from_rfc4514_string(f"CN={name}"), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, folder / "own.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.maximum_version = newest
    context.load_cert_chain(path)
    return context


@pytest.mark.parametrize(
    ("name", "version", "works"),
    [
        ("inn.test", "TLSv1_3", True),
        ("other.test", "TLSv1_3", False),
        ("inn.test", "TLSv1_2", False),
    ],
)
def test_the_checked_address_is_used_and_the_name_verified(
    serve, tmp_path, monkeypatch, name, version, works
):
    server = serve(saying("200 OK", b"hello"), certified(name, tmp_path, ssl.TLSVersion[version]))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
    origin, answers = f"https://inn.test:{server.server_port}", [["127.0.0.1"]]
    web = Web(local=origin, resolve=lambda *_: answers.pop())  # A second look-up would fail.
    if works:
        assert web.read(origin).body == b"hello"
        assert server.seen[0][1]["Host"] == origin.removeprefix("https://")
    else:
        with pytest.raises(Fault) as caught:
            web.read(origin)
        assert not caught.value.left and server.seen == []


def test_redirects_are_counted_and_carry_no_cookie(serve):
    server = serve(saying("302 Found\r\nLocation: /on\r\nSet-Cookie: a=b"))
    assert Web(local=server.url).read(server.url).status == 302
    assert [path for path, _ in server.seen] == ["/", "/on", "/on", "/on"]
    assert not any("Cookie" in headers for _, headers in server.seen)


def test_each_hop_is_checked(serve):
    other = serve(saying("200 OK"))
    server = serve(saying(f"302 Found\r\nLocation: {other.url}"))
    with pytest.raises(Unsafe):
        Web(local=server.url).read(server.url)
    assert other.seen == []


def test_the_size_limit(serve):
    server = serve(saying("200 OK", b"x" * 100))
    assert len(Web(local=server.url, max_bytes=100).read(server.url).body) == 100
    with pytest.raises(Fault, match="over 99 bytes"):
        Web(local=server.url, max_bytes=99).read(server.url)


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_an_answer_that_trickles_for_ever(serve, start):
    def trickle(handler):
        handler.wfile.write(start)
        while handler.wfile.write(b"x"):
            time.sleep(0.02)

    server = serve(trickle)
    with pytest.raises(Fault, match="too long"):
        Web(local=server.url, seconds=0.2).read(server.url)
