"""One essay gives one result, however LibreOffice saves it."""

import pytest

from paradetect import check_document
from tests.documents import essays

LAYOUTS = {
    "plain": {},
    "numbered": {"numbered": True, "indented": True},
    "columns": {"columns": 2, "numbered": True},
    "disguised": {"disguised": True},
}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("essays")
    written = [essays.write_essay(folder / f"{name}.fodt", **layout) for name, layout in LAYOUTS.items()]
    essays.save_in_every_format(written, folder)
    return folder


def found(result):
    return [(passage.source, passage.kind, passage.excused) for passage in result.passages]


@pytest.mark.parametrize("suffix", ["docx", "pdf", "odt", "rtf", "html"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_format_gives_the_same_passages_and_share(saved, layout, suffix):
    result = check_document(saved / f"{layout}.{suffix}", essays.SOURCES)
    assert found(result)[:3] == [
        ("news", "verbatim", None),
        ("bees", "verbatim", "quotation"),
        ("tides", "verbatim", None),
    ]
    assert {(source, excused) for source, _, excused in found(result)[3:]} == {("thesis", "reference")}
    kinds = [block.kind for block in result.blocks if block.kind != "furniture"]
    assert kinds == [*["body"] * 4, "quotation", *["body"] * 3, *["reference"] * 3]
    assert result.reused_share == pytest.approx(
        check_document(saved / "plain.odt", essays.SOURCES).reused_share, abs=0.005
    )
    assert {hidden.kind for hidden in result.hidden} == ({"white"} if layout == "disguised" else set())
    assert len(result.notices) == (layout == "disguised")


def test_a_text_file_keeps_all_the_evidence_but_the_indent_and_the_note(saved):
    result = check_document(saved / "plain.txt", essays.SOURCES)
    assert [(source, excused) for source, _, excused in found(result)] == [
        ("news", None),
        ("bees", None),
        ("tides", None),
        ("thesis", "reference"),
    ]


def test_a_pdf_gives_pages_and_keeps_its_header_apart(saved):
    result = check_document(saved / "plain.pdf", {"twin": saved / "numbered.pdf"})
    lines = [block for block in result.blocks if block.kind == "furniture"]
    assert " ".join(result.text[line.start : line.end] for line in lines) == essays.HEADER
    assert all(passage.end < lines[0].start for passage in result.passages)
    pages = [passage.page for passage in check_document(saved / "plain.pdf", essays.SOURCES).passages]
    assert pages[0] == 1 < pages[2] and result.passages[0].source_page == 1
