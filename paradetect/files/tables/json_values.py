"""Streaming the values of a JSON file, so that a long list is never in memory whole.

The json module decodes each value. `json.load` alone refuses what jq prints, which is one indented record after
another. ijson reads that, but refuses the NaN that `json.dump` writes for the empty cells of a DataFrame.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...errors import InputError
from .. import limits, source
from ..decoding import TextFile

# Besides commas and spaces, joined files bring their byte-order marks and end-of-file signs.
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_DECODER = json.JSONDecoder(strict=False)  # lets a raw tab stand in a string
_LONGEST_TOKEN = 16  # an escaped surrogate pair, with room to spare


def json_values(file: TextFile, *, in_list: bool) -> Iterator[tuple[int, Any]]:
    """Each value with its line: those that follow one another, or with `in_list` the items of the outer list."""
    blocks = file.blocks()
    text, line, is_open = "", 1, False
    while True:
        # Doubling what is left over keeps the repeated attempts at one large value linear in all.
        more = "".join(islice(blocks, 1 + len(text) // source.BLOCK_BYTES))
        text, position = text + more, 0
        while True:
            start = _GAP.match(text, position).end()  # type: ignore[union-attr]
            line, position = line + text.count("\n", position, start), start
            if start == len(text):
                break
            if in_list and text[start] == ("]" if is_open else "["):
                is_open, position = not is_open, start + 1
                continue
            try:
                value, end = _DECODER.raw_decode(text, start)
            except json.JSONDecodeError as error:
                if more and (error.msg.startswith("Unterminated") or error.pos > len(text) - _LONGEST_TOKEN):
                    break  # the value goes on in the next block
                reason = error.msg.lower().removesuffix(" at")
                raise _invalid(file, line + text.count("\n", start, error.pos), reason) from None
            except RecursionError:
                raise limits.json_too_deep(file.name) from None
            except ValueError:
                raise _invalid(file, line, "a number has too many digits") from None
            if more and end > len(text) - _LONGEST_TOKEN:
                break  # a number may go on in the next block
            if in_list and not is_open:
                raise _invalid(file, line, "there is more text after the list")
            yield line, value
            line, position = line + text.count("\n", start, end), end
        text = text[position:]
        if len(text) > limits.MAX_JSON_VALUE_CHARACTERS:
            raise InputError(
                f"{file.name} has a JSON value of more than {limits.MAX_JSON_VALUE_CHARACTERS:,} "
                "characters, the limit. Save the table as JSON Lines."
            )
        if not more:
            break
    if is_open:
        raise _invalid(file, line, "the list is not closed")


def _invalid(file: TextFile, line: int, reason: str) -> InputError:
    return InputError(f"Line {line} of {file.name} is not valid JSON: {reason}. Mend it or export it again.")
