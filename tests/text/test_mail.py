import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.judge.texts import read_rows

SAID = "The heater that you fitted trips the fuse."
LEGAL = "This e-mail is confidential and may be privileged. If you are not the intended recipient, delete it."


def compared_text(text, strip_mail):
    return read_rows([text], strip_mail)[0].text


@pytest.mark.parametrize(
    "text",
    [
        f"Hi team,\n\n{SAID}\n\nKind regards,\nAda van Elst\nHead of Sales | Elst & Co.\n+44 20 7946 0000",
        f"Dear Mr. Okoro:\r\n{SAID}\r\nThanks, Ada\r\nSent from my iPhone",
        f"Good evening\n\n{SAID}\n\nAda Elst\nada@example.org",
        f"Hello,\n\n{SAID}\n\nAda",
        f"Hi there, {SAID} Thanks!",
        f"Re: Fwd: {SAID}",
        f"{SAID}\n-- \nAda Elst\n\n{LEGAL}",
        f"{SAID}\n\nOn Mon, 4 May 2026, Help <help@example.org> wrote:\n> Is it working now?\n> Sam",
        f"{SAID}\n\n-----Original Message-----\nFrom: Help\nSubject: Your visit\n\nHow did we do?",
        f"<div>Hi,</div><div><br></div><div>{SAID}</div><div>Cheers,</div><div>Ada</div>",
        f"<p>Hello Sam,</p><p>{SAID}</p><p>Best wishes,<br>Ada</p>",
    ],
)
def test_only_the_message_is_compared(text):
    assert compared_text(text, strip_mail=True) == SAID


@pytest.mark.parametrize(
    "text",
    [
        "Hello!",
        "Thanks, Ada",
        "Hello World prints nothing in Rust",
        "Hi, Ada",
        "These are missing:\n- two hinges\n- a handle",
        "It broke.\nThanks, but the new one broke too.",
        "It broke.\n\nThanks\n\nThe spare one has now broken as well.",
        "Warning: the mail server is down",
        "Please change the name to:\n\nAda Elst",
        "Who wrote it?\n\nJane Austen",
        "Why does this fail?\n>>> a = 1\n>>> b = 2\n>>> a / 0",
        "Book this trip\nFrom: Leeds\nTo: York\n\nOne adult",
    ],
)
def test_what_may_be_content_stays(text):
    assert compared_text(text, strip_mail=True) == compared_text(text, strip_mail=False)


@pytest.mark.parametrize("last", ["Order 4471", "P.S. It is the blue one.", "Can you come today?"])
def test_content_below_a_signature_stays(last):
    assert compared_text(f"Hi,\n{SAID}\nRegards,\nAda\n{last}", strip_mail=True) == f"{SAID} {last}"


def test_a_bare_reminder_is_about_the_message_that_it_quotes():
    reminder = f"Hi,\n\nAny news?\n\nOn 4 May, Ada wrote:\n> Hello,\n> {SAID}\n> Regards,\n> Ada"
    assert compared_text(reminder, strip_mail=True) == f"Any news? {SAID}"


@given(st.lists(st.sampled_from(["Hi,", "Thanks", "Ada", "--", "> a", "On 4 May, Ada wrote:", "From: a", "", LEGAL])))
def test_no_text_becomes_empty(lines):
    assert bool(compared_text("\n".join(lines), strip_mail=True)) == any(lines)


@pytest.mark.parametrize(
    "mail",
    [
        "Something is wrong.\n\nThanks,\nAda Elst\n{}",
        "Please see to this for our customer today.\n\n---------- Forwarded message ----------\n"
        "From: a@example.org\nSubject: Hi\n\n{}",
        "Hello,\nSomething is wrong.\nRegards,\nAda\n\n{}",
    ],
)
def test_a_request_is_kept_wherever_it_stands(mail):
    assert "Meter broken" in compared_text(mail.format("Meter broken"), strip_mail=True)


def test_a_farewell_and_a_name_go_also_where_the_message_goes_on_below():
    assert compared_text(f"{SAID}\n\nThanks,\nAda Elst\nMeter broken", strip_mail=True) == f"{SAID} Meter broken"


def test_a_signatures_address_counts_where_the_message_points_to_it():
    mail = "{}\n\nRegards,\nAda Elst\n4 Mill Lane"
    assert "4 Mill Lane" in compared_text(mail.format("Please use my new address."), strip_mail=True)
    assert compared_text(mail.format(SAID), strip_mail=True) == SAID


def test_a_parcel_is_sent_to_an_address_and_not_to_a_phone():
    mail = "Please post the key to me.\n\nRegards,\nAda Elst\n4 Mill Lane\n0117 496 0123"
    assert compared_text(mail, strip_mail=True) == "Please post the key to me. 4 Mill Lane"


def test_quoted_mails_that_differ_are_judged_too():
    reply = f"{SAID}\n\nOn 4 May, Help wrote:\n> {{}}"
    first, second, bare = read_rows([reply.format("Is it flat 1?"), reply.format("Is it flat 2?"), SAID], True)
    assert first.pairs_with(second) == [(SAID, SAID), ("Is it flat 1?", "Is it flat 2?")]
    assert first.pairs_with(bare)[1] == (f"{SAID} Is it flat 1?", SAID)
    assert first.pairs_with(first) == first.pairs_with(bare, one_way=True) == [(SAID, SAID)]
