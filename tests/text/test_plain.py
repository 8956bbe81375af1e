import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError, plain_text
from stayguard.text.plain import plain_with_origins

PIECES = [
    *"*_~`#>[]()<|\\!-+= \n\r\ta1é",
    *["**", "```", "---", "- [x] ", "&amp;", "&#42;", "<b>", "</b>", "<li>", "<code>", "</code>"],
    *["Password: ", "https://a.example/", "](b)", "\n[a]: /b\n", "[a]", "\n-|-\n", "\ud800"],
    *["a|PIN\n-|-\n", "_a_", "*a*", "key is ", ".\\\n"],
]
SOUP = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text()
WORDS = st.sampled_from(["ring", "the bell", "15:00", "città", "Tür 3", "a_b"])


@st.composite
def documents(draw):
    """A Markdown text, and what a reader sees of it."""
    marked, seen = [], []
    for _ in range(draw(st.integers(1, 4))):
        leader, kept = draw(
            st.sampled_from([("", ""), ("## ", ""), ("> ", ""), ("* ", "- "), ("2. ", "2. ")])
        )
        phrases = draw(st.lists(WORDS, min_size=1, max_size=3))
        dressed = []
        for phrase in phrases:
            phrase = draw(st.sampled_from(["{}", "`{}`"])).format(phrase)
            # "_a_b_" is taken for a password.
            marks = ["**", "~~"] if "_" in phrase else ["**", "_", "~~"]
            for mark in draw(st.lists(st.sampled_from(marks), unique=True)):
                phrase = mark + phrase + mark
            dressed.append(phrase)
        marked.append(leader + ", ".join(dressed))
        seen.append(kept + ", ".join(phrases))
    line_break = draw(st.sampled_from(["\n", "\n\n", "\r\n"]))
    return line_break.join(marked), line_break.join(seen)


@given(documents())
def test_marks_go_and_words_and_line_breaks_stay(document):
    marked, seen = document
    assert plain_text(marked) == seen


@given(SOUP)
def test_a_second_call_changes_nothing(text):
    once = plain_text(text)
    assert plain_text(once) == once


@given(SOUP)
def test_origins_are_ordered_offsets_of_the_source(text):
    plain, origins = plain_with_origins(text)
    assert plain == plain_text(text)
    if origins is None:
        assert plain == text
    else:
        assert len(origins) == len(plain)
        assert list(origins) == sorted(origins)
        assert all(0 <= offset < len(text) for offset in origins)


@given(documents())
def test_a_letter_or_digit_points_at_itself(document):
    plain, origins = plain_with_origins(document[0])
    for character, offset in zip(plain, origins or range(len(plain)), strict=True):
        assert not character.isalnum() or document[0][offset] == character


def test_a_link_address_points_at_itself():
    text = "🔑 **[map](https://a.example/4821)**"
    plain, origins = plain_with_origins(text)
    assert origins[plain.index("4821")] == text.index("4821")


@given(st.text("ab12_*#~&;<>[]()\\|!-", min_size=1, max_size=12))
def test_any_value_in_a_code_span_survives(value):
    assert plain_text(f"Use `{value}` now") in {f"Use {value} now", f"Use `{value}` now"}


@given(
    st.from_regex(r"[*#_]?[a-c0-9]{2,4}([*#_][a-c0-9]{1,3})?[*#_]?", fullmatch=True),
    st.sampled_from(["Password: ", "Il codice è ", "Der Türcode lautet ", "- Wi-Fi: "]),
    st.sampled_from(["{}", "`{}`"]),
)
def test_a_labelled_value_keeps_its_signs(value, label, dress):
    assert plain_text(label + dress.format(value)) == label + value


@given(st.from_regex(r"https://a\.example/[a-c_*~/=&?#]{0,12}", fullmatch=True))
def test_a_link_keeps_its_address(address):
    assert plain_text(f"See [the map]({address}) first") == f"See the map ({address}) first"


@pytest.mark.parametrize(
    ("opening", "closing"), [("> ", ""), ("# ", ""), ("*_", "_*"), ("<b>", "</b>"), ("[", "]()")]
)
def test_any_depth_of_one_mark_goes(opening, closing):
    assert plain_text(opening * 3000 + "a" + closing * 3000) == "a"


@pytest.mark.parametrize("mark", "*[>#`_<&|\\")
def test_a_long_run_of_one_mark_is_no_markdown(mark):
    text = "a " + mark * 100_000
    assert plain_text(text) == text


def test_a_result_over_the_limit_leaves_the_text_as_it_came():
    table = "a|b\n-|-\n" + "c|" * 10 + "d"
    assert plain_text(table) != table
    longest = table.ljust(1_000_000, "d")
    assert plain_text(longest) == longest


def test_a_text_over_the_limit_is_refused():
    with pytest.raises(StayguardError) as raised:
        plain_text("a" * 1_000_001)
    assert raised.value.code == "too_large"
