"""Runs the MLflow recipe of docs/api.md on a local store, and checks what it logged."""

import argparse
import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from workspace import add_folder_option, borrow_packages, environment, examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_option(parser)
    borrow_packages(environment(parser.parse_args().folder, "mlflow"))
    (fitting,) = (code for code in examples("api.md", "python") if "X=" in code)
    (logging,) = examples("api.md", "py")
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ |= {
            "MLFLOW_TRACKING_URI": Path(scratch, "store").as_uri(),
            "MLFLOW_ALLOW_FILE_STORE": "true",
            "MLFLOW_DISABLE_TELEMETRY": "true",
            "DO_NOT_TRACK": "true",
        }
        names: dict[str, Any] = {}
        exec(fitting + logging, names)
        mlflow, evaluation = names["mlflow"], names["evaluation"]
        run = mlflow.get_run(mlflow.last_active_run().info.run_id)
        kept = Path(mlflow.artifacts.download_artifacts(run_id=run.info.run_id, dst_path="kept"))
        agrees = {
            "metrics": run.data.metrics == evaluation.metrics(),
            "results": json.loads((kept / "results.json").read_text("utf-8")) == evaluation.to_dict(),
            "PDF": (kept / "review.pdf").read_bytes() == Path("review.pdf").read_bytes(),
        }
    if wrong := [name for name, is_equal in agrees.items() if not is_equal]:
        sys.exit(f"MLflow holds other {', '.join(wrong)}.")
    print(f"MLflow {mlflow.__version__} holds all {len(run.data.metrics)} figures, the results and the PDF.")


if __name__ == "__main__":
    main()
