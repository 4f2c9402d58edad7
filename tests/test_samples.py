import subprocess
import sys

import pandas as pd

from evalreport.resources import SAMPLES


def test_the_script_remakes_the_samples(tmp_path):
    for script in SAMPLES.glob("make_*.py"):
        subprocess.run([sys.executable, script, tmp_path], check=True)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in SAMPLES.glob("*.csv")}
    for path in tmp_path.iterdir():
        made, kept = pd.read_csv(path), pd.read_csv(SAMPLES / path.name)
        # Trained scores can differ a little from one processor to another; the cases cannot.
        pd.testing.assert_frame_equal(made.select_dtypes(exclude="float"), kept.select_dtypes(exclude="float"))
        assert ((made.select_dtypes("float") - kept.select_dtypes("float")).abs().mean() < 0.01).all()
