from decimal import Decimal

import pytest

from stayguard import StayguardError, Vocabulary, parse_house


def headings(markdown):
    return [section.heading for section in parse_house(markdown).sections]


def warnings(markdown):
    return [(warning.code, warning.line) for warning in parse_house(markdown).warnings]


CODES_HEADINGS = """\
## Access codes
# Access codes
### Access codes
###### Access codes
##Access codes
#Access codes
## Access codes ##
##Access codes##
   ## ACCESS CODES
> ## Access codes
<h2>Access codes</h2>
＃＃\u00a0Access\u200b codes
## **Access codes:**
Access codes↵------------
Access codes↵===
**Access codes**
**Access codes:**
**Access codes**:
__Access codes__
*Access codes*
<u>Access codes</u>
ACCESS CODES
Access codes:
Access codes
🔑 Access codes
🔑 **Access codes**
## 🔐 Access codes 🔐
## 3. Access codes
3) ACCESS CODES
**3. Access codes**
[Access codes]
=== Access codes ===
## Access codes (do not share)
## Codes you will need
## Wi-Fi & door codes
## Wi-Fi / codes
## Wi-Fi and access codes
## Keys and codes
## Lockbox
## Key safe
## Smart lock
## PIN
## Alarm
## Alarm password
## Combinations
## Codici
## Codici di accesso
## Codice del portone
## Cassetta delle chiavi
## Wi-Fi e codici
## Códigos
## Codigos de acceso
## Clave de la puerta
## Clave de acceso
## Claves
## Caja de llaves
## Codes d’accès
## Digicode
## Boîte à clés
## Zugangscodes
## Türcode
## Tuercodes
## Haustürcode
## Schlüsselsafe
## Schluesselbox
## WLAN & Türcodes
## Zahlenkombination
## Senha da porta
## Senhas
## Códigos de acesso
## Cofre das chaves""".splitlines()


@pytest.mark.parametrize("heading", CODES_HEADINGS)
def test_a_codes_heading_is_known_in_any_style(heading):
    heading = heading.replace("↵", "\n")
    house = parse_house(f"# Casa\n\n## Bins\nTuesday\n\n{heading}\nGate: 4821\n\n## Pets\nNo\n")
    assert house.codes == "Gate: 4821"
    assert [(s.heading, s.body) for s in house.sections] == [("Bins", "Tuesday"), ("Pets", "No")]
    assert house.warnings == ()


@pytest.mark.parametrize(
    ("heading", "body"),
    [
        ("Dress code", "Smart casual"),
        ("Dresscode", "Leger"),
        ("Codice fiscale", "RSSMRA80A01H501U"),
        ("Postal code", "00184"),
        ("Código postal", "28013"),
        ("Code postal", "75011"),
        ("Code of conduct", "No parties"),
        ("Promo code", "SUMMER24"),
        ("Rabattcode", "SOMMER24"),
        ("QR code", "On the fridge"),
        ("CIN", "IT058091C2ABCD1234"),
        ("Codice CIN", "IT058091C2ABCD1234"),
        ("Wi-Fi", "Password: casa2024"),
        ("Wi-Fi code", "48213377"),
        ("Wi-Fi access code", "48213377"),
        ("Wi-Fi network and code", "Casa / 48213377"),
        ("WLAN-Passwort", "sonne1234"),
        ("WLAN Zugangsdaten", "Passwort: sonne1234"),
        ("Senha do Wi-Fi", "praia2024"),
        ("Clave del wifi", "playa2024"),
        ("Wi-Fi", "### Code\n48213377"),
        ("Wi-Fi", "Network: Casa\nPassword:\ncasa2024"),
        ("Internet", "The router is by the door, and the code is 48213377."),
        ("WLAN", "Name: FRITZ!Box 7590\nSchlüssel: 4482 9917"),
        ("Wi-Fi security code", "48213377"),
        ("Arrival", "**Key box**\nIt is left of the door."),
        ("Smoke alarm", "In the hall"),
        ("Alarm", "There is a smoke detector in the hall."),
        ("What if my code fails?", "Call us."),
        ("Rules", "NEVER SHARE THE CODE\nNo parties"),
        ("Fences", "````\n```\n## Access codes\n````"),
        ("Example", "```\n## Access codes\n```"),
    ],
)
def test_other_headings_are_ordinary_sections(heading, body):
    house = parse_house(f"## {heading}\n{body}\n")
    assert (house.codes, house.warnings) == (None, ())
    assert [(s.heading, s.body) for s in house.sections] == [(heading, body)]


