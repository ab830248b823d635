"""An English model says once that a text is in another language, and passes nothing. The multilingual one reads it."""

import json
import warnings

import pytest

import paradetect
from paradetect.defaults import MULTILINGUAL_ENCODER
from paradetect.errors import UnknownTextWarning
from paradetect.pipeline.classifiers import LANGUAGE_KEY

CLOSED = "Le magasin est fermé tous les lundis matin."
SHUT = "Tous les lundis matin, le magasin est fermé."
OPEN = "Le magasin est ouvert tous les lundis matin."
ENGLISH = "The shop is closed every Monday morning."
NOTICE = (
    "The museum opens at nine every day. Tickets cost 12 euros, and children under six pay nothing. "
    "Large bags must be left at the entrance."
)
GERMAN_NOTICE = (
    "Das Museum öffnet jeden Tag um neun Uhr. Die Eintrittskarten kosten 12 Euro, und Kinder unter sechs Jahren "
    "zahlen nichts. Große Taschen müssen am Eingang abgegeben werden."
)


@pytest.fixture(scope="module")
def multilingual():
    return paradetect.load("multilingual")


def lines(path, texts):
    path.write_text("\n".join(texts), encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["default", "ensemble", "gru", "siamese"])
def test_an_english_model_warns_and_names_the_one_to_use(name):
    with pytest.warns(UnknownTextWarning) as caught:
        results = paradetect.load(name)([(CLOSED, SHUT), (ENGLISH, CLOSED), (ENGLISH, "It is shut on Mondays.")])
    assert ["model='multilingual'" in result.get("warning", "") for result in results] == [True, True, False]
    assert sum(int(str(warning.message)[0]) for warning in caught) == 2


def test_a_model_that_does_not_say_its_language_gives_no_such_warning(detectors):
    assert not hasattr(detectors["cross-encoder"].model.config, LANGUAGE_KEY)
    assert "English" not in detectors["cross-encoder"].verdicts([(CLOSED, SHUT)])[0].get("warning", "")


def test_score_and_evaluate_count_the_rows(cli, tmp_path):
    rows = [{"text": CLOSED, "text_pair": other, "label": int(other == SHUT)} for other in (SHUT, OPEN)]
    table = lines(tmp_path / "pairs.jsonl", map(json.dumps, rows))
    for command in (["score", "--input", table, "--output", tmp_path / "out.csv"], ["evaluate", table]):
        _, out, err = cli(*command)
        assert (out + err).count("--model multilingual") == 1 and "not in English in 2 " in out + err


def test_dedupe_merges_only_identical_rows_and_says_so_once(cli, tmp_path):
    texts = [CLOSED, SHUT, CLOSED, ENGLISH, "Every Monday morning, the shop is closed."]
    with pytest.warns(UnknownTextWarning, match="in 3 rows") as caught:
        assert paradetect.find_duplicates(texts).groups == [[0, 2], [3, 4]]
    assert len(caught) == 1 and caught[0].filename == __file__
    err = cli("dedupe", lines(tmp_path / "list.txt", texts), "--output", tmp_path / "out.csv")[2]
    assert err.count("--model multilingual") == 1


def test_match_finds_nothing_and_says_so_once(cli, tmp_path):
    queries = lines(tmp_path / "queries.txt", [f"{SHUT} Merci {number} fois." for number in range(70)])
    against = lines(tmp_path / "list.txt", [ENGLISH, "When do you open?"])
    err = cli("match", queries, "--against", against, "--output", tmp_path / "out.csv", "--model", "default")[2]
    assert err.count("--model multilingual") == 1 and "70 of the queries" in err and " 0 with a match" in err


def test_compare_passes_no_reworded_sentence_even_one_too_short_to_tell():
    result = paradetect.compare(f"{CLOSED} {OPEN} Merci.", f"{CLOSED} {OPEN} Merci bien.")
    assert not result.same and all("not in English" in finding.note for finding in result.findings)
    assert len(result.notices) == 1 and "model='multilingual'" in result.notices[0]


