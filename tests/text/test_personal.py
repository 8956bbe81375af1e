import pytest
from hypothesis import given
from hypothesis import strategies as st

from stayguard import StayguardError
from stayguard.text.personal import find_personal
from stayguard.text.personal.spelling import mentions
from stayguard.text.vocabulary import BUILT_IN


def found(text):
    return [(each.kind, text[each.start : each.end]) for each in find_personal(text)]


@pytest.mark.parametrize(
    ("text", "kind", "part"),
    [
        ("😀 Straße taro@example.comです", "email", "taro@example.com"),
        ("😀 ０９０\u200bー１２３４ー５６７８ です", "number", "０９０\u200bー１２３４ー５６７８"),
        ("Your stay HMXKQZ4ABC is set", "code", "HMXKQZ4ABC"),
        ("Hotel Aoba\nGuest: Taro Yamada\nCheck-in", "labelled", "Guest: Taro Yamada"),
        ("氏名：\n山田太郎\n青葉荘", "labelled", "氏名：\n山田太郎"),
        ("ﾊﾟｽﾜｰﾄﾞ 4821です", "labelled", "ﾊﾟｽﾜｰﾄﾞ 4821"),
        ("The door code is 48 21, thanks", "labelled", "door code is 48 21"),
        ("青葉荘\n山田 太郎 様\nご予約", "person", "山田 太郎 様"),
        ("Dear Mr. Taro Yamada, welcome", "person", "Mr. Taro Yamada"),
        ("青葉荘\n東京都港区芝公園4-2-8\n2泊", "address", "東京都港区芝公園4-2-8"),
    ],
)
def test_a_span_covers_the_data_in_the_callers_text(text, kind, part):
    assert set(found(text)) == {(kind, part)}


@pytest.mark.parametrize(
    "text",
    [
        "Check-in: 2027-04-02 15:00 - 22:00",
        "02/04/2027 - 05/04/2027",
        "2027年4月2日(金)より2泊",
        "Total: ¥112,400",
        "1.200,00 €",
        "1234\n5678",
        "様",
    ],
)
def test_the_facts_of_a_stay_are_not_personal(text):
    assert found(text) == []


@pytest.mark.parametrize("joint", ["", " ", "_", "-"])
def test_no_label_is_passed_over_by_the_quick_look(joint):
    for name, phrases in BUILT_IN._lists("personal").items():
        if name.startswith("label."):
            for phrase in phrases:
                spelled = phrase.replace(" ", joint).encode().upper().decode()
                assert mentions(f"青葉{spelled}4821", BUILT_IN, name), phrase


def test_the_quick_look_passes_over_a_label_inside_a_word():
    assert not mentions("Hotel Chopin", BUILT_IN, "label")


def test_a_text_over_the_limit_is_refused():
    with pytest.raises(StayguardError) as error:
        find_personal("a" * 1_000_001)
    assert error.value.code == "too_large"


@given(
    st.lists(st.text("0123456789", min_size=2, max_size=4), min_size=5, max_size=8),
    st.sampled_from([" ", "ー", "–", " / ", "・", "_", ") "]),
    st.text("æ😀森ﬁ\u200b ", max_size=9),
)
def test_a_long_number_is_found_whole_however_it_is_parted(blocks, joint, before):
    number = joint.join(blocks)
    assert ("number", number) in found(f"{before}\n{number}\n")


@given(
    st.lists(
        st.sampled_from(["PIN", ":", "4821", "様", "@", "市", "1-2", " ", "\n", "ß"])
        | st.characters(exclude_categories=())
    ).map("".join)
)
def test_spans_are_in_order_and_inside_any_text(text):
    spans = find_personal(text)
    assert list(spans) == sorted(spans)
    assert all(0 <= each.start < each.end <= len(text) for each in spans)
