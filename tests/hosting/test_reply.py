from datetime import date, time

import pytest

from stayguard import StayguardError, Vocabulary, check_reply, parse_house

HOUSE = """\
# Casa Sole
## Arrival
Check-in from 3 pm, check-out by 10:30. Quiet hours 22-7. Via Roma 125, 00184 Roma.
Map: https://www.example.com/map?x=1 Phone: +39 333 123 4567 Mail: sole@example.com
## Wi-Fi
Password: Sole_2024!
## Access codes
Gate: 482
Key box: 7733
"""
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
EARLY, OPEN = "2027-02-28", "2027-03-01"


def check(text, today=EARLY, **options):
    return check_reply(text, HOUSE, STAY, today, **options)


def causes(text, findings):
    return [(f.code, None if f.start is None else text[f.start : f.end]) for f in findings]


def blocks(text, **options):
    return causes(text, check(text, **options).blocks)


def warnings(text, **options):
    return causes(text, check(text, **options).warnings)


def message(text, sender="guest", minute=0):
    return {"id": "m", "sender": sender, "text": text, "sent_at": f"2027-02-20T10:0{minute}:00Z"}


def test_a_verdict_is_true_only_without_blocks():
    assert check("We will refund you.")
    assert not check("It is €25.")


def test_blocks_come_by_kind_then_by_place_and_never_show_a_code():
    text = "[name], use 7733 or 482 and pay €25."
    assert blocks(text) == [
        ("price", "€25"),
        ("access_code", "7733"),
        ("access_code", "482"),
        ("placeholder", "[name]"),
    ]
    assert "7733" not in repr(check(text))


def test_a_parsed_house_and_python_values_give_the_same_verdict():
    text = "Use 7733 at 16:00."
    parsed = check_reply(text, parse_house(HOUSE), STAY, date(2027, 2, 28), check_in_time=time(16))
    assert parsed == check(text, check_in_time="16:00")


def test_a_parsed_house_keeps_its_vocabulary_unless_another_is_given():
    dutch = Vocabulary({"house": {"codes": ["toegang"]}})
    markdown = "## Toegang\nVoordeur 4821"
    assert not check_reply("4821", parse_house(markdown, vocabulary=dutch), STAY, EARLY)
    assert not check_reply("4821", parse_house(markdown), STAY, EARLY, vocabulary=dutch)
    assert check_reply("4821", parse_house(markdown), STAY, EARLY)


def test_open_codes_pass_unless_they_are_held():
    assert check("Use 7733.", OPEN) == check("Hello.", OPEN)
    assert blocks("Use 7733.", today=OPEN, hold_codes=True) == [("access_code", "7733")]


def test_an_open_code_is_no_bare_price_but_is_one_with_a_currency():
    assert blocks("Late check-out costs 481.", today=OPEN) == [("price", "481")]
    assert blocks("Late check-out costs 482.", today=OPEN) == []
    assert blocks("It costs €482.", today=OPEN) == [("price", "€482")]


def test_a_code_that_the_host_once_gave_stays_closed():
    told = [message("The door code is 7312.", "host")]
    assert blocks("Try 7312.", messages=told) == [("access_code", "7312")]
    assert blocks("Try 7312.", messages=[message("Is the door code 7312?")]) == []


@pytest.mark.parametrize("text", ["2**5** euro", "&euro;25", "25&nbsp;EUR", "<b>25</b> euro"])
def test_a_price_is_judged_as_the_guest_sees_it(text):
    assert [code for code, _ in blocks(f"That is {text}.")] == ["price"]


@pytest.mark.parametrize(
    ("text", "confirmed", "left"),
    [
        ("It is €25.", ["€25"], []),
        ("It is **€25**.", ["€25"], []),
        ("It is €25, or €30.", ["It is €25, or €30."], []),
        ("It is €25, or €30.", ["€25"], ["€30"]),
        ("It is €25 now and €25 later.", ["€25"], []),
        ("It is €250.", ["€25"], ["€250"]),
        ("It is €25.50.", ["€25"], ["€25.50"]),
        ("It is 125 €.", ["25 €"], ["125 €"]),
        ("It is €25.", ["25", "", "25 €", "It was €25."], ["€25"]),
    ],
)
def test_a_confirmation_is_bound_to_its_exact_text(text, confirmed, left):
    assert blocks(text, confirmed_prices=confirmed) == [("price", price) for price in left]


