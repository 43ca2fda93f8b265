"""Read Parquet, whose rows are read as the records of JSON Lines are."""

import json
from collections.abc import Iterator
from typing import Any

from corefscore.errors import InputError
from corefscore.support import limits

_ROWS_AT_ONCE = 16
_ALLOWANCE_FOR_NAMES = 10
"""JSON repeats each field's name, perhaps for every word, where Parquet has it once."""


def as_json_lines(saved: bytes, source: str) -> bytes:
    """One line for each row, so that a message's line is the number of its row."""
    lines, size = [], 0
    for row in _rows(saved, source):
        # A column of dates or images does no harm.
        lines.append(json.dumps(row, default=lambda value: None).encode() + b"\n")
        size += len(lines[-1])
        limits.check_unpacked_size(size, _ALLOWANCE_FOR_NAMES * len(saved), source)
    return b"".join(lines)


def _rows(saved: bytes, source: str) -> Iterator[dict[str, Any]]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError(
            f"{source}: this is a Parquet file; to read it, install the extra: "
            "pip install 'corefscore[parquet]'"
        ) from None
    try:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(saved))
        # One row can hold any number of values, and is unpacked in one go.
        limits.check_unpacked_size(_count_of_values(file.metadata), len(saved), source)
        for batch in file.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            yield from batch.to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{source}: the Parquet file is damaged or cut short: {error}") from None


def _count_of_values(metadata: Any) -> int:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
