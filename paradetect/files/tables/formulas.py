"""Find the formulas of a workbook that were never calculated. calamine reads them as 0 or as empty.

A program that writes a workbook cannot calculate. It leaves out the results, or writes 0 for each and asks the
spreadsheet to calculate on opening.
"""

import posixpath
import zipfile
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from xlsxwriter.utility import xl_cell_to_rowcol


def uncalculated_cells(path: Path, sheet_name: str) -> dict[int, list[int]]:
    """The columns of such cells, counted from 0, by the number of their row."""
    found = defaultdict(list)
    with zipfile.ZipFile(path) as archive:
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        zero_is_a_stand_in = any(part.get("fullCalcOnLoad") in ("1", "true") for part in book.iterfind("{*}calcPr"))
        with archive.open(_sheet_path(archive, book, sheet_name)) as xml:
            for _, element in ElementTree.iterparse(xml):
                if not element.tag.endswith("}row"):
                    continue
                for cell in element.iterfind("{*}c[@r]"):
                    if _is_uncalculated(cell, zero_is_a_stand_in):
                        row, column = xl_cell_to_rowcol(cell.attrib["r"])
                        found[row + 1].append(column)
                element.clear()
    return dict(found)


def _is_uncalculated(cell: ElementTree.Element, zero_is_a_stand_in: bool) -> bool:
    if cell.find("{*}f") is None or cell.get("t", "n") != "n":
        return False
    result = cell.findtext("{*}v")
    return not result or (result == "0" and zero_is_a_stand_in)


def _sheet_path(archive: zipfile.ZipFile, book: ElementTree.Element, sheet_name: str) -> str:
    (sheet,) = (sheet for sheet in book.iterfind("{*}sheets/{*}sheet") if sheet.get("name") == sheet_name)
    (link,) = (value for name, value in sheet.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    (target,) = (entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
