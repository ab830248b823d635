import pytest

import paradetect
from paradetect import InputError, translate
from tests import tiny


def test_texts_are_translated_sentence_by_sentence_and_keep_their_names():
    texts = ["I have a dog. Where is Tom?", "", "I have a dog."]
    assert translate(texts) == ["J'ai un chien. Où est Tom?", "", "J'ai un chien."]
    assert translate(texts[2], beams=1) == "J'ai un chien."


def test_what_it_cannot_read_stays_and_a_long_sentence_gets_a_warning():
    with pytest.warns(paradetect.UnknownTextWarning, match="1 of the 2 sentences"):
        assert translate(["Я люблю чай.", "I have a dog."]) == ["Я люблю чай.", "J'ai un chien."]
    with pytest.warns(paradetect.LongSentenceWarning):
        translate("I have a dog and " * 5 + "a cat.")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["Hello.", None], {}, "Text 2 is of type NoneType"),
        (None, {}, "a text, or a list"),
        ("word " * 201, {}, "over 200 words"),
        ("Hello.", {"beams": 0}, "beams= must be"),
        ("Hello.", {"model": "strict"}, "no translation model: use model='gru'"),
    ],
)
def test_mistakes_are_named(texts, options, message):
    with pytest.raises(InputError, match=message):
        translate(texts, **options)


def test_a_folder_of_your_own_translates_if_it_has_a_decoder(folders):
    words = translate("the cat", model=folders["gru"]).lower().split()
    assert words and set(words) <= set(tiny.FRENCH)
    with pytest.raises(InputError, match="no translation model"):
        translate("the cat", model=folders["siamese"])


def test_the_command_prints_a_line_for_each_text(cli, tmp_path):
    (tmp_path / "in.txt").write_text("I have a dog.\r\n\r\nЯ люблю чай.\r\n", encoding="utf-16")
    status, out, err = cli("translate", "--input", tmp_path / "in.txt")
    assert (status, out) == (0, "J'ai un chien.\n\nЯ люблю чай.\n") and "warning: The model cannot read 1" in err
    assert cli("translate", "I have a dog.")[:2] == (0, "J'ai un chien.\n")
    status, _, err = cli("translate")
    assert status == 2 and "--input" in err
