import csv
import gzip
import io
import random

import numpy as np
import pytest

from evalreport.errors import InputError
from evalreport.inputs.formats import rows as blocks
from evalreport.inputs.formats.files import file_table
from evalreport.settings import Settings
from tests.cases import CHURN, EIGHT, LECTURE

LABELS = [("0", "1"), ("0.0", "1.0"), ("No", "Sí"), ("FALSO", "VERDADERO"), ("-1", "+1"), ("false", "TRUE")]
TITLES = ["", "Results", "Test results, March", "Predictions; model 2\n", "# made on 2026-01-31"]


def in_a_random_dialect(rng, truth, scores):
    separator, mark = rng.choice(",;\t|"), rng.choice(".,")
    labels, is_percentage, pad = rng.choice(LABELS), rng.random() < 0.3, rng.choice(["", " "])

    def number(score):
        text = f"{score * 100:.1f}{pad}%" if is_percentage else str(score)
        return rng.choice(["", "NA", "#N/A"]) if np.isnan(score) else text.replace(".", mark)

    columns = [
        [rng.choice(["y", "Clase", " TARGET "]), *(pad + labels[label] for label in truth)],
        [rng.choice(["score", "Predicción", "y_proba"]), *(number(score) + pad for score in scores)],
        ["note", *(rng.choice(["", "fine", 'a "b", c; d', "two\nlines"]) for _ in truth)],
        ["credit_score", *(str(rng.randint(300, 850)) for _ in truth)],
        ["", *("" for _ in truth)],
    ][: rng.randint(2, 5)]
    rng.shuffle(columns)
    rows = list(zip(*columns, strict=True))
    for _ in range(rng.randint(0, 2)):
        rows.insert(rng.randint(1, len(rows)), rng.choice([(), [""] * len(columns)]))
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n", quoting=rng.choice([0, 1])).writerows(rows)
    above = rng.choice(["", "", f"sep={separator}\n"]) + (title + "\n" if (title := rng.choice(TITLES)) else "")
    content = (above + text.getvalue()).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    encoded = content.encode(rng.choice(["utf-8", "utf-8-sig"]))
    return gzip.compress(encoded) if rng.random() < 0.2 else encoded


@pytest.mark.parametrize("block", [blocks.BLOCK, 150])
def test_every_dialect_gives_one_result(load, monkeypatch, block):
    monkeypatch.setattr(blocks, "BLOCK", block)
    truth, scores = np.arange(40) % 3 == 0, np.random.default_rng(0).random(40).round(3)
    scores[[7, 31]] = np.nan
    for seed in range(80):
        read = load(in_a_random_dialect(random.Random(seed), truth.astype(int), scores))
        assert [model.scores.tolist() for model in read.models] == [scores[~np.isnan(scores)].tolist()], seed
        assert (read.truth.tolist(), read.origin.dropped) == (truth[~np.isnan(scores)].tolist(), 2), seed


@pytest.mark.parametrize("sample", [LECTURE, CHURN])
def test_a_mutated_sample_is_read_or_refused(load, sample):
    pieces = [
        b"",
        b",",
        b";",
        b"\n",
        b'"',
        b"\0",
        b"\xff",
        b"[",
        b"%",
        b"-",
        b"e999",
        b"\t",
        b"NA",
        b"\r",
        b" ",
        b"9" * 40,
    ]
    outcomes = set()
    for seed in range(120):
        rng, content = random.Random(seed), bytearray(b"".join(sample.read_bytes().splitlines(True)[:30]))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(rng.choice([40, len(content)]))
            content[at : at + rng.randint(0, 4)] = rng.choice(pieces)
        try:
            outcomes.add(all(np.isfinite(model.scores).all() for model in load(bytes(content)).models))
        except InputError as error:
            outcomes.add("refused" if "a.csv" in str(error) else str(error))
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize("block", [blocks.BLOCK, 20])
@pytest.mark.parametrize(
    "last, words",
    [
        ("1,oops,x", "line 14, column “score”: “oops”"),
        ("1,inf,x", "line 14, column “score”: “inf”"),
        ("1,0,9,", "line 14: the row has 4 fields"),
        ("1,0.9", "line 14: the row has only 2"),
        ('1,0.9,"open\n0,0.1,x', "line 14: a quoted cell"),
    ],
)
def test_lines_are_counted_as_an_editor_counts_them(refusal, monkeypatch, block, last, words):
    monkeypatch.setattr(blocks, "BLOCK", block)
    text = 'Title\n\ny,score,note\n1,0.9,"two\nlines"\n\n,,\n' + "0,0.25,x\n1,0.5,\n" * 3
    assert words in refusal(f"{text}{last}\n")


@pytest.mark.parametrize(
    "cells, options, scores",
    [
        (["1.234", "0,5"], {}, [1234, 0.5]),
        (["1,234", "0,5"], {}, [1.234, 0.5]),
        (["1.234,5", "7"], {}, [1234.5, 7]),
        (["1,234.5", "2,000"], {}, [1234.5, 2000]),
        (["1.234", "2.500"], {"decimal": ","}, [1234, 2500]),
        (["1.234", "2.500"], {"decimal": "."}, [1.234, 2.5]),
        (["−1,5E-03", "35,7 %"], {}, [-0.0015, 0.357]),
    ],
)
def test_a_column_settles_its_own_decimal_mark(load, cells, options, scores):
    assert load("y;score\n1;{}\n0;{}\n".format(*cells), **options).models[0].scores.tolist() == scores


