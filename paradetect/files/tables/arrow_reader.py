"""Parquet files and Hub data sets as tables. Both declare their columns and their types."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import InputError
from ...extras import require
from .. import limits
from ..source import LocalFile, partition_at_colon
from .table import Row, Table, check_cells, check_width

HUB_PREFIX = "hf:"
_HUB_FORM = "hf:NAME[:CONFIG][:SPLIT]"
_BATCH_ROWS = 1024


class ArrowValues(list[Any]):
    """A row's values, and where in Arrow's own data they came from. Python's types cannot hold every Arrow value."""

    def __init__(self, values: Iterable[Any], batch: Any, place: int) -> None:
        super().__init__(values)
        self.batch, self.place = batch, place


def parquet_table(file: LocalFile) -> Table:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def damaged() -> InputError:
        return InputError(f"{file.name} is a damaged or incomplete Parquet file. Copy or export it again.")

    def batches() -> Iterator[Any]:
        try:
            with pq.ParquetFile(file.path, buffer_size=2**20, pre_buffer=False) as parquet:
                yield from parquet.iter_batches(_BATCH_ROWS, use_threads=False)
        except (pa.ArrowException, OSError) as error:
            raise damaged() from error

    try:
        with pq.ParquetFile(file.path) as parquet:
            schema, metadata = parquet.schema_arrow, parquet.metadata
    except (pa.ArrowException, OSError) as error:
        raise damaged() from error
    unpacked = sum(metadata.row_group(index).total_byte_size for index in range(metadata.num_row_groups))
    if unpacked > limits.MAX_UNPACKED_BYTES:
        raise InputError(
            f"{file.name} unpacks to more than {limits.MAX_UNPACKED_BYTES // 2**30} GB, the limit. Split it."
        )
    check_width(len(schema), file.name)
    table = Table(
        file.name,
        schema.names,
        metadata.num_rows,
        lambda: _rows(batches(), file.name),
        arrow_types=schema.types,
    )
    for _ in table:  # a damaged page or an overlong cell is refused now, and not hours into a job
        pass
    return table


def hub_parts(source: str) -> tuple[str, str | None, str | None]:
    """The name, config and split of `hf:NAME[:CONFIG][:SPLIT]`. The Hub is asked which of the two a lone one is."""
    name, colon, details = partition_at_colon(source.removeprefix(HUB_PREFIX))
    rest = details.split(":", 1) if colon else []
    # The colon of a slice, as in train[:100], separates nothing.
    if len(rest) == 2 and "[" in rest[0]:
        rest = [":".join(rest)]
    if not name:
        raise InputError(f"{source} names no data set. Write {_HUB_FORM}.")
    if len(rest) == 1 and rest[0] not in require("datasets", "train").get_dataset_config_names(name):
        rest.insert(0, "")
    config, split = [*rest, "", ""][:2]
    return name, config or None, split or None


def hub_table(source: str) -> Table:
    """A data set written `hf:NAME[:CONFIG][:SPLIT]`. NAME may also be a local data set folder."""
    datasets = require("datasets", "train")
    try:
        name, config, split = hub_parts(source)
        dataset = datasets.load_dataset(name, config, split=split)
    except InputError:
        raise
    except Exception as error:  # it raises a dozen unrelated types for a wrong name, split or connection
        reason = " ".join(str(error).split())[:300].rstrip(".")
        raise InputError(f"Cannot load {source}: {reason}. Check the connection and {_HUB_FORM}.") from error
    if isinstance(dataset, dict):
        if len(dataset) != 1:
            splits = list(map(str, dataset))
            raise InputError(f"{source} has the splits {', '.join(splits)}. Name one: {source}:{splits[0]}.")
        (dataset,) = dataset.values()

    schema = dataset.features.arrow_schema
    return Table(
        source,
        schema.names,
        len(dataset),
        lambda: _rows(dataset.with_format("arrow").iter(_BATCH_ROWS), source),
        arrow_types=schema.types,
        version=dataset._fingerprint,
        class_names={
            position: feature.names
            for position, feature in enumerate(dataset.features.values())
            if isinstance(feature, datasets.ClassLabel)
        },
    )


def _rows(batches: Iterable[Any], name: str) -> Iterator[Row]:
    number = 0
    for batch in batches:
        for place, values in enumerate(zip(*map(_python_values, batch.columns), strict=True)):
            number += 1
            check_cells(values, number, name)
            yield Row(number, ArrowValues(values, batch, place))


def _python_values(column: Any) -> list[Any]:
    """What Python's times would cut or cannot reach comes as text."""
    import pyarrow as pa

    if column.type == pa.time64("ns"):
        return column.cast(pa.string()).to_pylist()
    try:
        return column.to_pylist()
    except (OverflowError, ValueError):
        if len(column) == 1:
            return [" ".join(column.to_string(window=limits.MAX_CELL_CHARACTERS).strip("[] \n").split())]
        return [value for place in range(len(column)) for value in _python_values(column.slice(place, 1))]
