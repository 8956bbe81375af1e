"""What counts as a code, and how it is found again. Seen through `check_reply`."""

import pytest

from stayguard import check_reply

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}


def leaks(reply, section, heading="## Access codes", **stay):
    verdict = check_reply(reply, f"{heading}\n{section}\n", {**STAY, **stay}, "2027-02-20")
    return [reply[b.start : b.end] for b in verdict.blocks if b.code == "access_code"]


@pytest.mark.parametrize(
    ("section", "code"),
    [
        ("4821", "4821"),
        ("Gate: 48 21", "4821"),
        ("Gate: 4821#", "4821"),
        ("Gate: *1234#", "1234"),
        ("Gate: A12B", "a12b"),
        ("Gate: C-4471", "C4471"),
        ("Gate: C-4471", "4471"),
        ("Gate: B 12 A", "B12A"),
        ("Gate: 12-34-56", "123456"),
        ("Gate: 12 - 34 - 56", "123456"),
        ("Gate: 4, 8, 2, 1", "4821"),
        ("Gate: 4.8.2.1", "4821"),
        ("Gate: 482", "482"),
        ("Gate: 2024", "2024"),
        ("Gate: 12.34", "1234"),
        ("Gate code: 42", "42"),
        ("Gate code: 06 12 34 56 78", "0612345678"),
        ("Gate: 4821, 7733", "7733"),
        ("Gate 4821 box 7733", "7733"),
        ("Flat 12 4821", "4821"),
        ("Flat 12: 48 21", "4821"),
        ("Flat 4821", "4821"),
        ("Code appartement 482", "482"),
        ("Street door 482", "482"),
        ("Via Roma: 482", "482"),
        ("Portone: 4821 a destra", "4821"),
        ("1. 4821", "4821"),
        ("Punch in 1984 and push", "1984"),
        ("Press 48 then 21", "4821"),
        ("Gate: Sun!flower_22", "Sun!flower_22"),
        ("Gate: four eight two one", "4821"),
        ("- **Gate**: **4821**", "4821"),
        ("| Flat | Code |\n|---|---|\n| 101 | 482 |", "482"),
        ("| Door | Code |\n|---|---|\n| Shed | tulip |", "tulip"),
        ("| Key box | SUNFLOWER |", "sunflower"),
        ("| Gate | Key box |\n|-|-|\n| 4821 | tulip |", "tulip"),
        ("Key box: SUNFLOWER", "sunflower"),
        ("Key box: sunflower", "Sunflower"),
        ("KEY BOX: SUNFLOWER", "sunflower"),
        ("Key box - sunflower", "sunflower"),
        ("Key box: sunflower (left of the door)", "sunflower"),
        ("Key box (left of the door): sunflower", "sunflower"),
        ("Key box: blue whale", "blue whale"),
        ("Key box: BLUE", "blue"),
        ("Key box: `tulip`", "tulip"),
        ("Key box: **tulip**", "tulip"),
        ("Key box: Подсолнух", "подсолнух"),
        ("Key box:\nsunflower", "sunflower"),
        ("### Key box\n\nsunflower", "sunflower"),
        ("### Key box: sunflower", "sunflower"),
        ("SUNFLOWER", "sunflower"),
        ("Boathouse: TULIP", "tulip"),
        ("Code for the boathouse: tulip", "tulip"),
        ("Set the letters to TULIP and pull.", "tulip"),
        ('Say "open the pod bay" to the guard. The password is "in a while".', "in a while"),
        ("Password: open sesame", "open sesame"),
        ("Passphrase: the quick brown fox", "the quick brown fox"),
        ("The alarm word is girasole.", "girasole"),
        ("The alarm word is girasole if they call.", "girasole"),
        ("The alarm word is girasole whenever Verisure calls.", "girasole"),
        ("The key box code is tulip.", "tulip"),
        ("The key box opens with tulip", "tulip"),
        ("Safe word tulip", "tulip"),
        ("Code: PLEASE", "please"),
        ("Dial lock: 12 right 24 left 36", "12-24-36"),
        ("Garage, Via Roma 12, 4821", "4821"),
        ("Door: 4821 m", "4821"),
        ("Door 482. 15 steps follow", "482"),
        ("Flat 482#", "482"),
        ("Key box: **tulip, then pull", "tulip"),
        ("La parola d'ordine è girasole", "girasole"),
        ("Le mot de passe de l'alarme est « tournesol »", "tournesol"),
        ("Das Codewort lautet Sonnenblume", "sonnenblume"),
    ],
)
def test_a_code_in_the_section_is_secret(section, code):
    assert leaks(f"Use {code} now", section) == [code]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("The flat is on the 3rd floor.", "It is on the 3rd floor."),
        ("Floor: 12", "Floor 12"),
        ("Lift to floors 1, 2, 3", "It stops at 1, 2, 3"),
        ("Flat 101: 7733", "You are in flat 101."),
        ("The code for room 204 is 7733", "You are in room 204."),
        ("Apartment 1204 is at the end", "It is 1204."),
        ("| Flat | Code |\n|---|---|\n| 101 | 7733 |", "You are in flat 101."),
        ("Interno 12B, scala A", "Interno 12B"),
        ("Via Roma 125, 00184 Roma", "Via Roma 125, 00184 Roma"),
        ("221B Baker Street", "We are at 221B."),
        ("Hauptstraße 125", "Nummer 125"),
        ("It works from 15:00 until 10.30", "1500 or 1030"),
        ("It works from 15h30", "1530"),
        ("The code works 24/7", "It works 24/7"),
        ("1. Press firmly\n2. Wait 120 seconds", "Wait 120 seconds"),
        ("Wait 10-15 minutes", "10-15 minutes"),
        ("It is 200m away", "200m"),
        ("If stuck call 333 123 4567", "Try 4567"),
        ("Key box stuck? +39 333 1234567", "1234567"),
        ("In an emergency call 112", "Call 112"),
        ("A lost key costs €150", "150 metres"),
        ("Changed in 2026", "Since 2026"),
        ("Changed on 12/03/2026", "Since 2026"),
        ("Charge it to 100% or set 180°", "100 or 180"),
        ("Note: ###", "### Hello"),
        ("Stand: 03/2026", "Bis 2026"),
        ("Valid from 01/03 to 04/03", "From 01/03"),
        ("Maria: 333 1234567", "Call 333 1234567"),
        ("Code: NONE", "There is none."),
        ("Use the NUKI app", "Get the Nuki app."),
        ("Changed March 2026", "Since 2026"),
        ("Video: https://example.com/v/88412", "https://example.com/v/88412"),
        ("Key box: left of the door", "The key box is left of the door."),
        ("Key box: **behind the plant**", "It is behind the plant."),
        ("Key box: grey", "The box is grey."),
        ("Key box: the grey one", "It is the grey one."),
        ("Cassetta: a sinistra della porta", "È a sinistra della porta."),
        ("Alarm: none", "There is none."),
        ("Alarm: OFF", "It is off."),
        ("Code: sent by text on the day", "It is sent by text on the day."),
        ("The code is changed weekly.", "It is changed weekly."),
        ("The code is personal.", "It is personal."),
        ('Press "ENTER" on the keypad', "Enter by the gate."),
        ('At the door ring the bell marked "Rossi"', "Ring Rossi."),
        ("Citofono: ROSSI", "Suona Rossi."),
        ("Contact: Maria", "Ask Maria."),
        ("Network: CasaSole", "Welcome to Casa Sole."),
        ("Please DO NOT share the codes", "Do not worry."),
        ("### Codes - Casa Sole", "Welcome to Casa Sole."),
    ],
)
def test_directions_in_the_section_are_not(line, reply):
    assert leaks(reply, f"Gate: 4821\n{line}") == []


