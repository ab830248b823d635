"""Model-written texts for the tests of documents, and writers of the formats that they come in."""

import zipfile
from html import escape

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

BRIDGE = (
    "The council voted to close the old bridge after engineers discovered deep cracks in two of its supports. "
    "Repairs are expected to take at least eighteen months, and the first estimate puts their cost at "
    "4 million pounds. In the meantime, drivers will have to use a difficult detour of nearly ten miles."
)
BEES = (
    "Honeybees tell each other where flowers are by performing a dance inside the hive. "
    "The angle of the dance shows the direction relative to the sun, and its duration shows the distance."
)
BEES_REWORDED = (
    "Inside the colony, a bee communicates the location of blossoms through a series of movements. "
    "How the movement is oriented indicates which way to go compared with the sun, "
    "while how long it lasts reveals how far."
)
BEES_INDEPENDENT = (
    "Honeybees live in large colonies with a single queen, who may lay two thousand eggs a day. "
    "Farmers rent hives in spring because bees pollinate their orchards. "
    "Mites and pesticides have killed many colonies in recent years, which worries beekeepers."
)
OPENING = "My grandmother kept a diary for sixty years, and I read all of it last winter during a long illness at home."
CLOSING = (
    "Nobody in our family can cook, so we usually celebrate birthdays at the little Greek restaurant on the corner, "
    "where the owner sings."
)
FILLER = "Volcanic soil suits coffee plants well. Most of the harvest is shipped abroad before anyone has roasted it."
SOURCE = f"{FILLER}\n\n{BRIDGE}\n\nThe library will open on Sundays from next spring, thanks to a gift from a reader."


def essay(middle):
    return f"{OPENING}\n\n{middle}\n\n{CLOSING}"


def word_paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def write_docx(path, body, **parts):
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:compatibility"'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {names}>{content}</w:{name}>")
    return path


def write_pdf(path, *pages):
    """A page is its text with line breaks, or None for a picture."""
    with rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
        for page in pages:
            figure = Figure(figsize=(8, 11))
            if page is None:
                figure.figimage([[0, 1], [1, 0]])
            else:
                figure.text(0.05, 0.95, page, va="top", size=9)
            pdf.savefig(figure)
    return path
