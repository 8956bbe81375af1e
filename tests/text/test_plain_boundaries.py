"""Each condition and table of rules/plain_text.md, from either side."""

import pytest

from stayguard import plain_text

INLINE = ["b", "del", "em", "i", "ins", "mark", "s", "small", "span", "strike", "strong", "u"]
BLOCKS = ["blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ol", "p", "pre", "ul"]


def sides(*rows):
    """Each row is a text, what it becomes, and a like text that stays."""
    return pytest.mark.parametrize(("text", "plain", "stays"), rows)


def results(*rows):
    return pytest.mark.parametrize(("text", "plain"), rows)


@sides(
    ("```\na\n```", "a", "``\na"),
    ("~~~ c++\na\n~~~", "a", "~~~ C\na"),
    (f"```{'a' * 16}\nb", "b", f"```{'a' * 17}\nb"),
    ("```Text\na", "a", "```Texts\na"),
    ("a\n- - -\nb", "a\nb", "a\n--\nb"),
    ("a\n=\t=\t=\nb", "a\nb", "a\n=-=\nb"),
    ("a\n\t___ \nb", "a\nb", "a\n__\nb"),
    ("a | b\n-|-\nc | d", "a - b\nc - d", "a | b\nc | d"),
    ("# 12 a", "12 a", "# 12 #"),
    ("# 12", "12", "# 123"),
    ("* 12 a", "- 12 a", "* 12 34 *"),
    (">> a", "a", ">5"),
    (">  a", " a", ">= a"),
    ("###### a", "a", "####### a"),
    ("#\ta", "a", "#a"),
    ("+ 3900 1", "- 3900 1", "+ 390 1"),
    ("*  a", "- a", "-  a"),
    ("123456789. [x] a", "123456789. ✓ a", "1234567890. [x] a"),
    ("1) [X]  a", "1) ✓ a", "[x] a"),
    ("1. ## a", "1. a", "1. # a"),
    ("1. + a", "1. - a", "1. * a"),
    ("> # a", "a", "- # a"),
)
def test_the_marks_of_a_line(text, plain, stays):
    assert (plain_text(text), plain_text(stays)) == (plain, stays)


@results(
    ("  * a", "  - a"),
    ("> * a", "- a"),
    ("*   [ ] a", "- a"),
    ("* [x] a", "- ✓ a"),
    ("# a #", "a"),
    ("# a  ##\t", "a"),
    ("# a1 #", "a1 #"),
    ("# a1 ##", "a1"),
    ("## a #", "a #"),
    ("# a #b", "a #b"),
    ("x\n  | a |\tb || c |  \n|:-:|-:|\n| d | e |", "x\na - b - c\nd - e"),
    ("a|b\n-|-\nc|d\ne\nf|g", "a - b\nc - d\ne\nf|g"),
    ("a|b\n-|-\n\nf|g", "a - b\n\nf|g"),
    ("a|b\n\n-|-\nf|g", "a|b\n\nf - g"),
    ("a|b\n-|-\nc|d\n-|-\ne|f", "a - b\nc - d\ne - f"),
    ("a|pin\n-|-\nb|c\n-|-\nd|e\n  _f_ | _g_", "a - pin\nb - c\nd - e\n  f - `_g_`"),
    ("pin|a\n-|-\nb|c\n *d* |*e*|*f*", "pin - a\nb - c\n `*d*` - e - f"),
    ("a|pin\n-|-\nb|c\nd|**e**", "a - pin\nb - c\nd - e"),
    ("a|zip code\n-|-\nb|c\nd|_e_", "a - zip code\nb - c\nd - e"),
    ("a|dial\n-|-\nb|c\nd|_e_", "a - dial\nb - c\nd - e"),
    ("a\n```\n  _b_\n```\n_c_", "a\n  `_b_`\nc"),
    ("```\n*b*\n*c d*\n```", "`*b*`\nc d"),
    *((f"```{name}\n_b_\n```", "b") for name in ["md", "markdown", "Markdown"]),
    ("---\n\na", "a"),
    ("a\n\n---\n\nb", "a\n\nb"),
    ("a\r\n\r\n---\r\n\r\nb", "a\r\n\r\nb"),
    ("a\r\r---\r\rb", "a\r\rb"),
    ("a\n---\n\nb", "a\n\nb"),
    ("a\n---\r\n\r\n---\nb", "a\nb"),
    ("a\n---\nX\n---\nb", "a\nX\nb"),
    ("a\r\n\r\n---", "a"),
    ("a\n---\n", "a\n"),
    ("a\r---\r", "a\r"),
)
def test_lines_tables_and_fences(text, plain):
    assert plain_text(text) == plain


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        *((name, "a *1 b") for name in ["a", *INLINE]),
        *((name, "a \n*1\n b") for name in BLOCKS),
        ("li", "a \n- *1\n b"),
    ],
)
def test_each_tag_in_either_case(name, plain):
    assert plain_text(f"a <{name}>*1</{name.upper()}> b") == plain
    if name not in {"li", "p"}:
        assert plain_text(f"a <{name}> b") == f"a <{name}> b"


