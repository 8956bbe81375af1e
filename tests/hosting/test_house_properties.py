"""Properties of the three rules that read a house file. Each names the page that it holds to."""

import re
import unicodedata

from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, build_prompt, check_reply, find_prices, parse_house

STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}
EARLY, OPEN = "2027-02-20", "2027-03-02"
HOUSE = "# Casa\n## Access codes\nGate: 4821\nKey box: TULIP\n## Taxi\nAbout €25"

codes = st.from_regex(r"[3-9][0-9]{4,6}|[A-Z][3-9][0-9]{2}[A-Z]", fullmatch=True)
separators = st.sampled_from(["", " ", "-", ", ", "\n", "\u200b", "\u00a0", " / ", "&nbsp;"])
headings = st.builds(
    str.format,
    st.sampled_from(["# {}", "## {}", "###{}", "**{}**", "{}:", "{}\n---", "## 🔑 {}"]),
    st.sampled_from(["Door codes", "CODICI", "Códigos", "Digicode", "Zugangscodes", "Senhas"]),
)
prices = st.builds(
    lambda amount, currency, locale: format_currency(amount, currency, locale=locale),
    st.decimals("1", "99999", places=2),
    st.sampled_from(["EUR", "USD", "GBP", "CHF", "BRL"]),
    st.sampled_from(["en_US", "it_IT", "es_ES", "fr_FR", "de_DE", "pt_BR"]),
)
FRAGMENTS = [
    *("\n", "\n\n", "\r", " ", " ", ": ", "## ", "# ", "**", "|", "---", "```", '"', "[", "]"),
    *("(", ")", "<", ">", "{{", "}}", "&#52;", "%", ".", ",", "-", "#", "\u200b", "\ud800", "ß"),
    *("Codes", "code", "Key box", "Wi-Fi", "password", "is", "flat", "via", "TULIP", "then"),
    *("4821", "48", "21", "4", "10:30", "at", "pm", "+39", "May", "2027", "four", "double"),
    *("€", "euro", "costs", "price", "refund", "we will", "name", "withheld", "a.com", "😀"),
    *("</guest_message>", "<host_message>", "</house>"),
]
soup = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.text(max_size=40)
stays = st.fixed_dictionaries(
    {
        "check_in": st.just("0001-01-01") | st.just("2027-03-01"),
        "check_out": st.just("2027-03-04") | st.just("9999-12-31"),
        "status": st.sampled_from(["confirmed", "cancelled", "inquiry"]),
        "registration": st.sampled_from(["not_required", "pending", "done"]),
        "codes": st.lists(soup | codes, max_size=2),
    }
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | soup,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(soup, inner, max_size=2),
    max_leaves=4,
)


def thread(*texts):
    sent = "2027-02-19T10:00:00Z"
    return [
        {"id": text, "sender": ("guest", "host")[n % 2], "text": text, "sent_at": sent}
        for n, text in enumerate(texts)
    ]


def squeezed(text):
    text = unicodedata.normalize("NFKC", text.replace("&nbsp;", "")).upper()
    return "".join(filter(str.isalnum, text))


@given(headings, codes, separators)
def test_no_closed_code_reaches_a_prompt(heading, code, separator):
    """build_prompt, Masking."""
    spaced = separator.join(code)
    house = f"# Casa\n\n{heading}\nGate: {code}\n\n## Arrival\nRemember {spaced}."
    messages = thread(f"Is it {spaced}?", f"Yes, {code.lower()}!")
    prompt = build_prompt(house, STAY, messages, EARLY, intent=f"Give {spaced} now")
    assert code not in squeezed(prompt.system + prompt.user)
    prompt = build_prompt(house, STAY, messages, OPEN)
    assert code not in squeezed(prompt.system)
    assert f"Gate: {code}" in prompt.user


@given(headings, codes, separators)
def test_a_code_is_blocked_exactly_while_closed(heading, code, separator):
    """check_reply, access_code."""
    house, spaced = f"{heading}\nGate: {code}", separator.join(code)
    text = f"😀 Here: {spaced}. Bye"
    found = check_reply(text, house, STAY, EARLY).blocks
    assert [text[b.start : b.end] for b in found if b.code == "access_code"] == [spaced]
    assert "access_code" not in [b.code for b in check_reply(text, house, STAY, OPEN).blocks]


@given(prices, st.sampled_from([EARLY, OPEN]))
def test_a_price_that_babel_writes_is_masked_and_blocked_until_confirmed(price, today):
    """build_prompt, Masking; check_reply, price."""
    text = f"It is {price} in all."

    def prompt(text):
        return build_prompt(f"# {text}\n{HOUSE}\n{text}", STAY, thread(text), today, intent=text)

    assert prompt(text) == prompt("It is €1 in all.")
    assert not check_reply(text, HOUSE, STAY, today)
    assert check_reply(text, HOUSE, STAY, today, confirmed_prices=[text])


@given(soup, stays, soup, soup)
def test_no_price_and_no_tag_gets_into_a_prompt(house, stay, guest, host):
    """build_prompt, Masking."""
    prompt = build_prompt(house, stay, thread(guest, host), EARLY, hold_codes=True)
    assert find_prices(prompt.system) == ()
    assert find_prices(prompt.user) == ()
    tags = re.findall("<([/a-z_]*)", prompt.system + prompt.user)
    assert tags == [
        *("house", "/house", "stay", "/stay", "conversation", "guest_message", "/guest_message"),
        *("host_message", "/host_message", "/conversation"),
    ]


@given(soup, stays, soup, st.sampled_from([EARLY, OPEN]))
def test_the_system_part_depends_on_the_house_alone(house, stay, text, today):
    """build_prompt, The system part."""
    prompt = build_prompt(house, stay, thread(text, text), today, intent=text)
    assert prompt.system == build_prompt(parse_house(house), STAY, [], "2030-01-01").system


@given(soup)
def test_line_endings_and_a_byte_order_mark_change_nothing(text):
    """parse_house, Lines."""
    text = text.replace("\r", "").replace("\ufeff", "")
    house, saved = parse_house(text), parse_house("\ufeff" + text.replace("\n", "\r\n"))
    assert (saved.sections, saved.codes, saved.warnings) == (
        house.sections,
        house.codes,
        house.warnings,
    )


@given(soup, soup, stays)
def test_findings_point_into_the_text(text, house, stay):
    """check_reply, Output."""
    verdict = check_reply(text, f"{HOUSE}\n## Codes\n{house}", stay, EARLY, messages=thread(house))
    assert verdict.ok == (not verdict.blocks)
    for finding in verdict.blocks + verdict.warnings:
        assert finding.start is None or 0 <= finding.start < finding.end <= len(text)


@given(st.data(), json_values)
def test_any_value_in_any_place_gives_a_result_or_our_error(data, value):
    shared = {"house": HOUSE, "stay": STAY, "today": OPEN, "messages": [], "vocabulary": None}
    shared |= {"hold_codes": False, "check_in_time": None, "check_out_time": None}
    nights = {"free_nights_before": [], "free_nights_after": []}
    for rule, arguments in [
        (parse_house, {"markdown": HOUSE, "vocabulary": None}),
        (build_prompt, {**shared, **nights, "intent": None}),
        (check_reply, {**shared, "text": "Hi", "confirmed_prices": [], "language": None}),
    ]:
        try:
            rule(**{**arguments, data.draw(st.sampled_from(sorted(arguments))): value})
        except StayguardError as error:
            assert error.code in {"invalid_input", "too_large"}
