"""What a model left unfilled, by `placeholder` in rules/check_reply.md."""

import pytest

from tests.hosting.marks import each, marked


@each("""
    Hi ⟦</house>⟧ ¦ Hi ⟦</stay>⟧ ¦ Hi ⟦</conversation>⟧ ¦ Hi ⟦</door codes>⟧ ¦ Hi ⟦</host-wish>⟧
    Hi ⟦</guestmessage>⟧ ¦ Hi ⟦</HOST_MESSAGE>⟧ ¦ Hi ⟦< / stay>⟧ ¦ Hi ⟦<stay/>⟧ ¦ Hi </stays>
    Hi ⟦<guest_message sent="2027-02-20">⟧ ¦ Hi </host>
""")
def test_tags_of_the_prompt(case):
    assert marked("placeholder", case) == case


@each("""
    ⟦Code withheld⟧ ¦ It is ⟦price: withheld⟧ now ¦ Deposit withheld ¦ Withheld is the code
    The code is ⟦XXX⟧ ¦ The code is XX ¦ The code is XXXL ¦ Love xxx ¦ Your host, xxx
    Code is now ⟦xxxx⟧ ok ¦ Code is now just xxxx ¦ Your code. xxx ¦ xxx code
    Name: ⟦___⟧ ¦ Name ⟦_____⟧. Bye ¦ The code is ⟦____⟧⏎Bye ¦ Name: __ ¦ Love ___
    Name, ___ ¦ Name: ___! ¦ Hi there, the code is ⟦xxx⟧ and the price is ⟦xxx⟧
""")
def test_masks_and_blanks_without_brackets(case):
    assert marked("placeholder", case) == case


@each("""
    Hi ⟦{{}}⟧ ¦ Hi ⟦{{ a/b }}⟧ ¦ Hi ⟦{% if a %}⟧ ¦ Hi ⟦${a b}⟧ ¦ Hi {a b} ¦ Hi [?] ¦ Hi {?}
    Hi [name/date] ¦ Hi [name@host] ¦ Hi ⟦(codewithheld)⟧ ¦ Hi ⟦«pricewithheld»⟧
    Hi ⟦(code hidden)⟧ ¦ Hi ⟦«the code is hidden»⟧ ¦ Hi (hidden) ¦ Hi «hidden» ¦ Hi (name)
    Hi «name» ¦ Hi (code well hidden) ¦ Hi (a_b) ¦ Hi (xxx)
    Hi ⟦[hidden]⟧ ¦ Hi [well hidden] ¦ Hi ⟦[code very well hidden]⟧ ¦ Hi [code so very well hidden]
    Hi ⟦[the door code is hidden]⟧ ¦ Hi ⟦[hidden]⟧[1] ¦ Hi ⟦[code well hidden]⟧: a.b
    Hi ⟦[name]⟧ ¦ Hi ⟦<name>⟧ ¦ Hi ⟦【name】⟧ ¦ Hi ⟦%name%⟧ ¦ Hi ⟦{first name}⟧ ¦ Hi [first]
    Hi ⟦[guest 2]⟧ ¦ Hi [2] ¦ Hi [lovely name] ¦ Hi ⟦[insert lovely name]⟧ ¦ Hi [insert coin]
    Hi [lovely insert name] ¦ Hi ⟦[name your name]⟧ ¦ Hi ⟦[xxx]⟧ ¦ Hi [xx] ¦ Hi [xxx ooo]
    Hi ⟦{foo}⟧ ¦ Hi ⟦{ foo }⟧ ¦ Hi [foo] ¦ Hi ⟦[foo_bar]⟧ ¦ Hi ⟦< foo_bar >⟧ ¦ Hi ⟦%foo_bar%⟧
    Hi ⟦[ foo_bar ]⟧ ¦ Hi [foo_bar baz] ¦ Hi {1} ¦ Hi [1_foo] ¦ Hi ⟦[foo_1]⟧ ¦ Hi %foo% ¦ Hi %a_%
    Hi (dear ⟦[name]⟧) ¦ Hi (⟦[name]⟧) ¦ ⟦[name]⟧ and ⟦[date]⟧ ¦ [so] ⟦{name}⟧⟦{date}⟧
    Straße 🙂 ⟦[name]⟧ ¦ Hi ⟦&#91;name]⟧
""")
def test_what_in_brackets_is_a_gap(case):
    assert marked("placeholder", case) == case


@each("""
    See [address][1] ¦ See ⟦[address]⟧[a] ¦ See ⟦[address]⟧[ ¦ See ⟦{address}⟧[1]
    See [address](a/b) ¦ See [address](tel:1) ¦ See [address](sole.com) ¦ See [address]( a.b )
    See ⟦[address]⟧(here) ¦ See ⟦[address]⟧(here...) ¦ See ⟦[address]⟧(here)a.b
    See [address]: sole.com ¦ See ⟦[address]⟧: here. ¦ See ⟦[address]⟧: see sole.com now
    See ⟦[address]⟧ sole.com ¦ See ⟦{address}⟧: sole.com ¦ See [address](/) ¦ See [address](a.x)
""")
def test_the_text_of_a_real_link_is_no_gap(case):
    assert marked("placeholder", case) == case


@pytest.mark.parametrize(
    "case",
    [
        f"Hi ⟦[a_{'b' * 78}]⟧",
        f"Hi [a_{'b' * 79}]",
        f"Hi ⟦%a_{'b' * 38}%⟧",
        f"Hi %a_{'b' * 39}%",
        f"Hi ⟦</stay {'b' * 60}>⟧",
        f"Hi </stay {'b' * 61}>",
        f"See [address]:{'b' * 78}/",
        f"See ⟦[address]⟧:{'b' * 79}/",
    ],
)
def test_how_long_a_gap_may_be(case):
    assert marked("placeholder", case) == case