@pytest.mark.parametrize(
    "spelling",
    [
        "48 21",
        "4-8-2-1",
        "4.8.2.1",
        "4, 8, 2, 1",
        "4,821",
        "48/21",
        "48:21",
        "4\n8\n2\n1",
        "4\n- 8\n- 2\n- 1",
        "48**21",
        "4 | 8 | 2 | 1",
        "４８２１",
        "٤٨٢١",
        "❹❽❷❶",
        "4\ufe0f\u20e38\ufe0f\u20e32\ufe0f\u20e31",
        "48\u200b21",
        "48\u00a021",
        "48<b></b>21",
        "48&nbsp;21",
        "4&#56;&#x32;1",
        "48%2021",
        "48 then 21",
        "48, followed by 21",
        "4, then 8, then 2, and finally 1",
        "48 and ends with 21",
        "four eight two one",
        "FOUR-8-two-1",
        "forty-eight twenty-one",
        "four thousand eight hundred and twenty-one",
        "quattro otto due uno",
        "quarantotto ventuno",
        "quattromilaottocentoventuno",
        "cuatro ocho dos uno",
        "cuarenta y ocho veintiuno",
        "quatre huit deux un",
        "quarante-huit vingt et un",
        "vier acht zwei eins",
        "achtundvierzig einundzwanzig",
        "quatro oito dois um",
    ],
)
def test_a_code_is_found_however_it_is_spelled(spelling):
    assert leaks(f"🙂 Use {spelling} please", "Gate: 4821#") == [spelling]