def test_thousands_or_decimals_are_never_guessed(refusal):
    assert "--decimal" in refusal("y;score\n1;1.234\n0;980\n")


def test_a_repeated_header_matters_only_when_it_is_needed_and_differs(load, refusal):
    assert len(load("y,score,score,n,n\n1,0.9,0.9,1,2\n0,0.1,0.1,3,4\n").models) == 1
    assert "more than one column called “score”" in refusal("y,score,score\n1,0.9,0.8\n0,0.1,0.1\n")


def test_row_names_without_a_header_are_an_index(load):
    text = '"y" "prob"\n"1" 1 0.9\n"2" 0 0.8\n"3" 1 0.7\n'
    assert load(text).models[0].scores.tolist() == [0.9, 0.8, 0.7]


@pytest.mark.parametrize("lang, start", [("en", "“row,”"), ("es", "«fila,»")])
def test_the_advice_on_a_header_one_name_short_works(load, refusal, lang, start):
    text = "y,prob\n1,1,0.9\n2,0,0.8\n3,1,0.7\n"
    assert start in refusal(text, lang=lang)
    read = load(start[1:-1] + text)
    assert (read.truth.tolist(), read.models[0].scores.tolist()) == ([True, False, True], [0.9, 0.8, 0.7])


def test_bare_decimal_commas_are_not_taken_for_row_names(refusal):
    assert "put that cell in quotes" in refusal("id,y,score\n101,1,0,9\n102,0,0,8\n103,1,0,7\n")


@pytest.mark.parametrize("text", ["y,score,\n1,0.9\n0,0.1\n", "y,score\n1,0.9,\n0,0.1,\n"])
def test_a_separator_may_end_the_header_or_the_rows(load, text):
    assert load(text).models[0].scores.tolist() == [0.9, 0.1]


@pytest.mark.parametrize(
    "title", ["Model,forest\nDate,2026-01-02\n\n", "Results, March\nby Ana, Luis\n", "Threshold,0.5\n"]
)
@pytest.mark.parametrize("separator", ",;")
def test_a_title_as_wide_as_the_table_is_not_its_header(load, title, separator):
    text = title + "churn,forest\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n".replace(",", separator)
    assert [(model.name, len(model.scores)) for model in load(text).models] == [("forest", 4)]


def test_a_row_of_dashes_under_the_header_is_named(refusal):
    assert "line 2" in refusal("churn,forest\n-,-\n1,0.9\n0,0.8\n1,0.7\n", truth="churn", score="forest")


def test_a_note_of_several_lines_is_not_taken_for_rows(load):
    assert len(load('y,score,note\n1,0.9,"Dear Ana, hello\nred, green, blue\nyours, as ever, B"\n0,0.1,x\n').truth) == 2


@pytest.mark.parametrize(
    "text", [EIGHT.partition("\n")[2], "yes,0.9\nno,0.8\nyes,0.3\n", "a7,1,900\nb8,0,800\nc9,1,700\n"]
)
def test_a_file_without_a_header_loses_no_row_to_it(refusal, text):
    assert "no header" in refusal(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_an_encoding_is_named_and_never_guessed(load, refusal, encoding):
    content = EIGHT.replace("score", "predicción").encode(encoding)
    assert "--encoding cp1252" in refusal(content)
    assert load(content, encoding=encoding).models[0].name == "predicción"


def test_a_large_wide_file_is_read_again_for_a_column_that_seemed_a_feature(load, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK", 100)
    features = "".join(f",x{n}" for n in range(40))
    text = f"id,y,score,yes,no{features}\n" + "".join(
        f"{n},{label},0.5,{n / 32},{1 - n / 32}{f',{n}.5' * 40}\n" for n, label in enumerate(["yes", "no"] * 9)
    )
    assert [model.scores.tolist() for model in load(text).models] == [[0.5] * 18, [n / 32 for n in range(18)]]


@pytest.mark.parametrize("mark", ".,")
def test_a_large_files_columns_are_those_of_a_small_one(tmp_path, monkeypatch, mark):
    rng = random.Random(0)
    cells = [
        lambda: f"{rng.random():.3f}",
        lambda: f"{rng.gauss(0, 900):.2f}",
        lambda: rng.choice(["0.5", "NA", "35%"]),
    ]
    rows = [";".join(cells[at % 3]() for at in range(90)).replace(".", mark) for _ in range(50)]
    (path := tmp_path / "p.csv").write_text("\n".join([";".join(f"x{at}" for at in range(90)), *rows]))
    small = file_table(str(path), "predictions", Settings())
    monkeypatch.setattr(blocks, "BLOCK", 2000)
    large = file_table(str(path), "predictions", Settings())
    for column in rng.sample(small.columns, 90):
        np.testing.assert_array_equal(large.numbers(column), small.numbers(column))
