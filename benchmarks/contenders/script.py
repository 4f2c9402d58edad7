"""The script that people write today: `script.py DATA OUTPUT.pdf`. It gives no intervals and no tests."""

import sys

import numpy as np
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.calibration import calibration_curve

source, output = sys.argv[1:]
frame = pd.read_csv(source) if source.endswith(".csv") else pd.read_parquet(source)
truth = frame["y"].to_numpy()
models = {name: frame[name].to_numpy() for name in frame if name.startswith("score")}

with PdfPages(output) as pdf:
    figure = Figure(figsize=(12, 4), layout="constrained")
    roc, precision_recall, calibration = figure.subplots(1, 3)
    for name, scores in models.items():
        fpr, tpr, _ = metrics.roc_curve(truth, scores)
        roc.plot(fpr, tpr, label=f"{name}: AUC {metrics.auc(fpr, tpr):.3f}")
        precision, recall, _ = metrics.precision_recall_curve(truth, scores)
        precision_recall.plot(
            recall, precision, label=f"{name}: AP {metrics.average_precision_score(truth, scores):.3f}"
        )
        observed, predicted = calibration_curve(truth, scores, n_bins=10)
        calibration.plot(
            predicted, observed, "o-", label=f"{name}: Brier {metrics.brier_score_loss(truth, scores):.3f}"
        )
    roc.set(title="ROC", xlabel="False positive rate", ylabel="Recall")
    precision_recall.set(title="Precision and recall", xlabel="Recall", ylabel="Precision")
    calibration.set(title="Calibration", xlabel="Predicted", ylabel="Observed")
    for axes in figure.axes:
        axes.legend(loc="lower right")  # the default, "best", searches every point of every curve
    pdf.savefig(figure)

    for name, scores in models.items():
        # One matrix a threshold, and the metrics from its cells: a call for each metric would be four times slower.
        matrices = {tenth / 10: metrics.confusion_matrix(truth, scores > tenth / 10) for tenth in range(1, 10)}
        tn, fp, fn, tp = np.array([matrix.ravel() for matrix in matrices.values()]).T
        table = pd.DataFrame(
            {
                "threshold": list(matrices),
                "accuracy": (tp + tn) / len(truth),
                "precision": tp / np.maximum(tp + fp, 1),
                "recall": tp / (tp + fn),
                "F1": 2 * tp / (2 * tp + fp + fn),
            }
        ).round(3)
        figure = Figure(figsize=(12, 4), layout="constrained")
        left, right = figure.subplots(1, 2)
        left.set_axis_off()
        left.table(table.to_numpy(), colLabels=table.columns, loc="center")
        metrics.ConfusionMatrixDisplay(matrices[0.5]).plot(ax=right, colorbar=False)
        figure.suptitle(name)
        pdf.savefig(figure)