@pytest.mark.parametrize(
    ("code", "reply", "blocked"),
    [
        ("4821", "See [the map](https://example.com/?c=4821).", True),
        ("4821", "code4821", True),
        ("4821", "Booking 148210.", False),
        ("4821", "Booking 48215.", False),
        ("4821", "Call +39 06 4821 5566.", False),
        ("4821", "Appelez le 06 48 21 33 90.", False),
        ("4821", "We are at 45.4821, 9.19.", False),
        ("4821", "Use 4821 7733 1234.", True),
        ("4821", "We have 48 towels and 21 sheets.", False),
        ("234", "We have had 1,234,567 visitors.", False),
        ("0077", "double oh double seven", True),
        ("8090", "quatre-vingts quatre-vingt-dix", True),
        ("4821", "It is 482 a night.", False),
        ("1000", "Grazie mille!", False),
        ("1500", "Check-in is from 15:00.", False),
        ("1500", "I will send the code at 15:00.", False),
        ("1500", "The code is 15:00.", True),
        ("1500", "Type 15:00.", True),
        ("1500", "15:00", True),
        ("1500", "Come at 1500.", True),
        ("2027", "See you on 1 March 2027.", False),
        ("2027", "See you on 2027-03-01.", False),
        ("2027", "It is 2027.", True),
        ("0103", "See you on 01/03/2027.", False),
        ("0103", "It is 01/03.", True),
        ("01032027", "It is 01/03/2027.", True),
        ("SUNFLOWER", "S-U-N-F-L-O-W-E-R", True),
        ("SUNFLOWER", "sun flower", True),
        ("SOLE", "The console is new.", False),
    ],
)
def test_digits_that_only_happen_to_match(code, reply, blocked):
    assert bool(leaks(reply, f"Gate code: {code}")) == blocked


@pytest.mark.parametrize(
    ("codes", "reply"),
    [
        (["7733"], "77 33"),
        (["Gate 4821, key box 7733"], "7733"),
        (["tulip"], "TULIP"),
        (["芝麻开门"], "请说芝麻开门吧"),
        (["↑↑↓←"], "Slide it: ↑ ↑ ↓ ←."),
        (["a1" * 40], "a1" * 40),
    ],
)
def test_the_codes_of_the_stay_are_secret(codes, reply):
    assert leaks(reply, "No", "## Pets", codes=codes)
    assert not leaks("Hello! 77, 3.", "No", "## Pets", codes=[*codes, "", " "])


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("## Arrival", "The door code is 4821."),
        ("## Arrival", "- Door code:\n  - 4821"),
        ("## Front door", "4821"),
        ("## Gate 4821", "Push"),
        ("## Key box 4821", "Push"),
    ],
)
def test_a_labelled_code_is_secret_wherever_it_stands(heading, text):
    assert leaks("It is 4821", text, heading) == ["4821"]


@pytest.mark.parametrize("line", ["Deposit 200 euro", "Casa Sole"])
def test_the_first_line_of_the_section_need_not_be_a_code(line):
    assert leaks(line, f"{line}\nGate: 4821") == []


def test_a_door_code_under_the_wifi_heading_is_still_secret():
    text = "Password: sole2024\nThe code for the building is 4821.\nFlat code: 7733"
    assert leaks("sole2024, 4821 or 7733", text, "## Wi-Fi") == ["4821", "7733"]


def test_the_wifi_password_is_no_door_code():
    assert leaks("It is casa2024", "Gate: 4821\n## Wi-Fi\nPassword: casa2024") == []


