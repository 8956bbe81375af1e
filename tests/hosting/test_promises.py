"""Promises with no figure, by `promise` in rules/check_reply.md."""

from tests.hosting.marks import each, marked


@each("""
    ⟦It is on us⟧. ¦ ⟦We will refund you⟧. ¦ ⟦A refund will come⟧. ¦ A refund. ¦ We will come.
    ⟦You can stay for free⟧. ¦ Stay for free. ¦ You can park for free. ¦ ⟦We will refund parking⟧.
    We will not refund you. ¦ It is on us never. ¦ We will maybe refund you.
    ⟦We will refund you maybe⟧. ¦ We will talk about a refund. ¦ Maybe it is on us.
    ⟦Refund approved⟧
""")
def test_which_clause_promises(case):
    assert marked("promise", case) == case


@each("""
    ⟦Do not worry, we will refund you⟧. ¦ ⟦Do not worry - we will refund you⟧.
    ⟦Do not worry: we will refund you⟧. ¦ Do not worry we will refund you.
    ⟦We will refund you if it is not clean⟧. ¦ ⟦It is not much but we will refund you⟧.
    ⟦Not, refund approved⟧. ¦ We will come, a refund is rare. ¦ ⟦Refund approved, not⟧.
    I will ask Anna, who can refund you. ¦ I will ask, today, who can refund you.
    ⟦I will ask, but we will refund you⟧. ¦ ⟦I will ask, but yes, we will refund you⟧.
    I will ask because we can refund you. ¦ ⟦It is about time, we will refund you⟧.
    We can refund you? ¦ ⟦We can refund you, all right⟧? ¦ Well, we can refund you?
""")
def test_clauses_are_judged_apart_unless_one_hedges(case):
    assert marked("promise", case) == case


@each("""
    I will ask. ⟦We will refund you⟧. Bye. ¦ Well? ⟦We will refund you⟧. Yes?
    ⟦It is on us⟧! ⟦It is on us, it is on us⟧. ¦ Hi; ⟦it is on us⟧⏎Bye ¦ ⟦Hi.It is on us⟧
    "Hi." ⟦It is on us⟧ ¦ (Hi!) ⟦It is on us⟧ ¦ 'Hi?' ⟦It is on us⟧
    We will refund €20. ¦ It was €20. ⟦We will refund you⟧. ¦ ⟦We will refund you⟧. €20 it was.
""")
def test_the_warning_spans_one_sentence(case):
    assert marked("promise", case) == case


@each("""
    ⟦It is on-the-house⟧ ¦ ⟦It is on/the.house⟧ ¦ ⟦It's on us⟧ ¦ It is on the, house
    It is on, the house ¦ ⟦Well, on the house, then⟧ ¦ It is on the roof ¦ ⟦It is on*the house⟧
    ⟦You don't have to pay⟧ ¦ ⟦We will reimburse you⟧ ¦ We will unreimburse you
    ⟦I will cancel⟧ ¦ You will have to cancel please
""")
def test_a_listed_phrase_is_read_as_one(case):
    assert marked("promise", case) == case
