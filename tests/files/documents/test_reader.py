import os
import zipfile

import pytest
from matplotlib.figure import Figure

from paradetect import InputError
from paradetect.files import limits
from paradetect.files.documents.reader import document_paths, read_document
from tests.samples import word_paragraph, write_docx, write_pdf

TEXT = "The café’s owner said “no”.\n\nShe paid €5."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_plain_text_is_read_as_it_stands(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert read_document(tmp_path / "a.txt").text == TEXT.replace("\n", "\r\n")


@pytest.mark.parametrize("name", ["page.html", "saved-as-text.txt"])
def test_a_web_page_gives_what_a_reader_sees(tmp_path, name):
    (tmp_path / name).write_text(
        "<!DOCTYPE html><title>Tab</title><style>p {}</style><h1>Fish &amp; chips</h1><script>let x</script>"
        "<p>Un<b>believ</b>able,\n  <!-- hidden --> she<br>said.<ul><li>One<li>Two</ul>"
        "<blockquote><p>Quoted.</p><p>Still.</p></blockquote>After."
    )
    expected = ["Fish & chips", "Unbelievable, she\nsaid.", "One", "Two", "> Quoted.", "> Still.", "After."]
    assert read_document(tmp_path / name).text.split("\n\n") == expected


def test_markdown_loses_its_markup_and_none_of_its_text(tmp_path):
    (tmp_path / "a.md").write_text("# Title\n\nSee **this** [page](http://a.test) on\nthe <style> tag.\n\n> Quoted.\n")
    assert read_document(tmp_path / "a.md").text == "Title\n\nSee this page on the <style> tag.\n\n> Quoted."


def test_a_word_file_gives_tables_text_boxes_notes_and_accepted_changes(tmp_path):
    box = word_paragraph("In a box.")
    body = (
        "<w:p><w:r><w:t>Sp</w:t></w:r><w:ins><w:r><w:t>lit</w:t></w:r></w:ins>"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:r><w:tab/><w:t>word</w:t></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc>{word_paragraph('In a cell.')}</w:tc></w:tr></w:tbl>"
        f"<w:p><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:p>"
        '<w:p><w:pPr><w:pStyle w:val="IntenseQuote"/></w:pPr><w:r><w:t>Quoted.</w:t></w:r></w:p>'
    )
    path = write_docx(tmp_path / "a.docx", body, footnotes=word_paragraph("A note."))
    assert read_document(path).text.split("\n\n") == ["Split\tword", "In a cell.", "In a box.", "> Quoted.", "A note."]


def test_a_pdf_names_its_scanned_pages(tmp_path):
    read = read_document(write_pdf(tmp_path / "a.pdf", "First page.", None, "Third page."))
    assert read.text.split() == ["First", "page.", "Third", "page."]
    assert "page 2 may be scanned" in read.notices[0]


def test_a_stamp_does_not_make_a_scan_readable(tmp_path):
    figure = Figure()
    figure.add_axes((0, 0, 1, 1)).imshow([[0, 1]], aspect="auto")
    figure.text(0, 0, "This copy was downloaded from the library on a Monday, and may be used under its terms.")
    figure.savefig(tmp_path / "a.pdf")
    assert "page 1 may be scanned" in read_document(tmp_path / "a.pdf").notices[0]


def _encrypted_pdf(path):
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <%s> /U <%s> >> /ID [<00> <00>] /Root" % (
        (b"ab" * 32,) * 2
    )
    path.write_bytes(write_pdf(path, "Secret.").read_bytes().replace(b"/Root", lock))


@pytest.mark.parametrize(
    ("name", "write", "reason"),
    [
        ("scan.pdf", lambda path: write_pdf(path, None), "is scanned"),
        ("locked.pdf", _encrypted_pdf, "is encrypted"),
        ("cut.pdf", lambda path: path.write_bytes(b"%PDF-1.4\n1 0 obj"), "damaged PDF"),
        ("login.pdf", lambda path: path.write_text("<html>Please sign in</html>"), "damaged PDF"),
        ("locked.docx", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "is encrypted"),
        ("cut.docx", lambda path: path.write_bytes(write_docx(path, "").read_bytes()[:80]), "damaged Word file"),
        ("broken.docx", lambda path: write_docx(path, "<w:p>"), "damaged Word file"),
        ("pictures.docx", lambda path: write_docx(path, "<w:p/>"), "has no text"),
        ("slides.pptx", lambda path: zipfile.ZipFile(path, "w").writestr("a", "b"), "other than .docx"),
        ("empty.txt", lambda path: path.write_text(" \n"), "has no text"),
        ("photo.png", lambda path: path.write_bytes(b"\x89PNG" + bytes(99)), "binary file.* .docx or .pdf"),
        ("cut.rtf", lambda path: path.write_text(r"{\rtf1 Hel"), "damaged RTF file"),
        ("cut.odt", lambda path: path.write_bytes(b"PK\x03\x04"), "damaged OpenDocument file"),
        ("deep.html", lambda path: path.write_text("<div>" * 200_000 + "Hello"), "over 512 deep"),
        ("white.html", lambda path: path.write_text("<p style='color: white'>Hello"), "white, tiny or hidden"),
        ("long.txt", lambda path: path.write_text("a" * (limits.MAX_DOCUMENT_CHARACTERS + 1)), "limit of 2,000,000"),
        ("huge.pdf", lambda path: (path.touch(), os.truncate(path, limits.MAX_DOCUMENT_BYTES + 1)), "100 MB"),
    ],
)
def test_a_file_without_readable_text_is_refused_by_name(tmp_path, name, write, reason):
    write(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}.*{reason}"):
        read_document(tmp_path / name)


def test_a_folder_is_walked_once_and_without_clutter(tmp_path):
    for name in ("b.txt", "a/c.PDF", ".DS_Store", "~$b.docx", "__MACOSX/b.txt", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert document_paths(tmp_path) == [tmp_path / "b.txt", tmp_path / "a/c.PDF"]
    with pytest.raises(InputError, match="no file or folder"):
        document_paths(tmp_path / "absent")


def test_a_form_feed_is_no_reason_to_guess_an_encoding(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"The first page.\n\f\nThe second page.\n")
    assert not read_document(tmp_path / "a.txt").notices