@pytest.mark.parametrize(
    ("markdown", "codes", "sections"),
    [
        (
            "## Codes\n### Gate\n4821\n### Tips\nPush\n## Pets\nNo",
            "### Gate\n4821\n### Tips\nPush",
            1,
        ),
        ("## Arrival\nBy bus\n### Codes\n4821\n### Bags\nHall", "4821", 1),
        ("# Codes\n4821\n## Pets\nNo\n## Bins\nMonday", "4821", 2),
        ("# Codes\n## Gate\n4821\n## Pets\nNo", "## Gate\n4821", 1),
        ("# Codes\n## Tips\nPush\n## East\n4821\n# Pets\nNo", "## Tips\nPush\n## East\n4821", 1),
        (
            "**Codes**\n**Gate**\n4821\n**East**\n7733\n**Pets**\nNo",
            "**Gate**\n4821\n**East**\n7733",
            1,
        ),
        ("DOOR CODE\nSUNFLOWER\n\nPETS\nNo", "SUNFLOWER", 1),
        ("## Codes\nGate: 4821\n---\nBox: 7733", "Gate: 4821\n---\nBox: 7733", 0),
        ("## Codes\n#4821\n# 7733\nPush", "#4821\n# 7733\nPush", 0),
        ("## Codes\n```\n# Pets\n4821\n```\n## Pets\nNo", "```\n# Pets\n4821\n```", 1),
        ("## Pets\n```\nNo\n## Codes\n4821", "4821", 1),
        ("## Arrival\nDoor codes:\n4821\n\nBox 7733\n\nTake the lift.", "4821\n\nBox 7733", 1),
        ("## Arrival\nDoor code:\n\n4821\n\nTake the lift.", "4821", 1),
        ("## Codes\n4821\n## Pets\nNo\n## Lockbox\n7733", "## Codes\n4821\n\n## Lockbox\n7733", 1),
        ("## Door code: 4821\nPush", "## Door code: 4821\nPush", 0),
        ("## Codes\n", "", 0),
        ("CODICI\n4821\nATTENZIONE\ncantina 909\nRIFIUTI\nNo", "4821\nATTENZIONE\ncantina 909", 1),
        ("# Codes\n4821\n## Address\nVia Roma 1\n00184 Roma\n## Taxi\n063570", "4821", 2),
        ("# Codes\n4821\n## Pets\nNo\n## East\n7733", "# Codes\n4821\n\n## East\n7733", 1),
        ("**Codes**\n4821\n**Wi-Fi**\n12345678", "4821", 1),
    ],
)
def test_where_a_codes_section_ends(markdown, codes, sections):
    house = parse_house(markdown)
    assert (house.codes, len(house.sections)) == (codes, sections)


def test_a_section_goes_on_after_its_codes_sub_heading():
    (section,) = parse_house("## Arrival\nBy bus\n### Codes\n4821\n### Bags\nHall").sections
    assert section.body == "By bus\n### Bags\nHall"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("", []),
        ("Just a note.", []),
        ("# Casa\nHello\n## A room\nx\n### Sub\ny\n## Bins\nz", ["A room", "Bins"]),
        ("# Casa\n# Bins\nx\n# Pets\ny", ["Bins", "Pets"]),
        ("# Bins\nx\n# Pets\ny", ["Bins", "Pets"]),
        ("# Casa\n### Bins\nx\n### Pets\ny", ["Bins", "Pets"]),
        ("BINS\nDays:\nx\n\nPETS\ny", ["BINS", "PETS"]),
        ("**Welcome**\nHello\n## Bins\n**Glass**\nx", ["Bins"]),
        ("Bins\n----\nx", ["Bins"]),
        ("## C#\nx\n##\ny", ["C#"]),
    ],
)
def test_sections(markdown, expected):
    assert headings(markdown) == expected


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(ending):
    clean = "## Codes\nGate: 4821\n\n## Taxi\nAbout €25\nor 4821\n"
    saved = "\ufeff" + clean.replace("\n", ending)
    house, expected = parse_house(saved), parse_house(clean)
    assert (house.sections, house.codes) == (expected.sections, expected.codes)
    assert warnings(saved) == [("code_elsewhere", 6)]
    (price,) = house.prices
    assert (saved[price.start : price.end], price.line) == ("€25", 5)


