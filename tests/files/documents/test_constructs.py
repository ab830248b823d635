"""Everything that a reader sees is read, in each format's own markup."""

import base64
import io
import shutil
import subprocess
import zipfile

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from paradetect import compare
from paradetect.files.documents.pictures import content_of
from paradetect.files.documents.reader import read_document
from tests.samples import word_paragraph, write_docx

OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="{space}"'
    for name, space in {
        **{name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "text", "style", "table")},
        "draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0",
        "svg": "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0",
        "xlink": "http://www.w3.org/1999/xlink",
    }.items()
)


def picture(figure="7", kind="PNG", **options):
    image = Image.new("RGB", (640, 400), "lightblue")
    ImageDraw.Draw(image).text((300, 180), f"Sales: {figure}", "black", font_size=28)
    image.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result="", data=""):
    marks = [
        f'<w:r><w:fldChar w:fldCharType="{kind}">{data * (kind == "begin")}</w:fldChar></w:r>'
        for kind in ("begin", "separate", "end")
    ]
    return f"{marks[0]}<w:r><w:instrText>{instruction}</w:instrText></w:r>{marks[1]}{run(result)}{marks[2]}"


def outline(path):
    return read_document(path, outline=True).text.split("\n\n")


FRACTION = (
    "<w:oMath><w:f><w:num><w:r><w:t>a+1</w:t></w:r></w:num><w:den><w:r><w:t>2</w:t></w:r></w:den></w:f></w:oMath>"
)
CHOICES = (
    '<w:ffData><w:ddList><w:result w:val="1"/>'
    '<w:listEntry w:val="air"/><w:listEntry w:val="sea"/></w:ddList></w:ffData>'
)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (run("not ", "<w:dstrike/>") + run("open"), "open"),
        (run("10") + run("3", '<w:vertAlign w:val="superscript"/>'), "10³"),
        (run("2") + run("nd", '<w:vertAlign w:val="superscript"/>'), "2nd"),
        (run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "μg"),
        (run("x ") + '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "x ≥"),
        (
            field("FORMCHECKBOX", data="<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + run(" Swim"),
            "☒ Swim",
        ),
        (field("FORMDROPDOWN", "air", CHOICES), "sea"),
        (field('HYPERLINK "https://example.org/a"', "here"), "[here](https://example.org/a)"),
        (run("x ") + FRACTION, "x `(a+1)/2`"),
    ],
)
def test_word(tmp_path, content, expected):
    assert outline(write_docx(tmp_path / "a.docx", f"<w:p>{content}</w:p>")) == [expected]


def test_word_counts_its_lists_as_it_shows_them(tmp_path):
    levels = [("decimal", "%1."), ("lowerRoman", "(%2)"), ("decimal", "%1.%3")]
    scheme = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{3 if depth == 0 else 1}"/>'
        f'<w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (kind, text) in enumerate(levels)
    )
    numbering = f'<w:abstractNum w:abstractNumId="0">{scheme}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    item = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr>' + run("x") + "</w:p>"
    path = write_docx(tmp_path / "a.docx", "".join(map(item.format, (0, 1, 1, 0, 1, 2))), numbering=numbering)
    assert [line.split()[0] for line in outline(path)] == ["3.", "(i)", "(ii)", "4.", "(i)", "4.1."]


def test_a_footer_counts_for_compare_alone_and_its_page_number_never(tmp_path):
    footer = f"<w:p>{run('Pay in 7 days. Page ')}{field('PAGE', '4')}</w:p>"
    path = write_docx(tmp_path / "a.docx", word_paragraph("Body."), footer1=footer)
    assert outline(path) == ["Body.", "Pay in 7 days."] and read_document(path).text == "Body."


