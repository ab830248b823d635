import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paradetect import InputError, WordTokenizer
from paradetect.files import is_blank
from paradetect.text.normalization import normalize
from paradetect.tokenization.features import pair_features
from paradetect.tokenization.vocabulary import most_frequent_words
from tests import tiny


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("\ufeff  two\u00a0\t words\r\n", "two words"),
        ("soft\u00adware\u200b", "software"),
        ("cafe\u200d\u0301", "café"),
        ("10² mW ﬁ Ａ", "10² mW ﬁ Ａ"),
    ],
)
def test_normalisation_is_nfc_spaces_and_invisibles_and_no_more(text, normal):
    assert normalize(text) == normal


@given(st.text())
def test_normalisation_is_stable_and_blind_to_unicode_forms(text):
    assert normalize(normalize(text)) == normalize(text) == normalize(unicodedata.normalize("NFD", text))


def test_a_cell_that_the_pipeline_finds_empty_is_blank_in_a_table():
    vanishing = [chr(code) for code in range(0xE1000) if not normalize(chr(code))]
    assert "\U000e0100" in vanishing and all(map(is_blank, vanishing))


def test_the_tokenizer_normalises_on_its_own_and_reads_control_tokens_as_text():
    tokenizer = WordTokenizer.from_words(["café", "eos", "play", "##ing"])
    assert tokenizer("CAF\u200bE\u0301\u00a0playing", "<eos>") == {
        "input_ids": [4, 6, 7, 2, 1, 5, 1, 2],
        "token_type_ids": [0, 0, 0, 0, 1, 1, 1, 1],
        "attention_mask": [1] * 8,
    }


def test_the_vocabulary_limit_keeps_the_most_frequent_words():
    assert most_frequent_words(["b a, B", "c b A"], vocab_size=6) == ["b", "a"]


def test_translations_decode_with_their_punctuation_closed_up():
    tokenizer = WordTokenizer.from_words(["l", "'", "eau", "est", "-", "elle", "?"])
    assert tokenizer.decode(tokenizer("L’eau est-elle ?")["input_ids"], skip_special_tokens=True) == "l'eau est-elle?"


@pytest.mark.parametrize(
    ("text", "text_pair", "features"),
    [
        ("The cat sat.", "the cat sat down", [1, 0, 0, 1, 3 / 4, 1]),
        ("It cost 1,000.", "It cost 1000", [1, 1, 0, 1, 2 / 4, 2 / 3]),
        ("5 apples", "9 apples", [0, 0, 0, 0, 1 / 2, 1 / 2]),
        ("5 of 9", "5 apples", [0, 0, 1, 1, 1 / 3, 1 / 2]),
        ("a a a b", "a c", [1, 0, 0, 2, 1 / 4, 1 / 2]),
        ("?", "word", [1, 0, 0, 1, 0, 0]),
    ],
)
def test_the_six_features(text, text_pair, features):
    assert pair_features(text, text_pair) == pytest.approx(features)


def test_stems_match_words_but_never_numbers():
    assert pair_features("walked 123456", "walking 123499", stem_length=4)[4:] == [0.5, 0.5]


@given(st.text(), st.text())
def test_the_features_do_not_depend_on_the_order(text, text_pair):
    assert pair_features(text, text_pair) == pair_features(text_pair, text)


def test_the_ensembles_tokenizer_refuses_a_single_text():
    with pytest.raises(InputError, match="reads pairs"):
        tiny.ensemble()[1]("the cat")
