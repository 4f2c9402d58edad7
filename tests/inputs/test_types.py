"""A column that is not needed never matters, and one that is needed keeps its meaning."""

import datetime
import decimal
import io
import json
import pickle
import re
import uuid
import zipfile

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evalreport
from evalreport.errors import InputError
from evalreport.inputs.formats.files import file_table
from evalreport.settings import Settings
from tests.inputs import arrow_types

Y, SCORES = [1, 0, 1, 0], [0.9, 0.8, 0.3, 0.4]
FRAME = pl.DataFrame({"y": Y, "score": SCORES})
TYPES = arrow_types.columns(4)
UNOPENED = [name for name in TYPES if re.search("union|list_view|run_end", name)]


def is_right(read):
    return (read.truth.tolist(), [model.scores.tolist() for model in read.models]) == ([*map(bool, Y)], [SCORES])


def with_columns(kinds, names=()):
    names = [*names, *(f"x{n}" for n in range(len(kinds)))]
    return pa.table({**dict(zip(names, (TYPES[kind] for kind in kinds), strict=False)), "y": Y, "score": SCORES})


def write_arrow(table, path):
    with pa.ipc.new_file(path, table.schema) as writer:
        writer.write_table(table)


def is_read_everywhere(kinds, names, folder):
    opened = [kind for kind in kinds if kind not in UNOPENED]
    write_arrow(with_columns(opened, names), folder / "p.arrow")
    pq.write_table(with_columns([kind for kind in opened if "month_day" not in kind], names), folder / "p.parquet")
    sources = (folder / "p.arrow", folder / "p.parquet", with_columns(kinds, names))
    return [is_right(evalreport.load(source)) for source in sources] == [True] * 3


def test_unused_columns_of_every_type_at_once(tmp_path):
    assert is_read_everywhere([*TYPES], (), tmp_path)


@settings(max_examples=25)
@given(st.lists(st.sampled_from([*TYPES]), max_size=4), st.permutations(["row_id", "model", "split", "index"]))
def test_unused_columns_change_nothing_whatever_they_are_called(tmp_path_factory, kinds, names):
    assert is_read_everywhere(kinds, names, tmp_path_factory.mktemp("types"))


@pytest.mark.parametrize("kind", UNOPENED)
def test_a_file_that_polars_cannot_open_is_refused_by_name(tmp_path, kind):
    write_arrow(with_columns([kind]), tmp_path / "p.arrow")
    with pytest.raises(InputError, match="Arrow type"):
        evalreport.load(tmp_path / "p.arrow")