def test_what_cannot_be_read_is_compared_by_its_bytes(tmp_path):
    def with_chart(name, data):
        path = write_docx(tmp_path / name, word_paragraph("Sales.") + '<w:p><w:r><w:chart w:id="r1"/></w:r></w:p>')
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("word/_rels/document.xml.rels", '<links><link Id="r1" Target="chart.xml"/></links>')
            archive.writestr("word/chart.xml", data)
        return path

    assert compare(with_chart("a.docx", "1"), with_chart("b.docx", "1")).same
    (finding,) = compare(with_chart("a.docx", "1"), with_chart("b.docx", "2")).findings
    assert finding.kind == "changed" and "was not read" in finding.note


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.html", '<p>It is <span style="text-decoration: line-through">not </span>open.', ["It is open."]),
        ("a.html", "<p>H<sub>2</sub>O costs £25<sup>1</sup>.<p><sup>1</sup> A litre.", ["H₂O costs £25.", "A litre."]),
        (
            "a.html",
            '<p><input type=checkbox checked> Go <select><option>up<option selected>down</select> <input value="4">',
            ["☒ Go down 4"],
        ),
        (
            "a.html",
            "<p>x <math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac></math>",
            ["x `(a+1)/2`"],
        ),
        ("a.html", '<ol type="a" start="2"><li>Go<li value="5">Stop</ol>', ["b. Go", "e. Stop"]),
        ("a.html", "<table><tr><td rowspan=2>A<td colspan=2>B<tr><td><td>C</table>", ["| A | B |  |", "|  |  | C |"]),
        ("a.html", "<pre>if a:\n    b</pre>", ["```\nif a:\n    b\n```"]),
        (
            "a.rtf",
            r"{\rtf1\ansi\ansicpg0{\fonttbl{\f1\fcharset2 Symbol;}}5 {\f1 m}g {\strike not }m{\super 2}}",
            ["5 μg m²"],
        ),
        (
            "a.rtf",
            r"{\rtf1\mac\ansicpg10000{\header Draft\par}{\listtext b)\tab}\ls1 caf\'8e\par}",
            ["b) café", "Draft"],
        ),
        (
            "a.rtf",
            r'{\rtf1{\field{\*\fldinst HYPERLINK "https://example.org/a"}{\fldrslt here}}}',
            ["[here](https://example.org/a)"],
        ),
    ],
)
def test_web_pages_and_rtf(tmp_path, name, content, expected):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert outline(tmp_path / name) == expected


def test_a_declared_encoding_wins_and_a_named_one_wins_over_it(tmp_path):
    (page := tmp_path / "a.html").write_bytes('<meta charset="iso-8859-7"><p>Größe'.encode("latin-1"))
    assert read_document(page).text == "Größe".encode("latin-1").decode("iso-8859-7")
    assert read_document(page, encoding="latin-1").text == "Größe"


def test_a_picture_is_the_same_in_another_format_and_not_with_another_figure():
    seven = content_of(picture())
    assert seven.digest == content_of(picture(kind="BMP")).digest
    assert seven.looks_like(content_of(picture(kind="JPEG", quality=75)))
    assert not any(seven.looks_like(content_of(picture("1", kind))) for kind in ("PNG", "JPEG"))


def test_a_page_reads_no_picture_outside_its_folder(tmp_path):
    (tmp_path / "secret.png").write_bytes(picture())
    (folder := tmp_path / "site").mkdir()
    (folder / "own.png").write_bytes(picture())
    (folder / "a.html").write_text('<p>Sales<img src="own.png"><img src="../secret.png">')
    assert [
        bool(one.content.sketch) for one in read_document(folder / "a.html", outline=True).blocks if one.content
    ] == [True, False]


