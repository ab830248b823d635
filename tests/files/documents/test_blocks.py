"""What each format says of its blocks, and of what a reader does not see."""

import zipfile

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from paradetect import InputError
from paradetect.files.documents.plain import plain_document
from paradetect.files.documents.reader import read_document
from paradetect.files.documents.rtf import read_rtf
from tests.samples import OPENING, word_paragraph, write_docx, write_pdf


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def hidden(document):
    return [(found.kind, found.text, found.position) for found in document.hidden]


WHITE = '<w:color w:val="FEFEFE"/>'
WRITERS = {
    "a.docx": lambda path: write_docx(
        path,
        paragraph(
            run("One") + run("x", WHITE) + run("tw") + run("y", '<w:sz w:val="2"/>') + run("o ")
            + run("secret ", '<w:rStyle w:val="Gone"/>') + run("three", '<w:vanish w:val="0"/>')
        ),
        styles='<w:style w:styleId="Gone"><w:rPr><w:vanish/></w:rPr></w:style>',
    ),
    "a.html": lambda path: path.write_text(
        "<style>p .a { color: #FFF }</style><p>One<i class=a>x</i>tw<b style='font-size:1px'>y</b>o "
        "<span hidden>secret </span>three"
    ),
    "a.rtf": lambda path: path.write_text(
        r"{\rtf1{\colortbl;\red255\green255\blue255;}One{\cf1 x}tw{\fs2 y}o {\v secret }three}"
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", WRITERS)
def test_white_tiny_and_hidden_text_is_read_through_and_listed(tmp_path, name):
    WRITERS[name](tmp_path / name)
    document = read_document(tmp_path / name)
    assert document.text == "One two three"
    assert hidden(document) == [("white", "x", 3), ("tiny", "y", 6), ("hidden", "secret", 8)]


def test_white_text_on_a_dark_ground_is_seen(tmp_path):
    write_docx(tmp_path / "a.docx", paragraph(run("Cover page", WHITE), '<w:shd w:fill="102040"/>'))
    (tmp_path / "a.html").write_text("<body style='background: navy'><p style='color: white'>Cover page")
    figure = Figure(facecolor="navy")
    figure.text(0.4, 0.5, "Cover page", color="white")
    figure.savefig(tmp_path / "a.pdf")
    for path in tmp_path.iterdir():
        assert (read_document(path).text, read_document(path).hidden) == ("Cover page", ())


def test_a_folded_paragraph_is_read_on_request(tmp_path):
    (tmp_path / "a.html").write_text("<p>Shown.<div style='display: none'>Folded.</div>")
    assert read_document(tmp_path / "a.html").text == "Shown."
    assert read_document(tmp_path / "a.html", with_hidden=True).text == "Shown.\n\nFolded."


def test_words_own_marks(tmp_path):
    body = paragraph(run("One sentence "), "<w:rPr><w:del/></w:rPr>") + paragraph(run("goes on."))
    body += paragraph(run("Left") + "<w:r><w:ptab/></w:r>" + run("right"))
    body += paragraph(run("Cité."), '<w:pStyle w:val="Mien"/>')
    styles = '<w:style w:styleId="Citation"><w:name w:val="Quote"/></w:style>'
    styles += '<w:style w:styleId="Mien"><w:name w:val="Mien"/><w:basedOn w:val="Citation"/></w:style>'
    document = read_document(write_docx(tmp_path / "a.docx", body, styles=styles))
    assert blocks(document) == [("body", "One sentence goes on."), ("body", "Left\tright"), ("quotation", "> Cité.")]


@pytest.mark.parametrize(
    ("name", "content", "is_read"),
    [
        ("in.html", "<p>Inside.", True),
        ("in.rtf", r"{\rtf1 Inside.}", True),
        ("in.txt", "Inside.", True),
        ("in.mht", "Content-Type: text/html\n\n<p>Inside.", True),
        ("in.docx", "PK", False),
    ],
)
def test_a_document_within_a_word_file_is_read_or_named(tmp_path, name, content, is_read):
    path = write_docx(
        tmp_path / "a.docx", word_paragraph("Before.") + '<w:altChunk w:id="c"/>' + word_paragraph("After.")
    )
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("word/_rels/document.xml.rels", f'<all><Relationship Id="c" Target="/word/{name}"/></all>')
        archive.writestr(f"word/{name}", content)
    document = read_document(path)
    assert document.text.split() == ["Before.", *["Inside."] * is_read, "After."]
    assert (document.is_whole, len(document.notices)) == (is_read, not is_read)


@pytest.mark.parametrize(
    ("margin", "indent", "kind"),
    [
        (0, '<w:ind w:left="720"/>', "quotation"),
        (0, '<w:ind w:firstLine="720"/>', "body"),
        (0, '<w:ind w:left="720" w:hanging="720"/>', "body"),
        (0, '<w:ind w:left="720"/><w:numPr><w:numId w:val="1"/></w:numPr>', "body"),
        (720, '<w:ind w:left="720"/>', "body"),
    ],
)
def test_only_a_paragraph_set_off_from_the_others_is_a_quotation(tmp_path, margin, indent, kind):
    body = paragraph(run(OPENING), f'<w:ind w:left="{margin}"/>') + paragraph(run(OPENING), indent)
    assert [block.kind for block in read_document(write_docx(tmp_path / "a.docx", body)).blocks] == ["body", kind]


def test_a_note_that_cites_is_a_reference_and_one_that_argues_is_not(tmp_path):
    notes = [
        "Ann Ng, The Hive (Oxford, 2001), p. 4.",
        "The war of 1914 put an end to all of this, as it did to much else.",
    ]
    path = write_docx(tmp_path / "a.docx", word_paragraph(OPENING), footnotes="".join(map(word_paragraph, notes)))
    assert [block.kind for block in read_document(path).blocks] == ["body", "reference", "note"]


def test_rtf_in_its_code_page_and_beyond(tmp_path):
    (tmp_path / "a.rtf").write_text(
        r"{\rtf1\ansicpg1251{\info{\title Not this}}\'cc\'e8\'f0 \u233?t\u233\'65 \u-10179?\u-8704?{\*\x {y}}"
        r"{\footnote A note.} {\field{\*\fldinst HYPERLINK a}{\fldrslt link}}\par Next}"
    )
    assert blocks(read_document(tmp_path / "a.rtf")) == [
        ("body", "Мир été 😀 link"),
        ("body", "Next"),
        ("note", "A note."),
    ]


@given(st.lists(st.sampled_from(["{", "}", "\\", "\\u", "-7", "\\'e9", "\\footnote", "\\bin", "\\par", "\\uc", "a "])))
def test_any_rtf_is_read_or_refused(tokens):
    try:
        reading = read_rtf(("{\\rtf1 a" + "".join(tokens)).encode(), "a.rtf")
    except InputError as error:
        assert "damaged" in str(error)
    else:
        assert reading.paragraphs


def test_a_scan_within_a_scaled_form_is_named(tmp_path):
    figure = Figure(figsize=(1, 1))
    figure.add_axes((0, 0, 1, 1)).imshow([[0, 1]], aspect="auto")
    figure.savefig(tmp_path / "picture.pdf")
    pdf = pdfium.PdfDocument(write_pdf(tmp_path / "stamp.pdf", OPENING))
    form = pdfium.PdfDocument(tmp_path / "picture.pdf").page_as_xobject(0, pdf).as_pageobject()
    form.transform(pdfium.PdfMatrix().scale(8, 10))
    page = pdf[0]
    page.insert_obj(form)
    page.gen_content()
    pdf.save(tmp_path / "a.pdf")
    assert "page 1 may be scanned" in read_document(tmp_path / "a.pdf").notices[0]


def test_sloppy_html_is_not_taken_for_deep(tmp_path):
    (tmp_path / "a.html").write_text("<p><span>Unclosed<br><img src=a>" * 600 + "<ul>" + "<li>item" * 600)
    assert len(read_document(tmp_path / "a.html").blocks) == 1200


@given(st.lists(st.sampled_from(["\n", "\r\n", "    ", "> ", "References", "Ng, A. (2001). Bees.", OPENING, "a"])))
def test_a_plain_texts_blocks_hold_all_of_it_in_order(parts):
    document = plain_document("".join(parts))
    assert "".join("".join(text for _, text in blocks(document)).split()) == "".join(document.text.split())
