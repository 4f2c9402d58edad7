"""A Delta table gives its current rows, or is refused."""

import sys

import polars as pl
import pytest
from deltalake import DeltaTable, write_deltalake

import evalreport
from evalreport.errors import InputError
from evalreport.inputs import digest

FRAME = pl.DataFrame({"y": [1, 0, 1, 0], "score": [0.9, 0.8, 0.3, 0.4], "split": ["train", "train", "test", "test"]})


@pytest.fixture
def table(tmp_path):
    """Its first version has been overwritten, and that version's file is still there."""
    write_deltalake(folder := tmp_path / "a table 100%", FRAME.with_columns(score=0.5), partition_by="split")
    write_deltalake(folder, FRAME, partition_by="split", mode="overwrite")
    return folder


def cases(read):
    return sorted(zip(read.models[0].scores.tolist(), read.truth.tolist(), strict=True))


def test_replaced_and_deleted_rows_are_not_read(table):
    read = evalreport.load(table, split="split")
    assert cases(read.test_rows()) == [(0.3, True), (0.4, False)]
    assert (len(read.origin.paths), read.origin.files[0].sha256) == (2, digest(str(table)))
    DeltaTable(table).delete("score = 0.8")
    assert cases(evalreport.load(table, split="split")) == [(0.3, True), (0.4, False), (0.9, True)]


def test_a_column_added_later_is_missing_in_the_earlier_rows(table):
    write_deltalake(table, FRAME.with_columns(site=pl.lit("north")), mode="append", schema_mode="merge")
    read = evalreport.load(table, split="split", group="site").test_rows()
    assert {label: cases(rows) for label, rows in read.parts(read.groups[0])} == {
        "north": [(0.3, True), (0.4, False)],
        "": [(0.3, True), (0.4, False)],
    }


def test_a_replaced_schema_is_the_one_that_counts(table):
    write_deltalake(table, FRAME.rename({"score": "prob"}), mode="overwrite", schema_mode="overwrite")
    assert [model.name for model in evalreport.load(table, split="split").models] == ["prob"]


def test_column_mapping_is_refused(tmp_path):
    write_deltalake(tmp_path, FRAME, partition_by="split", configuration={"delta.columnMapping.mode": "name"})
    with pytest.raises(InputError, match="column mapping"):
        evalreport.load(tmp_path)


def test_a_table_that_lacks_a_file_or_its_first_version_is_refused(table):
    evalreport.load(table, split="split").origin.paths[0].unlink()
    with pytest.raises(InputError, match="Delta table that cannot be read"):
        evalreport.load(table)
    min((table / "_delta_log").glob("*.json")).unlink()
    with pytest.raises(InputError, match="Delta table that cannot be read"):
        evalreport.load(table)


def test_some_of_its_files_are_not_read_behind_the_logs_back(table):
    for sources in ([table / "split=test"], [table / "*" / "*.parquet"], [*(table / "split=test").iterdir()]):
        with pytest.raises(InputError, match=f"own folder: {table}"):
            evalreport.load(*sources)


def test_the_missing_extra_is_named(table, monkeypatch):
    monkeypatch.setitem(sys.modules, "deltalake", None)
    with pytest.raises(InputError, match=r'pip install "evalreport\[delta\]"'):
        evalreport.load(table)
