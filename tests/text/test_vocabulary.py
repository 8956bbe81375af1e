import copy
import pickle

import pytest

from stayguard import StayguardError, Vocabulary, check_reply, find_prices, language_of

DUTCH = {
    "language": {"words": {"nl": "het, een, kost"}},
    "prices": {"verbs": "kost(|en)", "numbers": {"20": ["twintig"]}},
}
STAY = {
    "check_in": "2027-03-01",
    "check_out": "2027-03-04",
    "status": "confirmed",
    "registration": "done",
}


def test_a_new_language_works_only_where_it_is_passed():
    dutch, text = Vocabulary(DUTCH), "Het bedje kost twintig."
    assert [price.amount for price in find_prices(text, vocabulary=dutch)] == [20]
    assert language_of(text, vocabulary=dutch) == "nl"
    assert not check_reply(text, "# Huis", STAY, "2027-03-01", vocabulary=dutch)
    assert find_prices(text) == ()
    assert check_reply(text, "# Huis", STAY, "2027-03-01")


def test_words_of_another_script_take_their_roles():
    russian = Vocabulary({"prices": {"verbs": "стоит", "numbers": {"20": "двадцать"}}})
    found = find_prices("Такси стоит 500, автобус двадцать евро", vocabulary=russian)
    assert [(price.kind, price.amount) for price in found] == [("bare", 500), ("words", 20)]


def test_a_copy_keeps_the_words_and_not_the_tables():
    dutch = Vocabulary(DUTCH)
    expected = find_prices("kost twintig", vocabulary=dutch)
    pickled = pickle.dumps(dutch)
    assert len(pickled) < 1000
    for twin in (pickle.loads(pickled), copy.deepcopy(dutch)):
        assert find_prices("kost twintig", vocabulary=twin) == expected != ()


@pytest.mark.parametrize(
    ("locale", "message"),
    [
        ([], "must be an object"),
        ({"price": {}}, "has these sections"),
        ({"prices": {"verb": "kost"}}, "prices has these lists"),
        ({"prices": {"verbs": 5}}, "must be a list"),
        ({"prices": {"verbs": "(a|b)" * 20}}, "split it"),
        ({"prices": {"numbers": {"twenty": "twintig"}}}, "by its value"),
        ({"prices": {"currencies": {"guilder": "piek"}}}, "by its ISO code"),
    ],
)
def test_a_malformed_vocabulary_names_the_mend(locale, message):
    with pytest.raises(StayguardError, match=message) as caught:
        find_prices("", vocabulary=locale)
    assert caught.value.code == "invalid_input"
