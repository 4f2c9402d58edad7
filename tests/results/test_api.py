import numpy as np
import pandas as pd
import polars as pl
import pytest

import evalreport
from tests.cases import CHURN

NAMES = ["Boosting", "Forest", "Bayes"]


def figures(result):
    return {key: result[key] for key in ("models", "comparisons", "findings", "verdict")}


@pytest.mark.parametrize("as_column", [list, np.asarray, pd.Series, pl.Series])
def test_sequences_of_any_kind_give_the_commands_results(cli, as_column):
    frame = pd.read_csv(CHURN)
    scores = {name: as_column(frame[name].tolist()) for name in NAMES}
    evaluation = evalreport.evaluate(as_column(frame["churned"].tolist()), scores)
    assert figures(evaluation.to_dict()) == figures(cli("build", CHURN, "--json").json)


@pytest.mark.parametrize("read", [evalreport.load, pl.read_csv, pd.read_csv])
def test_frames_give_the_commands_results(cli, read):
    assert figures(evalreport.evaluate(read(CHURN)).to_dict()) == figures(cli("build", CHURN, "--json").json)


def test_an_error_speaks_the_callers_language():
    with pytest.raises(ValueError, match="¿Será «thresholds»"):
        evalreport.evaluate([1, 0], [0.9, 0.1], tresholds=[0.5], lang="es")


def test_a_report_is_never_saved_over_its_input(tmp_path):
    source = tmp_path / "p.csv"
    source.write_bytes(CHURN.read_bytes())
    (tmp_path / "link.html").symlink_to(source)
    with pytest.raises(evalreport.InputError, match="is an input"):
        evalreport.report(evalreport.evaluate(evalreport.load(source))).save(tmp_path / "link.html")
