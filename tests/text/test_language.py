"""Telling the language, and reading words and numbers by its rules."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect.judge.rules import Texts, values
from paradetect.text.clauses import clause_spans
from paradetect.text.differences import find_differences
from paradetect.text.language import foreign_among, is_foreign, language_of, main_language
from paradetect.text.normalization import count_words
from paradetect.text.numbers import find_numbers, with_english_numerals
from paradetect.text.sentences import sentence_spans
from paradetect.text.values import replaces_a_value

FOREIGN = {
    "de": "Die Rechnung wurde gestern an den Kunden geschickt.",
    "es": "La factura se envió ayer al cliente por correo.",
    "fr": "La facture a été envoyée hier au client.",
    "ja": "請求書は昨日お客様に送りました。",
    "pt": "A fatura não foi enviada ontem para o cliente.",
    "ru": "Счёт отправили клиенту вчера.",
    "zh": "发票昨天已经寄给客户了。",
}


@pytest.mark.parametrize(("language", "text"), FOREIGN.items())
def test_a_sentence_shows_its_language_also_in_capitals(language, text):
    assert (is_foreign(text), language_of(text), is_foreign(text.upper())) == (True, language, True)


@pytest.mark.parametrize(
    "text",
    [
        "cancel my order",
        "Château Pichon Longueville Comtesse de Lalande 2016",
        "We met at the Jardin des Plantes for a café au lait.",
        "https://ejemplo.es/la-casa-de-papel",
        "12345 67890",
        "The sign said 出口 in red.",
        "",
    ],
)
def test_english_names_and_codes_are_not_foreign(text):
    assert not is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "Der Fehler lautet file not found, die Zahlung wurde nicht gebucht.",
        "Bu bir not defteri değil.",
        "Wie Kann Ich Mein Passwort Ändern?",
    ],
)
def test_an_english_word_or_capitals_do_not_hide_a_language(text):
    assert is_foreign(text)


def test_a_list_tells_the_language_of_its_short_rows():
    short = ["Karte sperren lassen", "What does it cost?"]
    assert foreign_among([*short, FOREIGN["de"], FOREIGN["de"]]) == [True, False, True, True]
    assert foreign_among(short) == [False, False]


def test_a_long_text_goes_by_most_of_its_sentences():
    english = "The invoice was sent to the customer yesterday."
    assert main_language([english] + [FOREIGN["de"]] * 3) == "de"
    assert main_language([FOREIGN["de"]] + [english] * 3) == main_language([]) == "en"


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("1.234,5", ["1234.5"]),
        ("3,5 kg", ["3.5"]),
        ("1'234.50", ["1234.5"]),
        ("1\u202f234,5", ["1234.5"]),
        ("Die Wohnung kostet 1.234 Euro im Monat.", ["1234"]),
        ("Das Paket wiegt genau 1,234 Kilogramm.", ["1.234"]),
        ("Le loyer est de 1 234 euros par mois pour trois pièces.", ["1234", "3"]),
        ("The flat costs 1,234 euros and weighs 1.234 tons.", ["1234", "1.234"]),
        ("In the year 12 345 people came.", ["12", "345"]),
        ("価格は１，２３４円で、気温は－５．５度です。", ["1234", "-5.5"]),
        ("这辆车卖3.5万元，有两千零五个座位。", ["35000", "2005"]),
        ("一百五，两万五，一百零五", ["150", "25000", "105"]),
        ("٣٫٥", ["3.5"]),
        ("一亿二千万", ["120000000"]),
        ("They once paid a cent for an elf.", []),
    ],
)
def test_numbers_are_read_by_their_language(text, amounts):
    assert [number.value for number in find_numbers(text)] == list(map(Fraction, amounts))


@given(st.text("0123１２.,' \xa0，．aé万", max_size=30))
def test_english_numerals_keep_every_offset(text):
    assert len(with_english_numerals(text)) == len(text)


@pytest.mark.parametrize(
    ("text", "kept", "survives"),
    [
        ("Der Betrag ist 1.234,5 Euro.", "The amount is 1,234.5 euros.", True),
        ("Der Betrag ist 3,5 Euro.", "Der Betrag ist 35 Euro.", False),
        ("Refund 1,000 euros", "Refund 1 euro", False),
        ("Pay 1,500 euros per diem", "Pay 1500 euros per diem", True),
        ("Gesamtpreis 1.000 Euro", "Gesamtpreis 1 Euro", False),
        ("El precio de la casa es de $1,500 en total.", "El precio de la casa es de $1.50 en total.", False),
        ("इस किताब की कीमत 1,500 रुपये है।", "इस किताब की कीमत 1500 रुपये है।", True),
        ("Der Server hat die Adresse 192.168.100.200 im Netz.", "The server is at 192.168.100.200.", True),
        ("他有3.5万元。", "他有3.5亿元。", False),
        ("他有3.5万元。", "He has 35,000 yuan.", True),
        ("Cuesta 2 euros al mes en total.", "Cuesta dos mil euros al mes en total.", False),
        ("注文番号は１７です。", "注文は17番です。", True),
        ("注文番号は１７です。", "注文番号は１８です。", False),
        ("气温是-5度。", "气温是5度。", False),
        ("Wir haben 3 Pakete geschickt.", "Wir haben gestern drei Pakete geschickt.", True),
    ],
)
def test_a_number_survives_a_merge_in_any_notation(text, kept, survives):
    assert (not any(values(Texts(kept, text, in_english=False)))) == survives


@pytest.mark.parametrize(
    ("text", "other", "expected"),
    [
        ("Der Zug hält in Bonn.", "Der Zug hält nicht in Bonn.", [("negation", "", "nicht")]),
        ("Wir kaufen heute einen Tisch.", "Wir kaufen heute einen Stuhl.", [("wording", "Tisch", "Stuhl")]),
        ("Il reste trois places ce soir.", "Il reste quatre places ce soir.", [("number", "trois", "quatre")]),
        ("Ça coûte 1.234,5 euros.", "Ça coûte 1.243,5 euros.", [("number", "1.234,5", "1.243,5")]),
        ("Ela mora no Porto há anos.", "Ela mora em Porto há anos.", [("wording", "no", "em")]),
        ("我们明天去北京。", "我们明天不去北京。", [("negation", "", "不")]),
        ("我买了三十五本书。", "我买了五十三本书。", [("number", "三十五", "五十三")]),
        ("会議は３時に始まります。", "会議は4時に始まります。", [("number", "３", "4")]),
        ("私はコーヒーを飲みます。", "私はジュースを飲みます。", [("wording", "コーヒー", "ジュース")]),
        ("Он купил билет вчера.", "Он не купил билет вчера.", [("negation", "", "не")]),
    ],
)
def test_differences_are_marked_in_other_languages(text, other, expected):
    found = [
        (one["kind"], text[slice(*one["text"] or (0, 0))], other[slice(*one["text_pair"] or (0, 0))])
        for one in find_differences(text, other)
    ]
    assert found == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["今天下雨。", "我们不去公园了！", "你呢？"],
        ["今日は雨です。", "「行きません」と彼は言った。", "価格は3.5万円です。"],
        ["Wir treffen uns am 3. Oktober vor dem Rathaus. ", "Bringt z. B. Brot und Käse mit."],
    ],
)
def test_sentences_end_where_their_language_ends_them(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == [one.strip() for one in sentences]


def test_a_text_without_spaces_has_words_and_clauses():
    text = "因为今天下大雨，我们决定不去公园了。"
    assert count_words(text) == 8
    assert [text[start:end] for start, end in clause_spans(text)] == ["因为今天下大雨", "我们决定不去公园了。"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "is_changed"),
    [
        ("Ça coûte 3,5 euros.", "It costs 35 euros.", True),
        ("Ça coûte 1.234,5 euros.", "It costs 1,234.5 euros.", False),
        ("Es gibt 3 Zimmer und 2 Bäder.", "There are 3 rooms.", False),
        ("Es gibt drei Zimmer und 2 Bäder im Haus.", "There are 3 rooms.", False),
        ("It opens on 3 June, with 8 rooms.", "它于6月3日开业。", False),
    ],
)
def test_a_number_in_anothers_place_is_a_change(premise, hypothesis, is_changed):
    assert replaces_a_value(premise, hypothesis, any_number=True) == is_changed
