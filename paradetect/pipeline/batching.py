"""Cut rows into batches of like length, and pad them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

# On a CPU, small batches stay in the cache and need less padding.
CPU_BATCH_TOKENS = 512
# In eight bits, half of the time goes to passes over the numbers, which gain more from the cache.
ONNX_BATCH_TOKENS = 256


def batches_by_length(
    lengths: Sequence[int], max_tokens: int, max_rows: int | None = None, padded: bool = True
) -> Iterator[list[int]]:
    """Row numbers, shortest first, in batches that hold at most `max_tokens` once padded, or a single row.

    Unless `padded`, the rows of a batch are all of one length.
    """
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        is_full = (len(batch) + 1) * lengths[row] > max_tokens or len(batch) == max_rows
        if batch and (is_full or not (padded or lengths[row] == lengths[batch[0]])):
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch


def pad(rows: Sequence[Mapping[str, list]], pad_id: int, left: bool = False) -> dict[str, Tensor]:
    """Tensors from a tokenizer's lists. The tokenizer's own `pad` takes longer than our small models do."""
    batch = {}
    for name in rows[0]:
        width = max(len(row[name]) for row in rows)
        filler = pad_id if name.endswith("input_ids") else 0
        values = np.full((len(rows), width), filler, "float32" if name == "features" else "int64")
        for index, row in enumerate(rows):
            start = width - len(row[name]) if left else 0
            values[index, start : start + len(row[name])] = row[name]
        batch[name] = torch.from_numpy(values)
    return batch