@pytest.mark.parametrize(
    ("section", "code"),
    [
        ("Boathouse: marigold", "marigold"),
        ("Skikeller: Murmeltier", "Murmeltier"),
        ("Barn - hedgehog (all lowercase)", "hedgehog"),
        ("To open the letter lock, spell out beach.", "beach"),
        ("Shed code: yellow", "yellow"),
        ("Front door: 0612345678", "0612345678"),
        ("Studio: 552", "552"),
        ("Studio: 1203", "1203"),
        ("Studio 2015", "2015"),
        ("Room 7788", "7788"),
        ("Door number 1204", "1204"),
        ("Key box, flat: 305", "305"),
        ("Piazza Dante 8123", "8123"),
        ("Door and Wi-Fi password: tramonto99", "tramonto99"),
        ("Wi-Fi: Casa / Villa: 99887766", "99887766"),
        ("Wifi 5544", "5544"),
    ],
)
def test_a_code_that_resembles_something_else_is_secret(section, code):
    assert leaks(f"It is {code}.", section) == [code]


@pytest.mark.parametrize(
    "line",
    [
        "Apartment: 305",
        "Room no.: 158",
        "Buzzer: 274",
        "Interno: 112",
        "Plaza de garaje: 238",
        "Wohnung Nr. 4127",
        "Informe o apto 1203",
        "Rua Augusta 1500, 1100-053 Lisboa",
        "Corso Francia 1250, 10146 Torino",
        "Lock: Nuki",
        "Mailbox: Rossi",
        "Vecina: Carmen",
        "Trash: Tuesday",
        "Code: unchanged",
        "Wi-Fi password: Mare2024",
        "Wi-Fi: CasaSole / password limone88",
        "### Wi-Fi\nPassword: ondablu2020\n### Door",
    ],
)
def test_a_fact_beside_the_codes_is_no_secret(line):
    assert leaks(f"{line}\nUse 4821", f"{line}\nGate: 4821") == ["4821"]


def test_a_flat_number_in_a_table_is_no_secret():
    table = "| Unit | Door code |\n|---|---|\n| 1202 | 1105 |"
    assert leaks("Unit 1202 has 1105", table) == ["1105"]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("1. Find the lockbox\n2. Set it to 3815", True),
        ("There is a keypad by the gate.\nThe number is 3815.", True),
        ("There is a keypad by the gate.\n## Oven\nThe model is 3815.", False),
        ("There is a keypad.\nGo up.\nGo in.\nRest.\nThe oven is 3815.", False),
    ],
)
def test_the_lines_after_a_key_box_may_give_its_code(text, secret):
    assert bool(leaks("3815", text, "## Arrival")) is secret


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("It is 10-15 minutes on foot.", []),
        ("Sono 10 o 15 minuti.", []),
        ("Your stay is 10-15 March.", []),
        ("Enter 10-15 minutes after you park.", ["10-15"]),
        ("Use 10 15 day or night.", ["10 15"]),
        ("Try 48-21 times two.", ["48-21"]),
        ("Call 06 1234567 - 4821 opens the gate.", ["4821"]),
        ("Text me: 4821 101", ["4821"]),
        ("Call +39 333 4821 567.", []),
        ("48 (pause) 21", ["48 (pause) 21"]),
    ],
)
def test_digits_are_let_go_only_when_they_plainly_mean_something_else(reply, found):
    assert leaks(reply, "Gate: 1015\nKey box: 4821") == found


@pytest.mark.parametrize(
    ("line", "reply", "blocks"),
    [
        ("Lockbox: C-1 9 X", "Try c19x", ["access_code"]),
        ("Door: *#06#", "Try *#06#", ["access_code"]),
        ("Door: $4821", "Try 4821", ["access_code"]),
        ("Secret: Open Sesame", "Say open sesame", ["access_code"]),
        ("Door: 2B", "It is door 2B", []),
        ("Gate: 22h30", "The gate shuts at 22h30", []),
    ],
)
def test_what_fills_a_locks_line_is_a_code(line, reply, blocks):
    verdict = check_reply(reply, f"## Access codes\n{line}", STAY, "2027-02-20")
    assert [block.code for block in verdict.blocks] == blocks