def everything(path, struck="not ", power="3", owed="", link="a", figure="7", header="May"):
    styles = {"S": 'style:text-line-through-style="solid"', "R": 'style:text-position="super 58%"'}
    automatic = "".join(
        f'<style:style style:name="{name}" style:family="text"><style:text-properties {it}/></style:style>'
        for name, it in styles.items()
    )
    automatic += '<text:list-style style:name="L"><text:list-level-style-number text:level="1"'
    automatic += ' style:num-format="1" style:num-suffix="."/></text:list-style>'
    automatic += '<style:page-layout style:name="P"><style:header-style/><style:footer-style/></style:page-layout>'
    cells = [("Guest", "Paid", "Owed"), ("Ada", *(("", "£40") if owed else ("£40", "")))]
    rows = "".join(
        "<table:table-row>"
        + "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row)
        + "</table:table-row>"
        for row in cells
    )
    data = base64.b64encode(picture(figure)).decode()
    path.write_text(
        f"""<?xml version="1.0"?><office:document {OPEN_DOCUMENT} office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.text">
        <office:automatic-styles>{automatic}</office:automatic-styles>
        <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="P">
        <style:header><text:p>Valid until {header}</text:p></style:header>
        <style:footer><text:p>Page <text:page-number>1</text:page-number></text:p></style:footer>
        </style:master-page></office:master-styles>
        <office:body><office:text><text:h text:outline-level="1">House rules</text:h>
        <text:p>Dogs are <text:span
        text:style-name="S">{struck}</text:span>{"not " * (not struck)}allowed in the garden.</text:p>
        <text:p>The tank holds 10<text:span text:style-name="R">{power}</text:span> litres of water.</text:p>
        <text:list text:style-name="L"><text:list-item><text:p>Open the valve.</text:p></text:list-item>
        <text:list-item><text:p>Wait for the light.</text:p></text:list-item></text:list>
        <text:p>Read <text:a xlink:type="simple"
        xlink:href="https://example.org/{link}">the guide</text:a> before step 2.</text:p>
        <table:table table:name="T"><table:table-column table:number-columns-repeated="3"/>{rows}</table:table>
        <text:p>Thank you for staying with us.</text:p>
        <text:p><draw:frame text:anchor-type="as-char" svg:width="8cm" svg:height="5cm"><draw:image
        ><office:binary-data>{data}</office:binary-data></draw:image></draw:frame></text:p>
        </office:text></office:body></office:document>""",
        encoding="utf-8",
    )
    return path


CHANGES = [{"struck": ""}, {"power": "4"}, {"owed": "yes"}, {"link": "b"}, {"figure": "1"}, {"header": "July"}]


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: next(iter(change)))
def test_each_construct_of_an_open_document_counts(tmp_path, change):
    assert len(compare(everything(tmp_path / "a.fodt"), everything(tmp_path / "b.fodt", **change)).findings) == 1


@pytest.mark.skipif(not shutil.which("soffice"), reason="to run this test, install LibreOffice Writer")
def test_a_document_is_the_same_in_every_format_that_libreoffice_saves(tmp_path):
    paths = [everything(tmp_path / "a.fodt")]
    for ending in ("odt", "docx", "rtf", "html", "pdf"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", ending, paths[0].name], cwd=tmp_path, check=True
        )
        paths.append(tmp_path / f"a.{ending}")
    assert {(a.suffix, b.suffix): str(result) for a in paths for b in paths if not (result := compare(a, b))} == {}
    for change in CHANGES:
        assert not compare(everything(tmp_path / "b.fodt", **change), paths[-1]).same


@pytest.mark.parametrize("kind", ["bar", "plot"])
def test_a_chart_that_a_pdf_draws_is_a_picture_wherever_it_stands(tmp_path, kind):
    def drawn(name, heights, bottom):
        figure = Figure()
        figure.text(0.1, 0.9, "Visitors by year.", bbox={"facecolor": "yellow"} if bottom > 0.1 else None)
        axes = figure.add_axes((0.1, bottom, 0.5, 0.5), ylim=(0, 9), xticks=[], yticks=[])
        getattr(axes, kind)(range(3), heights)
        figure.savefig(tmp_path / name)
        return tmp_path / name

    chart = drawn("a.pdf", [3, 5, 8], 0.1)
    assert compare(chart, drawn("moved.pdf", [3, 5, 8], 0.23)).same
    (finding,) = compare(chart, drawn("other.pdf", [3, 6, 8], 0.1)).findings
    assert finding.note
