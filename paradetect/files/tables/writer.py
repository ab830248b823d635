"""Writing a table with added columns, in the format that the output's extension names."""

import csv
import gzip
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, Any

from ...errors import InputError
from ..atomic import atomic_write, cannot_write, prepare_target
from ..source import STANDARD_INPUT, Source, extension
from .cells import as_json, as_text, encodable, is_number
from .extended import AddedColumns, ExtendedTable
from .parquet_writer import write_parquet
from .table import Table
from .xlsx_writer import check_fits_xlsx, write_xlsx

FORMULA_PREFIX = "'"
# A spreadsheet skips a leading tab or CR, and then finds the formula behind it.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")
_TEXT_FORMATS = (".csv", ".tsv", ".txt", ".jsonl", ".ndjson", ".json")
_BINARY_WRITERS = {".parquet": write_parquet, ".xlsx": write_xlsx}


def output_format(output: Source) -> str:
    """The extension that names the format of `output`, or `-`."""
    name, suffix = os.fspath(output), extension(output)
    if name == "-":
        return name
    if suffix in _TEXT_FORMATS or (suffix in _BINARY_WRITERS and not _is_gzipped(output)):
        return suffix
    raise InputError(
        f"The name {name} gives no format to write. End it in .csv, .tsv, .txt, .jsonl or .json "
        "(each may add .gz), .parquet or .xlsx, or give - for CSV on standard output."
    )


def check_output(table: Table, output: Source, added: AddedColumns) -> None:
    """Raise now what would stop `write_table` after a long job, and add its notices to the table's.

    Args:
        table: An open table.
        output: The file that is to be written.
        added: The name and the type of each column that is to be added.
    """
    suffix = output_format(output)
    if _is_input(table, output):
        raise InputError(f"The output {output} is the input file, {table.name}. Choose another name.")
    extended = ExtendedTable(table, added, ())
    if suffix == ".xlsx":
        check_fits_xlsx(extended)
    if suffix != "-":
        target = prepare_target(output)
        if not os.access(target.parent, os.W_OK):
            raise cannot_write(output, PermissionError("its folder is read-only"))
    for old, new in extended.renamed.items():
        notice = f"The input already has a column {old}; it is kept as {new}."
        if notice not in table.notices:
            table.notices.append(notice)


def write_table(
    table: Table, output: Source, added: AddedColumns, values: Iterable[Sequence[Any]], *, escape: bool = True
) -> None:
    """Write every row of `table`, followed by its entry of `values` in the `added` columns.

    Args:
        table: An open table.
        output: The file, which appears whole or not at all. Its extension names the format; `-` prints CSV.
        added: The name and the type of each added column.
        values: The added values of each row.
        escape: Whether to guard CSV and TSV cells against being run as spreadsheet formulas.
    """
    check_output(table, output, added)
    extended, suffix = ExtendedTable(table, added, values), output_format(output)
    if suffix == "-":
        _write_standard_output(delimited_lines(extended, ",", "\n", escape))
        return
    with _draft_of(output) as temporary:
        if suffix in _BINARY_WRITERS:
            _BINARY_WRITERS[suffix](extended, temporary)
        else:
            _write_text(_lines(extended, suffix, escape), temporary, _is_gzipped(output))


def write_lines(lines: Iterable[str], output: Source) -> None:
    """Plain text, with each line as it is."""
    ended = (f"{line}\n" for line in lines)
    if os.fspath(output) == "-":
        _write_standard_output(ended)
        return
    with _draft_of(output) as temporary:
        _write_text(ended, temporary, _is_gzipped(output))


@contextmanager
def _draft_of(output: Source) -> Iterator[Path]:
    with atomic_write(output) as temporary:
        try:
            yield temporary
        except OSError as error:
            raise cannot_write(output, error) from error


def _lines(table: ExtendedTable, suffix: str, escape: bool) -> Iterator[str]:
    if suffix == ".json":
        yield from json_array_lines(table)
    elif suffix in (".jsonl", ".ndjson"):
        yield from json_lines(table)
    else:
        yield "\ufeff"  # without it, Excel reads UTF-8 as the local code page
        delimiter, line_end = (",", "\r\n") if suffix == ".csv" else ("\t", "\n")
        yield from delimited_lines(table, delimiter, line_end, escape)


def _write_text(lines: Iterable[str], path: Path, gzipped: bool) -> None:
    encoded = (encodable(line).encode() for line in lines)
    with path.open("wb") as stream:
        if gzipped:
            # The gzip header gets neither the temporary name nor the time, so equal tables give equal files.
            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                packed.writelines(encoded)
        else:
            stream.writelines(encoded)


def _write_standard_output(lines: Iterable[str]) -> None:
    sys.stdout.flush()
    # Bytes where possible, since the locale's encoding may not hold the texts. A notebook takes only text.
    stream = getattr(sys.stdout, "buffer", sys.stdout)
    is_terminal = sys.stdout.isatty()
    for line in map(encodable, lines):
        # A file that is piped on keeps every character. A terminal would obey some, so it is shown their codes.
        line = _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], line) if is_terminal else line
        stream.write(line if stream is sys.stdout else line.encode())  # type: ignore[arg-type]
        stream.flush()


def _is_gzipped(output: Source) -> bool:
    return os.fspath(output).lower().endswith(".gz")


def _is_input(table: Table, output: Source) -> bool:
    """Compares files and not names, so links and shell redirections are seen through."""
    if table.path is None:
        return False
    with suppress(OSError, ValueError, AttributeError):
        if os.fspath(output) == "-":
            return os.path.samestat(table.path.stat(), _status(sys.stdout))
        read = _status(sys.stdin) if table.name == STANDARD_INPUT else table.path.stat()
        return os.path.samestat(read, os.stat(os.path.realpath(os.path.expanduser(output))))
    return False


def _status(stream: IO[str]) -> os.stat_result:
    return os.fstat(stream.fileno())


def escape_formula(text: str) -> str:
    return FORMULA_PREFIX + text if text.startswith(_FORMULA_STARTS) and not is_number(text) else text


def delimited_lines(table: ExtendedTable, delimiter: str, line_end: str, escape: bool) -> Iterator[str]:
    for values in chain([table.header], (row.values for row in table)):
        cells = map(as_text, values)
        line = io.StringIO()
        # Written with CRLF and cut, because the csv module quotes only the line ends that it writes itself.
        csv.writer(line, delimiter=delimiter).writerow(map(escape_formula, cells) if escape else cells)
        yield line.getvalue().removesuffix("\r\n") + line_end


def json_lines(table: ExtendedTable) -> Iterator[str]:
    return (record + "\n" for record in _json_records(table))


def json_array_lines(table: ExtendedTable) -> Iterator[str]:
    yield "["
    for index, record in enumerate(_json_records(table)):
        yield (",\n" if index else "\n") + record
    yield "\n]\n"


def _json_records(table: ExtendedTable) -> Iterator[str]:
    keys = table.keys
    for row in table:
        yield as_json({key: row.values[index] for index, key in enumerate(keys) if index not in row.absent})