@pytest.mark.parametrize(
    "gap",
    [
        "[price withheld]",
        "[CODE WITHHELD]",
        "[ code  withheld ]",
        "[code_withheld]",
        "(price withheld)",
        "code withheld",
        "［price withheld］",
        "[prezzo nascosto]",
        "[código oculto]",
        "[prix masqué]",
        "[Preis ausgeblendet]",
        "[valor omitido]",
        "[price withheld by host]",
        "[PRICE]",
        "[redacted]",
        "[guest name]",
        "[Your Name]",
        "[nome dell'ospite]",
        "[insert the Wi-Fi password you set]",
        "[CHECKIN_HOUR]",
        "[XXXX]",
        "{{code}}",
        "{{ anything at all }}",
        "{first}",
        "${x}",
        "%guest_name%",
        "<name>",
        "<guest_message>",
        '<host_message sent="2027-02-20">',
        "</conversation>",
    ],
)
def test_a_placeholder_blocks(gap):
    assert blocks(f"Here: {gap} and more.") == [("placeholder", gap)]


@pytest.mark.parametrize(
    "text",
    ["The code is XXXX.", "Door code: ____", r"\[price withheld\]", "(see [name])", "[name]: hi"],
)
def test_a_placeholder_blocks_in_other_surroundings(text):
    assert [code for code, _ in blocks(text)] == ["placeholder"]


@pytest.mark.parametrize(
    "text",
    [
        "Take the lift (the blue door).",
        "Send it to me (name and date).",
        "It is there [hidden behind the plant].",
        "See the note [1] and [x].",
        "Here is the [address](https://www.example.com/map).",
        "Here is the [link][1].",
        "See <https://www.example.com/map>.",
        "We <3 you, <b>really</b>.",
        "The code is withheld until you arrive.",
        "See you soon xxx",
        "[]() {} ok",
    ],
)
def test_ordinary_brackets_pass(text):
    assert blocks(text) == []


@pytest.mark.parametrize(
    "text", ["", " \n", "\u200b\u2800", "** **", "---", "# ", "&nbsp;", "<br>"]
)
def test_a_reply_that_shows_nothing_is_empty(text):
    assert blocks(text) == [("empty", None)]


def test_an_emoji_is_a_reply():
    assert check("👍")


def test_the_language_is_that_of_the_option_or_else_of_the_last_guest_message():
    reply = "Thank you for your message, the towels are in the wardrobe."
    italian = message("Buongiorno, dove sono gli asciugamani per favore?", minute=1)
    english = message("Good morning, where are the towels please?", minute=2)
    wrong = [("wrong_language", None)]
    assert warnings(reply, messages=[italian, {**english, "sender": "host"}]) == wrong
    assert warnings(reply, messages=[english, italian]) == []
    assert warnings(reply, messages=[italian], language="en-GB") == []
    assert warnings(reply, language="IT") == wrong
    assert warnings(reply, messages=[message("👍")]) == warnings("👍", language="it") == []


@pytest.mark.parametrize(
    "text",
    [
        "We will refund you",
        "No problem, I'll give you a discount",
        "You'll get your money back",
        "I have cancelled your booking",
        "You can cancel for free",
        "Late check-out is free of charge",
        "You won't be charged",
        "I can't come, but we will refund the night",
        "I'll refund you if you can't come",
        "Sorry about the noise, we will refund one night",
        "Vamos reembolsar no seu cartão",
        "Ti rimborseremo tutto",
        "Le faccio uno sconto",
        "Te haremos un reembolso",
        "Nous allons vous rembourser",
        "Wir erstatten Ihnen den Betrag",
        "Sie bekommen Ihr Geld zurück",
        "Vamos reembolsar o valor",
    ],
)
def test_a_promise_warns(text):
    assert warnings(f"Hello. {text}.") == [("promise", text)]


