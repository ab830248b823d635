"""The limits on what a table or a document may hold. docs/files.md and docs/documents.md state them for users."""

from ..errors import InputError

MAX_CELL_CHARACTERS = 1_000_000
MAX_LINE_CHARACTERS = 16_000_000
MAX_COLUMNS = 16_384
MAX_JSON_DEPTH = 64
# A JSON record, or a JSON file that is not a list of records, is held in memory whole.
MAX_JSON_VALUE_CHARACTERS = 128_000_000
MAX_UNPACKED_BYTES = 8 * 2**30
# Prose packs about 3 to 1 and repetitive tables 50 to 1. The ratio refuses a bomb long before 8 GB are read.
MAX_PACKING_RATIO = 500
PACKING_RATIO_APPLIES_FROM_BYTES = 128 * 2**20
# A sheet is held in memory whole, as a full rectangle from its first cell to its last.
MAX_WORKBOOK_BYTES = 2**30
MAX_SHEET_CELLS = 50_000_000

# About 350,000 words, a long book. A file's pictures count towards its bytes.
MAX_DOCUMENT_CHARACTERS = 2_000_000
MAX_DOCUMENT_BYTES = 100 * 2**20
# Of a web page's elements, and of RTF's groups. Browsers go no deeper either.
MAX_HTML_DEPTH = 512

# Excel's own limits.
XLSX_MAX_ROWS = 1_048_576
XLSX_MAX_CELL_CHARACTERS = 32_767


def max_unpacked_bytes(packed_bytes: int) -> int:
    """How far a compressed table of this size may grow."""
    return min(MAX_UNPACKED_BYTES, max(PACKING_RATIO_APPLIES_FROM_BYTES, packed_bytes * MAX_PACKING_RATIO))


def json_too_deep(name: str) -> InputError:
    return InputError(f"{name} nests JSON more than {MAX_JSON_DEPTH} levels deep, the limit. Flatten it.")


def document_too_large(name: str) -> InputError:
    return InputError(
        f"{name} is past a document's limit of {MAX_DOCUMENT_CHARACTERS:,} characters or "
        f"{MAX_DOCUMENT_BYTES // 2**20} MB. Split it."
    )