@results(
    *((f"a <{name}>_b_</{name}>", "a `_b_`") for name in ["code", "kbd", "tt"]),
    *((f"a<{name}>b", "a\nb") for name in ["br", "hr", "BR /", "p"]),
    ("a<li>b", "a\n- b"),
    ("<name>a</name>", "<name>a</name>"),
    ("a<br>\nb<br>\rc", "a\nb\rc"),
    ("a\n<br>b", "a\n\nb"),
    ("a\n<p>b\r<p>c", "a\nb\rc"),
    ("aX<p>Xb", "aX\nXb"),
    ("<p>a</p><b>b</b>", "ab"),
    ("<p>a</p><p>b</p>", "a\nb"),
    ("<div><p>a</p></div>", "a"),
    ("a<br><p>b", "a\nb"),
    ("<ol><li>a<li>b</ol><li>c", "1. a\n2. b\n- c"),
    ("<ol><li>a<ul><li>b</ul><li>c</ol>", "1. a\n- b\n2. c"),
    ("<ul><li>a<ol><li>b<ol><li>c</ol><li>d</ol></ul>", "- a\n1. b\n1. c\n2. d"),
    ("<a HREF='/x'>a</a> <a>b</a>", "a (/x) b"),
    ('<a href="/x"><img src=/y> a</a>', "/y a (/x)"),
    ("a<img>b", "ab"),
    ('<b href="/x">a</b>', "a"),
    *((f"a <{link}> b", f"a {link} b") for link in ["ftp://x", "tel:1", "www.x", "a.b@x"]),
    ("a <www.x y> b", "a <www.x y> b"),
)
def test_what_a_tag_becomes(text, plain):
    assert plain_text(text) == plain


