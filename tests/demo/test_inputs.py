"""Lists and tables as the demo reads them, and the models that it reads them with."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paradetect import InputError
from paradetect.demo import models as models_module
from paradetect.demo.models import Models
from paradetect.demo.tables import read_upload
from paradetect.files import open_table
from paradetect.files.documents.reader import read_document
from paradetect.files.tables.typed_list import list_table
from tests.samples import word_paragraph, write_docx


@pytest.mark.parametrize(
    ("lines", "unit", "rows"),
    [
        (["Tea", "", "Coal"], "line", [(1, "Tea"), (3, "Coal")]),
        (["4. Tea", "", "9) Coal", "(10) Ink", "11.Oil"], "item", [(4, "Tea"), (9, "Coal"), (10, "Ink"), (11, "Oil")]),
        (["1\tTea", "2 - Coal", "3: Ink"], "item", [(1, "Tea"), (2, "Coal"), (3, "Ink")]),
        (["- Tea", "•Coal"], "line", [(1, "Tea"), (2, "Coal")]),
        (["\uf0b7\tTea", "o\tCoal", "·\xa0\xa0 Ink"], "line", [(1, "Tea"), (2, "Coal"), (3, "Ink")]),
        (["1.\xa0\xa0\xa0 Tea", "2.\tCoal"], "item", [(1, "Tea"), (2, "Coal")]),
        (["Mine", "1. Tea,", "hot", "2. Coal"], "item", [(1, "Tea, hot"), (2, "Coal")]),
        (
            ["Q1. Tea?", "Yes.", "Always.", "Q2. Coal?", "No."],
            "item",
            [(1, "Tea?", "Yes. Always."), (2, "Coal?", "No.")],
        ),
        (["Mine:", "1. Tea", "1. Coal"], "line", [(1, "Mine:"), (2, "1. Tea"), (3, "1. Coal")]),
        (["404: not found", "405: not found"], "line", [(1, "404: not found"), (2, "405: not found")]),
        (["1.5 kg", "2.5 kg", "-3 degrees"], "line", [(1, "1.5 kg"), (2, "2.5 kg"), (3, "-3 degrees")]),
        (["1984. A novel", "Tea", "Coal"], "line", [(1, "1984. A novel"), (2, "Tea"), (3, "Coal")]),
    ],
)
def test_a_lists_markers_are_not_part_of_its_items(lines, unit, rows):
    table, found = list_table(lines, "items")
    assert (found, [(row.number, *row.values) for row in table]) == (unit, rows)


def test_an_uploaded_list_is_read_as_a_pasted_one(tmp_path):
    (tmp_path / "list.txt").write_text("3. Tea, hot\n4. Coal, black\n")
    rows = read_upload(str(tmp_path / "list.txt"), "dedupe", None, None, may_be_list=True)
    assert rows.numbered().header == ["item", "text"]
    assert [row.values for row in rows.numbered()] == [[3, "Tea, hot"], [4, "Coal, black"]]


@pytest.mark.parametrize(
    ("header_row", "header", "numbers"),
    [(None, ["id", "text"], [3, 4]), (3, ["1", "Tea"], [4]), (0, ["column_1", "column_2"], [1, 3, 4])],
)
def test_the_header_row_can_be_named(tmp_path, header_row, header, numbers):
    (tmp_path / "table.csv").write_text("id,text\n\n1,Tea\n2,Coal\n")
    with open_table(tmp_path / "table.csv", header_row=header_row) as table:
        assert (table.header, [row.number for row in table]) == (header, numbers)
    with pytest.raises(InputError, match="cannot be the header"), open_table(tmp_path / "table.csv", header_row=2):
        pass


def test_a_model_is_loaded_once_on_first_use_and_holds_up_no_other(monkeypatch):
    loaded, started, may_finish = [], threading.Event(), threading.Event()

    def load(name, **options):
        loaded.append(name)
        if name == "strict":
            started.set()
            assert may_finish.wait(30)
        return name

    monkeypatch.setattr(models_module, "load", load)
    models = Models.load(backend="auto", positive_label=None)
    assert loaded == [] and models.get("default") == "default"
    with ThreadPoolExecutor(4) as pool:
        waiting = pool.map(models.get, ["strict"] * 4)
        assert started.wait(30) and models.get("default") == "default"
        may_finish.set()
        assert list(waiting) == ["strict"] * 4
    assert loaded == ["default", "strict"]


def test_a_named_model_is_loaded_at_once_and_offered_where_it_fits(folders):
    with pytest.raises(InputError):
        Models.load(f"{folders['gru']}/missing")
    models = Models.load(folders["cross-encoder"])
    assert models.choices() == ["custom", "default", "strict", "multilingual"]
    assert models.choices(entailment_only=True) == ["strict", "multilingual"]


def test_a_download_that_failed_is_tried_again(monkeypatch):
    outcomes = [InputError("The Hub cannot be reached."), "the model"]

    def load(name, **options):
        if isinstance(outcome := outcomes.pop(0), Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(models_module, "load", load)
    models = Models.load()
    with pytest.raises(InputError, match="cannot be reached"):
        models.get("strict")
    assert models.get("strict") == "the model"


def test_uploads_without_an_extension_go_by_their_content(tmp_path):
    (tmp_path / "table").write_text("text,text_pair\nTea is hot.,The tea is hot.\n")
    assert read_upload(str(tmp_path / "table"), "score", None, None, False).table.header == ["text", "text_pair"]
    assert read_document(write_docx(tmp_path / "letter", word_paragraph("Tea is hot."))).text == "Tea is hot."
