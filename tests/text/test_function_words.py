from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from paradetect.text.function_words import STOP_WORDS, gist_of


def test_the_stop_words_are_those_that_the_thresholds_were_tuned_with():
    assert STOP_WORDS == ENGLISH_STOP_WORDS


def test_a_gist_keeps_negations_and_numbers():
    assert gist_of("The two of them are not in it.") == "two them not"
    assert gist_of("So do I!") == "So do I!"
