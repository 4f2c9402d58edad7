"""Evidently's classification report: `evidently_report.py DATA OUTPUT.html`. One report holds one model."""

import os
import sys
from pathlib import Path

os.environ["DO_NOT_TRACK"] = os.environ["EVIDENTLY_DISABLE_TELEMETRY"] = "1"

import pandas as pd
from evidently import BinaryClassification, DataDefinition, Dataset, Report
from evidently.presets import ClassificationPreset

source, output = sys.argv[1:]
frame = pd.read_csv(source) if source.endswith(".csv") else pd.read_parquet(source)
pages = []
for name in frame.filter(like="score"):
    definition = DataDefinition(classification=[BinaryClassification(target="y", prediction_probas=name)])
    dataset = Dataset.from_pandas(frame[["y", name]], data_definition=definition)
    pages.append(Report([ClassificationPreset()]).run(dataset).get_html_str(as_iframe=False))
Path(output).write_text("".join(pages), encoding="utf-8")