def test_check_finds_only_copied_words_and_says_so_once():
    reworded = "Jeden Tag um neun Uhr macht das Museum auf. Wer eine große Tasche hat, gibt sie am Eingang ab."
    with warnings.catch_warnings(action="error", category=UnknownTextWarning):
        result = paradetect.check_documents({"copy": GERMAN_NOTICE, "own": reworded}, {"source": GERMAN_NOTICE})
    assert [document.reused_share for document in result.documents] == [1, 0]
    assert len(result.notices) == 1 and "3 texts not in English" in result.notices[0]


def test_a_set_phrase_in_chinese_is_no_passage():
    phrase = "随着科学技术的不断发展和进步"
    text, source = f"{phrase}，我家乡的农民开始用无人机给稻田施肥。", f"{phrase}，医院现在可以更早地发现许多疾病。"
    assert paradetect.check_document(text, {"source": source}).passages == []
    assert paradetect.check_document(source, {"source": source}).reused_share == 1


@pytest.mark.parametrize(
    ("quoting", "source"),
    [
        ("Sie schreibt: „{}“ Das stimmt.", GERMAN_NOTICE),
        ("Sie schreibt: »{}« Das stimmt.", GERMAN_NOTICE),
        ("Elle écrit : « {} » Elle a raison.", f"{CLOSED} {OPEN}"),
        ("她写道“{}”我同意。", "市议会投票决定关闭那座旧桥，因为工程师在两个桥墩上发现了很深的裂缝。"),
        ("彼女は「{}」と書いた。", "技術者が二本の橋脚に深い亀裂を見つけたため、市議会は古い橋の閉鎖を決めた。"),
    ],
)
def test_a_quotation_is_excused_in_the_marks_of_its_language(quoting, source):
    [passage] = paradetect.check_document(quoting.format(source), {"source": source}).passages
    assert passage.excused == "quotation"


@pytest.mark.parametrize(
    ("text", "other", "is_same"),
    [
        (CLOSED, SHUT, True),
        (CLOSED, ENGLISH, True),
        (CLOSED, OPEN, False),
        ("Der Hund jagt den Briefträger.", "Der Briefträger jagt den Hund.", False),
        ("El tren sale a las 8.", "The train leaves at 9.", False),
        ("我们明天去北京。", "我们明天不去北京。", False),
    ],
)
def test_the_multilingual_model_judges_within_and_across_languages(multilingual, text, other, is_same):
    result = multilingual(text, other)
    assert (result["relation"] == "same") == is_same and "warning" not in result


def test_the_lists_doors_take_the_multilingual_encoder_with_it(multilingual, tmp_path):
    texts = [ENGLISH, OPEN, "这家商店每周一上午关门。", SHUT]
    assert paradetect.find_duplicates(texts, model=multilingual).groups == [[0, 2, 3]]
    paradetect.Matcher(["How do I reset my password?", "How do I close my account?"], model=multilingual).save(tmp_path)
    matcher = paradetect.Matcher.load(tmp_path, model=multilingual)
    assert matcher._encoder.name == MULTILINGUAL_ENCODER
    assert matcher.match("Wie kann ich mein Konto schließen?").id == 1


def test_compare_checks_a_translation(multilingual):
    assert paradetect.compare(NOTICE, GERMAN_NOTICE, model=multilingual).same
    changed = paradetect.compare(NOTICE, GERMAN_NOTICE.replace("12", "15"), model=multilingual)
    assert [finding.kind for finding in changed.findings] == ["changed"]
    assert "15 Euro" in changed.quotes(changed.findings[0])[1]


def test_check_finds_a_translated_passage(multilingual):
    own = "Last spring I travelled to Cologne with my sister, and we stayed with an old friend of our mother. "
    [passage] = paradetect.check_document(own + NOTICE, {"source": GERMAN_NOTICE}, model=multilingual).passages
    assert (passage.start, passage.end, passage.source_start) == (len(own), len(own + NOTICE), 0)
