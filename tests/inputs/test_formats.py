import gzip
import io
import json
import random
import sys
import zipfile

import numpy as np
import pandas as pd
import polars as pl
import pytest

import evalreport
from evalreport.errors import InputError
from evalreport.inputs import digest
from evalreport.inputs.formats import workbook_checks
from tests.cases import EIGHT

FRAME = pd.DataFrame(
    {"y": [1, 0, 1, 0], "score": [1, 1.25e-12, 0.123456789012345, 0.5], "code": ["007", "7", "7", "007"]}
)
RECORDS = FRAME.to_dict("records")
WRITERS = {
    "p.tsv": lambda path: FRAME.to_csv(path, sep="\t"),
    "p.csv.gz": FRAME.to_csv,
    "p.parquet": FRAME.to_parquet,
    "p.arrow": FRAME.to_feather,
    "p.arrows": pl.from_pandas(FRAME).write_ipc_stream,
    "p.json": lambda path: path.write_text(json.dumps(RECORDS)),
    "wrapped.json": lambda path: path.write_text(json.dumps({"run": 3, "predictions": RECORDS})),
    "columns.json": lambda path: path.write_text(json.dumps(FRAME.to_dict())),
    "arrays.json": lambda path: path.write_text(
        json.dumps({**FRAME.to_dict("list"), "metrics": {"loss": 0.4}, "classes": ["no", "yes"], "seed": 7})
    ),
    "split.json": lambda path: path.write_text(json.dumps(FRAME.to_dict("split"))),
    "p.jsonl.gz": lambda path: path.write_bytes(gzip.compress("\n".join(map(json.dumps, RECORDS)).encode())),
    "p.xlsx": lambda path: FRAME.to_excel(path, startrow=2, startcol=1, engine="xlsxwriter"),
    "p.ods": FRAME.to_excel,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_keeps_every_digit(tmp_path, monkeypatch, name):
    WRITERS[name](path := tmp_path / name)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    for read in (evalreport.load(path, group="code"), evalreport.load("-", group="code")):
        assert [model.scores.tolist() for model in read.models] == [FRAME.score.tolist()]
        assert (read.truth.tolist(), read.groups[0].labels) == ([True, False, True, False], ("007", "7"))
        assert read.origin.files[0].sha256 == digest(str(path))


@pytest.mark.parametrize("name", ["p.csv.gz", "p.parquet", "p.json", "p.xlsx"])
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    WRITERS[name](path := tmp_path / name)
    whole, refused = path.read_bytes(), 0
    for seed in range(30):
        at = random.Random(seed).randrange(len(whole))
        path.write_bytes(whole[:at] + (b"" if seed % 2 else b"7" + whole[at + 1 :]))
        try:
            evalreport.load(path)
        except InputError as error:
            refused += name in str(error)
    assert refused >= 15


def test_parquet_parts_are_one_input_that_no_output_replaces(tmp_path):
    frame = pl.DataFrame({"y": [1, 0], "score": pl.Series([0.3, 0.1], dtype=pl.Float32)})
    parts = [tmp_path / f"part-{n}.parquet" for n in range(3)]
    for part in parts:
        frame.write_parquet(part)
    (tmp_path / "_SUCCESS").touch()
    for sources in ([tmp_path], [tmp_path / "*.parquet"], parts):
        read = evalreport.load(*sources)
        assert (len(read.truth), read.models[0].scores.dtype, read.origin.paths) == (6, np.float32, tuple(parts))
        assert [file.sha256 for file in read.origin.files] == [digest(str(tmp_path))]


def test_partition_folders_are_a_column(tmp_path):
    pl.DataFrame({"y": [1, 0], "score": [0.3, 0.1], "part": ["train", "test"]}).write_parquet(
        tmp_path, partition_by="part"
    )
    assert evalreport.load(tmp_path, split="part").test_rows().truth.tolist() == [False]


def test_a_sheet_is_named_only_among_several_with_data(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "p.xlsx", engine="xlsxwriter") as book:
        FRAME.to_excel(book, sheet_name="First")
        FRAME.assign(score=[0.1, 0.2, "oops", 0.4]).to_excel(book, sheet_name="Second", startrow=3)
    assert len(evalreport.load(path, sheet="first").truth) == 4
    with pytest.raises(InputError, match="--sheet one of “First” and “Second”"):
        evalreport.load(path)
    with pytest.raises(InputError, match="7, column “score”: “oops”"):
        evalreport.load(path, sheet="Second")


def test_a_spreadsheet_is_refused_before_it_is_unpacked(tmp_path, monkeypatch):
    with pd.ExcelWriter(far := tmp_path / "far.xlsx", engine="xlsxwriter") as book:
        FRAME.to_excel(book)
        book.sheets["Sheet1"].write(1_000_000, 16_000, "stray")
    with pytest.raises(InputError, match="1 GB"):
        evalreport.load(far)
    monkeypatch.setattr(workbook_checks, "MAX_UNPACKED", 1000)
    with zipfile.ZipFile(path := tmp_path / "p.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1001)
    with pytest.raises(InputError, match="1 GB"):
        evalreport.load(path)


def test_brackets_in_a_name_are_no_pattern(tmp_path):
    FRAME.to_parquet(tmp_path / "a[1].parquet")
    FRAME.head(2).to_parquet(tmp_path / "a1.parquet")
    assert len(evalreport.load(tmp_path / "a[1].parquet").truth) == 4


def test_a_folder_of_text_files_is_not_pooled(tmp_path):
    (tmp_path / "rf.csv").write_text(EIGHT)
    with pytest.raises(InputError, match="no parts of a table"):
        evalreport.load(tmp_path)


def test_arrays_of_unequal_length_in_json_are_refused(tmp_path):
    (path := tmp_path / "p.json").write_text(json.dumps({"y": [1, 0, 1], "score": [0.9, 0.1], "seed": 7}))
    with pytest.raises(InputError, match="y: 3 and score: 2"):
        evalreport.load(path)


@pytest.mark.parametrize("name", ["part-0000{}-c000.csv", "part-0000{}.csv.gz", "export-00000000000{}.csv"])
def test_csv_parts_are_one_input(tmp_path, name):
    parts = [tmp_path / name.format(n) for n in range(4)]
    for part, rows in zip(parts, (FRAME[:3], FRAME[:0], FRAME[3:]), strict=False):
        rows.to_csv(part, index=False)
    parts[3].touch()
    (tmp_path / "_SUCCESS").touch()
    for sources in ([tmp_path], [tmp_path / "*"], parts):
        read = evalreport.load(*sources, group="code")
        assert [model.scores.tolist() for model in read.models] == [FRAME.score.tolist()]
        assert (read.groups[0].labels, read.origin.paths) == (("007", "7"), tuple(parts))
        assert [file.sha256 for file in read.origin.files] == [digest(str(tmp_path))]


def test_the_folders_of_csv_parts_are_a_column(tmp_path):
    for split, rows in {"train": FRAME[:2], "test": FRAME[2:]}.items():
        (tmp_path / f"split={split}").mkdir()
        rows.to_csv(tmp_path / f"split={split}" / "part-0.csv", index=False)
    with pytest.raises(InputError, match="split="):
        evalreport.load(tmp_path)
    assert evalreport.load(tmp_path, split="split").test_rows().models[0].scores.tolist() == FRAME.score[2:].tolist()


@pytest.mark.parametrize(
    "text, words",
    [("score,y\n0.9,1\n", "different headers"), ("1,0.9\n0,0.1\n", "no header"), ("y,score\n1\n", "line 2")],
)
def test_a_faulty_csv_part_is_named(tmp_path, text, words):
    (tmp_path / "part-0.csv").write_text(EIGHT)
    (tmp_path / "part-1.csv").write_text(text)
    with pytest.raises(InputError, match=f"part-1.csv.*{words}"):
        evalreport.load(tmp_path)
