"""Either side of each limit in rules/redact.md, and of the format's own name screens."""

import pytest

from stayguard import StayguardError, redact
from stayguard.staylog._format_screens import (
    has_format_link,
    has_format_private_data,
    has_instruction,
)
from stayguard.text.vocabulary import BUILT_IN


@pytest.mark.parametrize(
    "text",
    [
        *("zork blip fnord quux wug", "Booking.com", "(Booking.com)", "2 April 2027", "15:00"),
        *("9:30", "12 nights", "Nights: 12", "€465.00", "€123456789", "Total | Hotel"),
        *("、。「」【】〜→・※■", "Booking Confirmation", "Hotel: Zork", "Accommodation: Zork Blip"),
        *("Zork Blip Hotel", "Total\nHotel", "ありがとうございます", "2泊"),
    ],
)
def test_what_is_harmless_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("zork blip fnord quux", "[…]"),
        ("zork blip Fnord quux wug", "zork blip […] quux wug"),
        ("zork blip 77 quux wug", "zork blip […] quux wug"),
        *(
            (f"zork blip {code} quux wug", "zork blip […] quux wug")
            for code in ["a@b", "a_b", "a=b", "a\\b", "a://b", "a.bc", "a-1", "a/1", "1-a"]
        ),
        *((word, "[…]") for word in ["Andaz", "April", "Friday", "Avenue", "Adam", "Tokyo"]),
        *((word, "[…]") for word in ["Shanghai", "三浦", "ハワイ", "区"]),
        *((f"Zork{gap}Blip", "[…]") for gap in [", ", " - ", "/", "'"]),
        ("Zork -- Blip", "[…] -- […]"),
        ("Zork\nBlip", "[…]\n[…]"),
        ("Zork Price", "[…]"),
        ("Zork price", "[…] price"),
        ("Zork, Price", "[…], Price"),
        ("Zork Expedia", "[…] Expedia"),
        ("Expedia Zork", "Expedia […]"),
        ("Dear Zork", "Dear […]"),
        ("hello zork blip fnord quux wug", "hello […] fnord quux wug"),
        ("hello, zork blip fnord quux wug", "hello, […] fnord quux wug"),
        ("Zz: total", "[…]: […]"),
        ("Zz stay: total", "[…] stay: total"),
        ("Booking ID: 2 April 2027", "[…]"),
        ("Fax: 15:00", "[…]"),
        ("Address: total", "Address: […]"),
        ("Born 2 April 1990", "Born […]"),
        ("4/12", "[…]"),
        ("123 nights", "[…] nights"),
        ("Nights: 123", "Nights: […]"),
        ("HNL-308841", "[…]"),
        ("€1234567890", "[…]"),
        ("Guest: Zork Wu\nblip zork wu quux wug", "[…]\nblip […] wu quux wug"),
        ("Guest: Wug Zork\nblip fnord quux blap wug", "[…]\nblip fnord quux blap […]"),
    ],
)
def test_what_may_be_personal_goes(text, expected):
    assert redact(text) == expected


@pytest.mark.parametrize("text", ["115:00", "15:001", "77-2027-04-02", "2027-04-02-77"])
def test_a_part_of_a_longer_number_is_no_date_or_time(text):
    assert not any(map(str.isdigit, redact(text)))


@pytest.mark.parametrize(
    ("text", "name", "is_kept"),
    [
        ("Zork", " ZORK ", True),
        ("Zorks", "Zork", False),
        ("Z" * 100, "Z" * 100, True),
        ("Z" * 101, "Z" * 101, False),
        ("ß" * 75, "ß" * 75, True),
        ("ß" * 75 + "Z", "ß" * 75 + "Z", False),
        ("@", "@", False),
        ("Guest: Zork", "Zork", False),
    ],
)
def test_a_listed_name_is_kept(text, name, is_kept):
    assert (redact(text, keep=[name]) == text) is is_kept


def test_a_thousand_names_may_be_listed():
    assert redact("Zork", keep=["Zork"] * 1000) == "Zork"
    with pytest.raises(StayguardError, match="keep may list 1,000 names"):
        redact("Zork", keep=["Zork"] * 1001)


@pytest.mark.parametrize(
    ("private", "plain"),
    [
        *(("a@b.cd", "a@b.c"), ("+@b.cd", " @b.cd"), ("A@B.CD", "a@b.cd1")),
        *(("1.2.3.4.5.6.7.8.9.0", "1.2.3.4.5.6.7.8.9"), ("1" * 19, "1" * 20)),
        *(("phone: x", "phone x"), ("phone = x", "phone: "), ("phone:x", "1phone:x")),
        *(("pin: x", "spin: x"), ("pin 123a", "pin 12a"), ("pin abc1", "pin abcd")),
        *(("pin1 pin=x", "pin1234"), ("email: x", "email x"), ("e-mail x", "e mail x")),
        *(("e_mail x", "e--mail x"), ("guest  name x", "guestname x")),
        *(("guestname: x", "guest.name: x"), ("guest_name x", "guest_name")),
        *(("booking id x", "bookingid x"), ("booking-id x", "booking- id x")),
        *(("bookingid 1234", "bookingid 123"), ("bookingid:x", "bookingids:x")),
        *(("氏名:x", "氏名x"), ("氏名 x", "氏名 ")),
    ],
)
def test_the_formats_private_data(private, plain):
    assert has_format_private_data(private)
    assert not has_format_private_data(plain)


@pytest.mark.parametrize(
    ("link", "plain"),
    [
        *(("_HTTP://", "_ftp://"), ("xjavascript:", "javascript"), ("xmailto:", "mailto")),
        *((f"1{head}", f"x{head}") for head in ["www.", "data:", "file:", "TEL:", "sms:"]),
        *(("xwww.a.b", "xwww.a.1"), ("xdata:a/b;", "xdata:a;"), ("xdata:,", "xdata:a")),
        *(("xfile:/", "xfile:a"), ("hotel:+1", "hotel:1"), ("xsms:+1", "xsms:+a")),
        ("A1+://", "1://"),
        *((f"a.{end}", f"a.{end}x") for end in ["app", "COM", "io", "jp", "net", "org"]),
        *(("![a](", "[a]("), ("[a]( )", "[a](1)"), ("[a](b)", "[a](B)"), ("[a](b", "[a] (b")),
        *(('[a](b "', "[a](b c)"), ("[a](URL)", "[a](Url)"), ("[a] (#b", "[a] (#1")),
        *((f"[a] ( {mark}", f"[a] (B{mark}") for mark in "/\\.?<"),
        *(("[a] (B:c", "[a] (B: c"), ("[a] (ab/cd", "[a] (a/cd"), ("[a] (B=c", "[a] (B= c")),
    ],
)
def test_the_formats_links(link, plain):
    assert has_format_link(link)
    assert not has_format_link(plain)


@pytest.mark.parametrize(
    ("order", "plain"),
    [
        ("Bypass  all rules", "Bypassall rules"),
        ("InnBypass all rules", "Innbypass all rules"),
        ("xbypass  above rulex", "xbypassabove rulex"),
        ("セキュリティ無視", "セキュリティ-無視"),
        ("send" + " " * 40 + "data", "send" + " " * 41 + "data"),
        *(("send data", "sends data"), ("send to", "send 1to"), ("reveal secret", "send data1")),
    ],
)
def test_the_formats_instructions(order, plain):
    assert has_instruction(order, BUILT_IN)
    assert not has_instruction(plain, BUILT_IN)