@pytest.mark.parametrize("copies", [1, 300])
def test_needed_columns_keep_their_meaning(tmp_path, copies):
    late = datetime.datetime(2026, 1, 31, 23, tzinfo=datetime.UTC)  # February, in India
    columns = {
        "y": pa.array(Y),
        "score": pa.array([decimal.Decimal(str(score)) for score in SCORES]),
        "patient": pa.array([uuid.UUID(int=2**127 + n // 2).bytes for n in range(4)], pa.uuid()),
        "when": pa.array([late] * 4, pa.timestamp("us", "+05:30")),
        "month": pa.array(pd.PeriodIndex(["2025-12", "2026-01", None, "2026-01"], freq="M")),
        "band": pa.array(pd.IntervalIndex.from_tuples([(0, 30), (30, 50)] * 2)),
    }
    pq.write_table(pa.concat_tables([pa.table(columns)] * copies), path := tmp_path / "p.parquet")
    read = evalreport.load(path, cluster="patient", period="when", group=["month", "band"])
    assert (read.models[0].scores.tolist(), read.design.cluster_count) == (SCORES * copies, 2)
    assert [factor.labels for factor in (read.period, *read.groups)] == [
        ("2026-02",),
        ("2025-12", "2026-01", ""),
        ("(0, 30]", "(30, 50]"),
    ]


def test_lists_are_no_labels():
    with pytest.raises(InputError, match="one plain value"):
        evalreport.evaluate(np.eye(2)[Y], SCORES)


def test_an_object_whose_keys_vary_is_not_spread_into_columns(tmp_path):
    rows = [{"y": n % 2, "score": n / 100, "meta": {"site": "a", f"word{n}": 1}} for n in range(100)]
    (path := tmp_path / "p.json").write_text(json.dumps(rows))
    assert file_table(str(path), "predictions", Settings()).columns == ["y", "score", "meta.site"]


def workbook(path, edit):
    FRAME.with_columns(note=pl.lit(7)).to_pandas().to_excel(whole := io.BytesIO(), index=False, engine="xlsxwriter")
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(path, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, edit(source.read(name).decode()) if "sheet1" in name else source.read(name))
    return path


def test_a_newer_error_value_matters_only_where_it_is_needed(tmp_path):
    def spilt(cell):
        error = f'<c r="{cell}" t="e"><f>A1:A9</f><v>#SPILL!</v></c>'
        return workbook(tmp_path / "p.xlsx", lambda sheet: re.sub(f'<c r="{cell}".*?</c>', error, sheet))

    assert is_right(evalreport.load(spilt("C3")))
    with pytest.raises(InputError, match="line 3, column “score”: “#SPILL!”"):
        evalreport.load(spilt("B3"))


def test_a_far_cell_meets_the_limit_without_a_stated_extent(tmp_path):
    far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>'
    path = workbook(tmp_path / "p.xlsx", lambda sheet: re.sub("<dimension.*?>", "", sheet).replace("</sheetData>", far))
    with pytest.raises(InputError, match="1 GB"):
        evalreport.load(path)


def write(frame, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    frame.write_parquet(path)


def test_a_folder_is_its_visible_parts_and_nothing_above_it(tmp_path):
    folder = tmp_path / "score=0.9" / "run"
    write(FRAME.head(2).cast({"y": pl.Int8}), folder / "site=007" / "000000_0")
    write(FRAME.tail(2), folder / "site=7" / "part-1.parquet")
    write(FRAME, folder / "_temporary" / "part-2.parquet")
    for source in (folder, folder / "**" / "*"):
        read = evalreport.load(source, group="site")
        assert is_right(read) and read.groups[0].labels == ("007", "7")


def test_arrays_are_read_and_never_unpickled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    objects = np.array([{}] * 4, object)
    np.savez("p.npz", y_true=Y, y_score=SCORES, images=np.zeros((4, 2, 2)), classes=[0, 1], settings=objects)
    for name, array in {"proba": np.c_[1 - np.array(SCORES), SCORES], "truth": Y, "objects": objects}.items():
        np.save(name, array)
    assert is_right(evalreport.load("p.npz")) and is_right(evalreport.load("proba.npy", labels="truth.npy"))
    with pytest.raises(InputError, match="never unpickles"):
        evalreport.load("proba.npy", labels="objects.npy")


def test_pandas_inputs_in_another_order_are_not_paired_by_position():
    truth, scores = pd.Series(Y, [7, 3, 5, 1]), pd.Series(SCORES, [7, 3, 5, 1])
    for shuffled in (scores.sort_index(), {"a": scores, "b": scores.sort_index()}):
        with pytest.raises(InputError, match="different order"):
            evalreport.evaluate(truth, shuffled)
    with pytest.raises(InputError, match="different order"):
        evalreport.load(scores.to_frame("score"), labels=truth.sort_index().to_frame("y"))
    assert evalreport.evaluate(truth, scores.reset_index(drop=True)).models["score"].auc.value == 0.5


@pytest.mark.parametrize(
    "name, save",
    [
        ("old.dta", lambda path: FRAME.to_pandas().to_stata(path)),
        ("new.dta", lambda path: FRAME.to_pandas().to_stata(path, version=118)),
        ("p.sav", lambda path: path.write_bytes(b"$FL2@(#) IBM SPSS".ljust(64) + b"\x02\0\0\0\xff")),
        ("p.sas7bdat", lambda path: path.write_bytes(bytes(12) + b"\xc2\xea\x81\x60")),
        ("p.orc", lambda path: FRAME.to_pandas().to_orc(path)),
        ("p.pkl", lambda path: path.write_bytes(pickle.dumps(SCORES))),
        ("p.arff", lambda path: path.write_text("@relation p\n@attribute y {0,1}\n@data\n1,0.9\n0,0.1\n")),
        *((f"p.{kind}", lambda path: FRAME.to_pandas().to_csv(path)) for kind in ("zip", "bz2", "xz", "tar")),
    ],
)
def test_one_message_serves_every_format_that_is_not_read(tmp_path, name, save):
    save(path := tmp_path / name)
    with pytest.raises(InputError, match=f"{name} is not in a format that evalreport reads"):
        evalreport.load(path)


@pytest.mark.parametrize("copies", [1, 300])
def test_a_decimal_of_over_38_digits_matters_only_when_it_is_needed(tmp_path, copies):
    amounts = pa.array([decimal.Decimal("1" * 45 + ".25")] * 4, pa.decimal256(60, 2))
    table = pa.table({"amount": amounts, "y": Y, "score": SCORES})
    pq.write_table(pa.concat_tables([table] * copies), path := tmp_path / "p.parquet")
    assert evalreport.load(path).models[0].scores.tolist() == SCORES * copies
    with pytest.raises(InputError, match="amount"):
        evalreport.load(path, group="amount")


def test_an_answer_in_a_list_of_one_is_that_answer():
    read = evalreport.load({"y": ["a", "b", "c"], "said": [["a"], ["c"], ["c"]]}, predicted="said")
    assert (read.models[0].scores == read.truth).tolist() == [True, False, True]