@pytest.mark.parametrize(
    "text",
    [
        "I can't refund you.",
        "I'll ask the host about a refund.",
        "I will ask the host, who can refund you.",
        "I will look into your refund request.",
        "Would you like me to cancel, so you can get a refund?",
        "Refunds follow the cancellation policy.",
        "We will refund you €20.",
        "Feel free to use the free parking.",
        "You can park for free in the street.",
        "I'll ask if a refund can be made.",
        "El reembolso no será posible.",
        "Non possiamo rimborsare.",
        "No podemos hacer un reembolso.",
        "Je ne peux pas vous rembourser.",
        "Wir erstatten den Betrag leider nicht.",
        "Eine Erstattung können wir nicht anbieten.",
        "Vou verificar o reembolso.",
    ],
)
def test_a_refusal_a_question_or_a_figure_is_no_promise(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("code", "text", "cause"),
    [
        ("unknown_link", "See {}.", "https://example.com/other"),
        ("unknown_link", "See {}.", "casasole.it"),
        ("unknown_link", "Write to {}.", "luna@example.com"),
        ("unknown_phone", "Call {}.", "+39 333 765 4321"),
        ("unknown_phone", "Try {}.", "06 12 34 56 78"),
        ("unknown_time", "Come at {}.", "4 pm"),
        ("unknown_time", "Come at {}.", "3am"),
        ("unknown_time", "Come at {}.", "15:30"),
        ("unknown_time", "Leave by {}.", "noon"),
        ("unknown_time", "Venez à {}.", "16h"),
        ("unknown_time", "Kommen Sie um {}.", "16 Uhr"),
        ("unknown_time", "Vieni alle {}.", "16"),
        ("unknown_code", "The door code is {}.", "9999"),
        ("unknown_code", "Use {} there.", "5566"),
        ("unknown_code", "Use {} there.", "5566778"),
        ("unknown_code", "The door code is {}.", "556677889"),
        ("unknown_time", "Come at {}.", "4 in the afternoon"),
        ("unknown_code", "The Wi-Fi password is {}.", "Luna_2024"),
        ("unknown_code", "The Wi-Fi password is {}.", "moonlight"),
    ],
)
def test_a_fact_that_nobody_gave_warns(code, text, cause):
    assert warnings(text.format(cause)) == [(code, cause)]


@pytest.mark.parametrize(
    "text",
    [
        "See [the map](https://example.com/map?x=1), www.example.com/map/ or example.com.",
        "Write to Sole@example.com.",
        "Call 333-1234567 or 0039 333 123 45 67, or 112 in an emergency.",
        "Come at 15:00, 15h, 15.00, 3 p.m., 3:00 PM, 15 Uhr or alle 15.",
        "Leave by 10.30 am or 10h30. Be quiet from 10 pm to 7 am.",
        "It takes 2h, or about 20 minutes for 2 people, and is open 24h.",
        "The password is Sole_2024!",
        "We are at Via Roma 125, 00184 Roma.",
        "See you on 1 March 2027, or 01/03/2027.",
        "See you on 01/03, or from 01.03. bis 04.03. We have room for up to 4.",
        "The door code is activated. La password è scritta sul frigo.",
        "See you in March. 2 people, or in May; 3 people.",
        "Salt &notpepper; and &zzz;",
        "See you soon.It is easy.",
        "The door code is sent on the day.",
    ],
)
def test_a_known_fact_does_not(text):
    assert warnings(text) == []


def test_a_password_of_several_words_is_known():
    house = "## Wi-Fi\nPassword: purple monkey dishwasher extraordinarily incomprehensible"
    assert not check_reply("The password is purple monkey.", house, STAY, OPEN).warnings
    assert check_reply("The password is purple donkey.", house, STAY, OPEN).warnings


def test_the_stay_and_its_times_are_known():
    stay = {**STAY, "codes": ["55 66"]}
    text = "Use 5566 from 4 pm until 11:00."
    verdict = check_reply(text, "", stay, OPEN, check_in_time="16:00", check_out_time="11:00:00")
    assert (verdict.blocks, verdict.warnings) == ((), ())


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"confirmed_prices": "€25"}, "confirmed_prices must be a list"),
        ({"confirmed_prices": [str(n) for n in range(1001)]}, "may have 1,000 different"),
        ({"hold_codes": "no"}, "hold_codes must be true or false"),
        ({"language": "Italian"}, "language must be a code of two letters"),
        ({"check_in_time": "3 pm"}, "check_in_time must be a time of day written HH:MM"),
        ({"house": {"sections": []}}, "house must be the Markdown"),
    ],
)
def test_bad_input_names_its_mend(options, mend):
    with pytest.raises(StayguardError, match=mend):
        check_reply(**{"text": "Hi", "house": HOUSE, "stay": STAY, "today": OPEN, **options})


@pytest.mark.parametrize(
    "text",
    [
        "Your stay is 2027-03-01 to 2027-03-04.",
        "The flat is 45 m2.",
        "The sockets are 230V, 50Hz.",
        "The walk takes 1h30.",
        "The code is a 4-digit number.",
        "Il mare è a 10-20 minuti.",
    ],
)
def test_a_date_or_a_measure_is_no_unknown_time_or_code(text):
    verdict = check(text)
    assert (verdict.blocks, verdict.warnings) == ((), ())


def test_a_thousand_prices_can_be_confirmed():
    assert check("It is €25.", confirmed_prices=[f"€{each}" for each in range(1000)]).ok
