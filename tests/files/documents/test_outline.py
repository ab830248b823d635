"""An outline keeps what `compare` needs of a document's structure, whatever its format."""

from paradetect.files.documents.reader import read_document
from tests.samples import word_paragraph, write_docx

OUTLINE = ["# Kit", "- A lamp", "  - Brass", "1. Fill it.", "2. Light it.", "| Oil | 2 litres |", "Enjoy."]


def blocks(path):
    return read_document(path, outline=True).text.split("\n\n")


def test_a_web_page_and_markdown(tmp_path):
    (tmp_path / "a.html").write_text(
        "<h1>Kit</h1><ul><li><p>A lamp</p><ul><li>Brass</ul></ul><ol><li>Fill it.<li>Light it.</ol>"
        "<table><tr><td>Oil<td><b>2</b> litres</table><blockquote>Enjoy.</blockquote>"
    )
    (tmp_path / "a.md").write_text(
        "Kit\n===\n\n* A lamp\n  * Brass\n\n1. Fill it.\n1. Light it.\n\nOil|2 litres\n-|-\n\n> Enjoy."
    )
    assert blocks(tmp_path / "a.html") == blocks(tmp_path / "a.md") == OUTLINE


def test_a_word_file_in_another_language(tmp_path):
    def styled(properties, text):
        return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    def item(list_id, text, depth=0):
        return styled(f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>', text)

    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{n}"><w:lvl w:ilvl="0"><w:numFmt w:val="{kind}"/></w:lvl></w:abstractNum>'
        f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
        for n, kind in ((1, "bullet"), (2, "decimal"))
    )
    row = "".join(f"<w:tc>{word_paragraph(cell)}</w:tc>" for cell in ("Oil", "2 litres"))
    body = styled('<w:pStyle w:val="Titre1"/>', "Kit") + item(1, "A lamp") + item(1, "Brass", 1)
    body += item(2, "Fill it.") + item(2, "Light it.")
    body += f"<w:tbl><w:tr>{row}</w:tr></w:tbl>{word_paragraph('Enjoy.')}"
    styles = '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>'
    assert blocks(write_docx(tmp_path / "a.docx", body, styles=styles, numbering=numbering)) == OUTLINE
