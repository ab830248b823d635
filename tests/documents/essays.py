"""A model-written essay in OpenDocument's flat form, which LibreOffice saves in the other formats."""

import shutil
import subprocess

import pytest

from tests.samples import BEES, BRIDGE, CLOSING, FILLER, OPENING

FORMATS = {"docx": "docx", "pdf": "pdf", "odt": "odt", "rtf": "rtf", "html": "html", "txt": "txt:Text (encoded):UTF8"}
HEADER = "School of Town Planning, First Year Portfolio, Spring Term, Handed In for Marking Without a Name"
TIDES = (
    "Twice a day the tide fills the creeks behind the sea wall, and the marsh keeps a little of the mud each time. "
    "Over a century this has raised the ground by more than the sea itself has risen, which no engineer had planned."
)
CITED = "Marsh, K. (2017). Mud, tides and the slow building of the eastern coast in modern times. Estuary Press."
LISTED = "Lee, A., Novak, P. and Okafor, C. (2019). Fatigue cracks in Victorian river bridges. Civil Works, 12, 1-20."
OWN = [
    "I walked the length of the high street on three Saturdays and counted what people carried. Nearly everybody had "
    "come for bread, and hardly anyone stayed for longer than it takes to drink a cup of tea.",
    "Mr Oyelaran, who has sold shoes there since before I was born, thinks that the benches matter most. He let me "
    "copy his takings for the month in which they were taken away to be painted.",
    "If I did this again, I would ask the bus drivers first. They see every corner of the town eight times a day, and "
    "nobody from the council has ever thought to put a question to them.",
]
SOURCES = {"news": f"{FILLER}\n\n{BRIDGE}", "bees": BEES, "tides": TIDES, "thesis": f"{HEADER}\n\n{CITED}\n\n{LISTED}"}

_NAMESPACES = {
    "office": "office:1.0",
    "style": "style:1.0",
    "text": "text:1.0",
    "fo": "xsl-fo-compatible:1.0",
}
_STYLES = """
<style:style style:name="Standard" style:family="paragraph">
 <style:paragraph-properties fo:margin-bottom="{gap}" fo:text-indent="{first_line}" fo:line-height="{spacing}"/>
 <style:text-properties fo:font-size="12pt"/></style:style>
<style:style style:name="Footnote" style:family="paragraph"><style:text-properties fo:font-size="10pt"/></style:style>
<style:style style:name="Inset" style:family="paragraph" style:parent-style-name="Standard">
 <style:paragraph-properties fo:margin-left="1cm" fo:text-indent="0cm"/></style:style>
<style:style style:name="Chalk" style:family="text"><style:text-properties fo:color="#ffffff"/></style:style>
<text:linenumbering-configuration text:number-lines="{numbered}" text:increment="1" text:offset="0.3cm"/>
"""


def write_essay(path, columns=1, numbered=False, indented=False, disguised=False):
    """It copies BRIDGE and TIDES, quotes BEES in a block, and cites two works. Its pages are short."""

    def paragraph(text, style="Standard"):
        return f'<text:p text:style-name="{style}">{text}</text:p>'

    note = f'<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body>{paragraph(CITED, "Footnote")}</text:note-body></text:note>'  # noqa: E501
    tides = TIDES
    if disguised:
        chalk = '<text:span text:style-name="Chalk">{}</text:span>'.format
        tides = chalk("“") + TIDES.replace(" ", chalk("i")) + chalk("”")
    body = [
        paragraph(f"{OPENING} She called her desk ‘the bridge, and so did we."),
        paragraph(OWN[0]),
        paragraph(BRIDGE.replace("supports.", f"supports.{note}")),
        paragraph(f"It was the Smiths’. {OWN[1]} One of my books has this to say:"),
        paragraph(BEES, "Inset"),
        paragraph(OWN[2]),
        paragraph(tides),
        paragraph(CLOSING),
        '<text:h text:outline-level="1">Works Consulted</text:h>',
        paragraph(LISTED),
    ]
    spacing = {"gap": "0cm", "first_line": "1cm", "spacing": "200%"}
    if not indented:
        spacing = {"gap": "0.3cm", "first_line": "0cm", "spacing": "100%"}
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{end}"' for name, end in _NAMESPACES.items())
    path.write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {names} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>{_STYLES.format(numbered=str(numbered).lower(), **spacing)}</office:styles>
<office:automatic-styles><style:page-layout style:name="Short">
 <style:page-layout-properties fo:page-width="21cm" fo:page-height="13cm" fo:margin="2cm">
  <style:columns fo:column-count="{columns}" fo:column-gap="1.5cm"/></style:page-layout-properties>
 <style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Short">
 <style:header>{paragraph(HEADER, "Header")}</style:header>
 <style:footer>{paragraph('Page <text:page-number text:select-page="current"/>', "Footer")}</style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{"".join(body)}</office:text></office:body></office:document>""",
        encoding="utf-8",
    )
    return path


def save_in_every_format(paths, folder):
    program = shutil.which("soffice") or shutil.which("libreoffice")
    if program is None:
        pytest.skip("to run this test, put LibreOffice on the PATH, as `apt-get install libreoffice-writer` does")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for target in FORMATS.values():
        command = [program, profile, "--headless", "--convert-to", target, "--outdir", folder, *paths]
        subprocess.run(command, check=True, capture_output=True)