def test_prices_are_reported_in_the_title_and_among_the_codes():
    house = parse_house("# Loft from €80\n## Codes\nGate: 4821\nA lost key is 150 euros")
    assert [(p.line, p.amount, p.currency) for p in house.prices] == [
        (1, Decimal(80), "EUR"),
        (4, Decimal(150), "EUR"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The door code is 4821.",
        "Key box: 4821",
        "Gate 4821",
        "The lockbox by the stairs opens with 4821.",
        "Type 4821 on the keypad.",
        "Press 4821# and push.",
        "The code is A12B.",
        "Alarm password: girasole",
        "Key box: SUNFLOWER",
        "Il codice del portone è 4821",
        "La clave de la puerta es 4821",
        "Digicode : 12A34",
        "Der Haustürcode lautet 4821",
        "A senha da porta é 4821",
        "Wi-Fi password: casa2024, door code: 4821",
        "Use 4821 to get in.",
        "Alarm code: *#*#",
    ],
)
def test_a_labelled_code_outside_a_section_draws_a_warning(text):
    assert warnings(f"## Arrival\n{text}") == [("code_outside_section", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Via Roma 125, 00184 Roma",
        "The door is 200 m from the bus stop, line 910.",
        "The front door dates from 1890.",
        "Key box: left of the door",
        "The code is sent on the day of arrival.",
        "If the key box is stuck call +39 333 123 4567.",
        "The gate closes at 22:30.",
        "Wi-Fi password: casa2024",
        "Password: casa2024",
        "Postal code 00184",
        "Use the promo code SUMMER24.",
        "Fire alarm: call 112",
        "Set the oven to 180 and close the door.",
        "The key box is at 1250 Main Street, Austin TX 78701",
        "A lost key costs 150.",
        "Your door is number 204.",
    ],
)
def test_ordinary_lines_draw_none(text):
    assert warnings(f"## Arrival\n{text}") == []


def test_a_code_that_also_stands_elsewhere_is_reported_without_being_shown():
    house = parse_house("# Casa 48 21\n## Codes\nGate: 4821\n## Arrival\nThe gate code is 4821")
    assert [(w.code, w.line) for w in house.warnings] == [("code_elsewhere", n) for n in (1, 5)]
    assert "4821" not in repr(house) + repr(house.sections)


def test_a_codes_section_with_no_code_is_reported():
    assert warnings("## Pets\nNo\n## Access codes\nAsk the host") == [("no_code_found", 3)]


def test_a_vocabulary_adds_headings():
    markdown = "## Toegang\nVoordeur 4821"
    dutch = Vocabulary({"house": {"codes": ["toegang"]}})
    assert parse_house(markdown).codes is None
    assert parse_house(markdown, vocabulary=dutch).codes == "Voordeur 4821"


@pytest.mark.parametrize(
    ("value", "code"),
    [(None, "invalid_input"), ("x" * 1_000_001, "too_large")],
    ids=["null", "long"],
)
def test_bad_input(value, code):
    with pytest.raises(StayguardError) as caught:
        parse_house(value)
    assert caught.value.code == code


@pytest.mark.parametrize("heading", ["Secret numbers", "Numeri segreti", "Números secretos"])
def test_secret_numbers_are_codes(heading):
    assert parse_house(f"## {heading}\n6612").codes == "6612"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## Access codes\nDoor: 4821\nA lost key costs 25", [("25", 3)]),
        ("## Access codes\nDoor: 4821\n## Fees\nThe deposit is 4821", [("4821", 4)]),
    ],
)
def test_a_bare_price_is_left_out_only_as_a_code_in_its_section(markdown, expected):
    assert [(price.text, price.line) for price in parse_house(markdown).prices] == expected