@sides(
    *((f"{a}*b* {z}", f"{a}b {z}", f"{a}*{z} b*") for a, z in ["()", "[]", "“”", "‘’", "«»", "„“"]),
    *((f"{a}**b** {a}", f"{a}b {a}", f"{a}**{a} b**") for a in "\"'"),
    *((f"{sign}_b_", f"{sign}b", "-_b_") for sign in "([{\"':|…"),
    *((f"_b_{sign}", f"b{sign}", "_b_+") for sign in ".,;:!?)]}\"'<|/-\\…"),
    *((f"**{sign}b**", f"{sign}b", f"_{sign}b_") for sign in ",;)"),
    ("a>_b_", "a>b", "a_b_"),
    ("_Xb_", "Xb", "_b_X"),
    ("-**b**+", "-b+", "a**b**"),
    ("-~~b~~+", "-b+", "~b~"),
    ("**b**", "b", "** b**"),
    ("*a\nb*", "a\nb", "*a\n \nb*"),
    ("***b***", "b", "a **** b"),
    ("一**b**一", "一b一", "é**b**é"),
    ("\u2e80**b**", "\u2e80b", "\u2d30**b**"),
    ("**3**rd", "3rd", "**3\n4**rd"),
    ("**a: **b", "a: b", "**a **b"),
    ("**3**rd\n\nb", "3rd\n\nb", "*3*rd"),
    ("_www.a.b_", "www.a.b", "www.a.b/_c_/d"),
    ("www.a.b (_c_)", "www.a.b (c)", "www.a.b/(_-_)"),
    ("*12*", "12", "*123*"),
    ("*123 a*", "123 a", "*12# a*"),
    ("*123 45*", "123 45", "*123, a 456*"),
    ("_123_", "123", "*1#3.*"),
    ("pin __123__", "pin 123", "pin __12a__"),
    ("_ab1_", "ab1", "_abc1_"),
    ("*abc1*", "abc1", "__abc#1__"),
    ("_abc1 d_", "abc1 d", "_abc!1_"),
    ("_abc1@d_", "abc1@d", "_a_b_"),
    ("_abc1/d_", "abc1/d", "*a*b*"),
    ("_#abc1_", "#abc1", "__a_b__"),
    ("*a_b*", "a_b", "_a_X_"),
    ("~~a~b~~", "a~b", "pin ~~a~~"),
    ("pin *a:*", "pin a:", "pin *a*"),
    ("pin _a b_", "pin a b", "pin _a1 b_"),
    ("_a pin b_", "a pin b", "_a pin\nb_"),
    (f"_{'1' * 61}abc1_", f"{'1' * 61}abc1", f"_{'1' * 60}abc1_"),
)
def test_emphasis(text, plain, stays):
    assert (plain_text(text), plain_text(stays)) == (plain, stays)


@sides(
    ("chopin _a_", "chopin a", "doorcode _a_"),
    ("codex _a_", "codex a", "CODE _a_"),
    ("zip code _a_", "zip code a", "unzip code _a_"),
    ("zip code _a_ pin _b_", "zip code a pin _b_", "pin _b_"),
    ("pin b _a_", "pin b a", "pin b is _a_"),
    ("pin b-_a_ _c_", "pin b-_a_ c", "pin b - _a_"),
    ("pin this _a_ _b_", "pin this a b", "pin b's: _a_"),
    ("pin b isle _a_", "pin b isle a", "pin b = _a_"),
    *((f"pin b{stop} c: _a_", f"pin b{stop} c: a", "pin b, c: _a_") for stop in ".!?;\n"),
    (f"pin {'b' * 48}: _a_", f"pin {'b' * 48}: a", f"pin {'b' * 47}: _a_"),
    (f"pin{' ' * 13}_a_", f"pin{' ' * 13}a", f"pin{' ' * 12}_a_"),
    ("pin is *NOT*", "pin is NOT", "pin is *knot*"),
    ("dial _a_", "dial a", "dial _a1_"),
    ("redial _a1_", "redial a1", "dial b: _a1_"),
    ("key is *under*", "key is under", "key is *Under*"),
    ("key *under*", "key under", "key _under_"),
    ("key b is *a*", "key b is a", "key is *a1*"),
    *(("key *a*", "key a", f"key{link}*a*") for link in [": ", " = ", " - ", "\n"]),
    ("é😀 pin b _a_", "é😀 pin b a", "ßßßß pin _a_"),
)
def test_a_value_after_a_label_keeps_its_signs(text, plain, stays):
    assert (plain_text(text), plain_text(stays)) == (plain, stays)


