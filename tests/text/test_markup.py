import pytest

from paradetect.text.markup import without_formatting


@pytest.mark.parametrize(
    ("cell", "seen"),
    [
        ('<DIV class="x"><P>Is it <em>un</em>safe?</P><P>Tom&#39;s&nbsp;van</P></DIV>', "Is it unsafe? Tom's van"),
        ("One<br>two<br />three &lt; four", "One two three < four"),
        ("<p>Hello <name>, it is <s>£5</s> £4</p>", "Hello <name>, it is <s>£5</s> £4"),
    ],
)
def test_formatting_goes(cell, seen):
    assert " ".join(without_formatting(cell).split()) == seen


@pytest.mark.parametrize(
    "text",
    [
        "Is a <b and c> d?",
        "Open /list?page=2&copy=1 at AT&T",
        'See <a href="/one">this</a>',
        "It is 10<sup>2</sup>",
        "What does <b>this</b> do in HTML?",
    ],
)
def test_what_has_a_meaning_stays(text):
    assert without_formatting(text) == text
