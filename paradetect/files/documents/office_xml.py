"""What the readers of .docx and .odt share: an archive of XML parts, read whatever their namespaces."""

import zipfile
from xml.etree.ElementTree import Element, fromstring

from .. import limits


class Archive:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.name, self.parts = name, set(archive.namelist())
        self._archive, self._bytes = archive, 0

    def read(self, part: str) -> bytes:
        self._bytes += self._archive.getinfo(part).file_size
        if self._bytes > limits.MAX_DOCUMENT_BYTES:
            raise limits.document_too_large(self.name)
        return self._archive.read(part)

    def xml(self, part: str) -> Element:
        """A missing part is empty."""
        return bare_xml(self.read(part)) if part in self.parts else Element("missing")


def bare_xml(data: bytes | str) -> Element:
    """With bare names for tags and attributes, since Word has two sets of namespaces."""
    root = fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    return root