@sides(
    ("[a\nb](c)", "a\nb (c)", "[a\n\nb](c)"),
    ("[a](b(c(d)))", "a (b(c(d)))", "[a](b(c(d(e))))"),
    ("[a [b](c)", "[a b (c)", "[a](b\nc)"),
    ("x[a](HTTP://b)", "xa (HTTP://b)", "x[a](b)"),
    ("[a]\n   [a]: /b", "a (/b)", "[a]\n    [a]: /b"),
    ("[a][B]\n[b]: <www.c> 'd'", "a (www.c)", "[a][c]\n[b]: /c"),
    ("[A][] [a]\n[a]: /b (c)", "A (/b) a", "[a]\n[a]: b"),
    (f"[a][{'b' * 999}]\n[{'b' * 999}]: /c", "a (/c)", f"[a][{'b' * 1000}]\n[{'b' * 1000}]: /c"),
)
def test_what_is_a_link(text, plain, stays):
    assert (plain_text(text), plain_text(stays)) == (plain, stays)


@results(
    ("![a](b)", "a (b)"),
    ("x ![a](b)", "x a (b)"),
    ("x![a](b)", "x!a (b)"),
    ('[a](  <b c>  "d" )', "a (b c)"),
    ("[a](XbX 'c')", "a (XbX)"),
    ("[a](<b)", "a (<b)"),
    ("[a](b>)", "a (b>)"),
    ("[a]()", "a"),
    ("[](b)", "b"),
    ("[](tel:1)", "tel:1"),
    ("[b.c](https://b.c/)", "https://b.c/"),
    ("[`b.c`](http://b.c)", "http://b.c"),
    ("[Xb.c](http://b.c)", "Xb.c (http://b.c)"),
    ("[https://b.c/](b.c)", "b.c"),
    ("[1 2](tel:12)", "1 2"),
    ("[a@b](mailto:a@b)", "a@b"),
    ("[a](tel:12)", "a (tel:12)"),
    ("[a]\n[a]: /b\n[a]: /c", "a (/b)\n[a]: /c"),
    ("[b] [a]\n[a]: /1\n[b]: /2\nc", "b (/2) a (/1)\nc"),
)
def test_how_a_link_is_written_out(text, plain):
    assert plain_text(text) == plain


@pytest.mark.parametrize(
    ("inside", "outside"),
    [(0x20, 0x1F), (0x7E, 0x7F), (0xA0, 0x9F), (0xD7FF, 0xD800), (0xE000, 0xDFFF)]
    + [(0x10FFFF, 0x110000)],
)
@pytest.mark.parametrize("form", ["a&#{};", "a&#x{:x};", "a&#X{:X};"])
def test_the_numbers_that_an_entity_may_have(form, inside, outside):
    assert plain_text(form.format(inside)) == "a" + chr(inside)
    assert plain_text(form.format(outside)) == form.format(outside)


@sides(
    ("&apos;&dollar;&nbsp;&euro;", "'$ €", "&unknown; &euro"),
    ("&amp;amp;lt;", "<", "&#00000065;"),
    *((f"a\\{sign}b", f"a{sign}b", "a\\\\" + sign) for sign in "*_#`[]()<>~|.!+$&-"),
    *((f"a{sign}\\\nb", f"a{sign}\nb", "a\\\nb") for sign in " .,:"),
    ("a.\\\r\nb", "a.\r\nb", "a.\\\n\nb"),
    ("`a`", "a", "`a\nb`"),
    ("``a`b``", "a`b", "`a``"),
    ("-`a`", "-a", "x`a`"),
    ("` a `", "a", "`a\rb`"),
    ("a `  ` b", "a    b", "`a\\*b`"),
    ("a ` b` c", "a  b c", "`&lt;`"),
    ("a `b ` c", "a b  c", "`[a](b)`"),
    ("`` a `` `_b_` `c`", "a `_b_` c", "`# a`"),
    ("pin `_a_`", "pin _a_", "`<br>a`"),
)
def test_entities_escapes_and_code_spans(text, plain, stays):
    assert (plain_text(text), plain_text(stays)) == (plain, stays)
