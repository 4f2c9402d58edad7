"""A value of every Arrow type."""

import datetime
import decimal
import uuid

import pandas as pd
import pyarrow as pa

MOMENT, AMOUNT = datetime.datetime(2026, 1, 31, 23, 30), decimal.Decimal("1.25")
PLAIN = [
    (pa.null(), None),
    (pa.bool_(), True),
    *((kind, 7) for kind in (pa.int8(), pa.int16(), pa.int32(), pa.int64())),
    *((kind, 7) for kind in (pa.uint8(), pa.uint16(), pa.uint32(), pa.uint64())),
    *((kind, 2.5) for kind in (pa.float16(), pa.float32(), pa.float64())),
    *((kind(9, 2), AMOUNT) for kind in (pa.decimal32, pa.decimal64, pa.decimal128, pa.decimal256)),
    *((kind, MOMENT.date()) for kind in (pa.date32(), pa.date64())),
    *((kind, MOMENT.time()) for kind in (pa.time32("s"), pa.time64("ns"))),
    *((pa.timestamp("us", zone), MOMENT) for zone in (None, "UTC", "America/Bogota", "+05:30", "-03:00")),
    (pa.duration("ms"), datetime.timedelta(days=2)),
    (pa.month_day_nano_interval(), (1, 2, 3)),
    *((kind, "text") for kind in (pa.string(), pa.large_string(), pa.string_view())),
    *((kind, b"\xff\x00") for kind in (pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(2))),
    *((kind(pa.int64()), [1, 2]) for kind in (pa.list_, pa.large_list, pa.list_view, pa.large_list_view)),
    (pa.list_(pa.float32(), 2), [1, 2]),
    (pa.list_(pa.timestamp("us", "+05:30")), [MOMENT]),
    (pa.struct({"a": pa.int8(), "b": pa.decimal128(9, 2)}), {"a": 1, "b": AMOUNT}),
    (pa.map_(pa.string(), pa.int8()), [("a", 1)]),
    (pa.dictionary(pa.int8(), pa.string()), "text"),
    (pa.run_end_encoded(pa.int32(), pa.string()), "text"),
    (pa.uuid(), uuid.UUID(int=7).bytes),
    (pa.json_(), "{}"),
    (pa.bool8(), 1),
    (pa.fixed_shape_tensor(pa.int8(), [2]), [1, 2]),
]


def columns(height):
    """By the name of its type; the last cell is missing where the type allows it."""
    sides, numbers = pa.array([0] * height, pa.int8()), pa.array(range(height), pa.int32())
    arrays = [
        *(pa.array([value] * (height - 1) + [None], kind) for kind, value in PLAIN),
        pa.array(pd.period_range("2026-01", periods=height, freq="M")),
        pa.array(pd.interval_range(0, height)),
        pa.UnionArray.from_sparse(sides, [numbers]),
        pa.UnionArray.from_dense(sides, numbers, [numbers]),
    ]
    return {str(array.type): array for array in arrays}
