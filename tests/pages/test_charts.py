"""What each chart plots, read against its own axis titles and labels.

A new chart of curves needs no code here if its axes have titles from `QUANTITIES`. Any other needs a method of `Chart`.
"""

import pkgutil
from collections import defaultdict

import numpy as np
import pytest
from matplotlib.colors import to_hex

from evalreport import charts
from evalreport.charts.drawing import palette, svg
from evalreport.charts.drawing.canvas import SEMIBOLD, Canvas
from evalreport.charts.drawing.square import REFERENCE
from evalreport.teaching import charts as lesson_charts
from tests.pages.documents import DOCUMENTS, composed, evaluated, referring, results
from tests.pages.facts import PER, curves, facts, keys_of, scores, segment

QUANTITIES = {
    "False positive rate (1 − specificity)": "fpr",
    "Recall (sensitivity)": "recall",
    "Precision": "precision",
    "Share of cases flagged": "share_flagged",
    "Share of positive cases found": "recall",
    "Lift": "lift",
    "Threshold": "threshold",
    "Cost per 1,000 cases": "cost",
    "Risk at which acting is worth it": "risk",
    "Net benefit": "net_benefit",
}


class RecordingCanvas(Canvas):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.titles, self.ticks = defaultdict(dict), defaultdict(dict)
        RecordingCanvas.last = self

    def scale(self, axes, side, limits, title="", **options):
        self.titles[axes][side], self.ticks[axes][side] = title, options.get("labels")
        super().scale(axes, side, limits, title, **options)


def assert_on_curve(points, x, y):
    """Each point lies on the line through (x, y)."""
    scale = np.array([np.ptp(x), np.ptp(y)])
    points, corners = points[~np.isnan(points).any(axis=1)] / scale, np.column_stack([x, y]) / scale
    steps, offsets = np.diff(corners, axis=0), points[:, None] - corners[:-1]
    along = np.clip((offsets * steps).sum(axis=2) / np.maximum((steps**2).sum(axis=1), 1e-30), 0, 1)
    assert len(points) and np.linalg.norm(offsets - along[..., None] * steps, axis=2).min(axis=1).max() < 1e-4


def ends(figure):
    return [figure[end] for end in ("value", "low", "high")]


class Chart:
    def __init__(self, document, request, canvas):
        self.document, self.request, self.canvas, self.facts = document, request, canvas, facts(document)
        self.rows, self.evaluation = evaluated(document)
        self.panels = [axes for axes in canvas.figure.axes if axes in canvas.titles]
        self.leader = self.evaluation.verdict.model
        self.models = {style.colour: name for name, style in canvas.line_styles.items() if style.stands_out}

    def lines(self, axes, colours=None):
        """Each model's lines in data coordinates. The key to a chart is drawn level, and left out."""
        colours = colours or self.models
        for line in axes.lines:
            points, colour = line.get_xydata(), to_hex(line.get_color())
            if colour in colours and line.get_transform() == axes.transData:
                yield colours[colour], points, line.get_linestyle() == "None"

    def label_beside(self, axes, height):
        up = self.canvas.figure.transFigure.inverted().transform(axes.transData.transform((0, height)))[1]
        level = [text for text in self.canvas.figure.texts if abs(text.get_position()[1] - up) < 1e-6]
        return min(level, key=lambda text: text.get_position()[0]).get_text()

    @property
    def sole_model(self):
        (name,) = self.evaluation.models
        return name

    def title_above(self, axes):
        box = axes.get_position()
        above = [
            t
            for t in self.canvas.figure.texts
            if box.x0 - 1e-6 <= t.get_position()[0] < box.x1 and t.get_position()[1] > box.y1
        ]
        return min(above, key=lambda text: text.get_position()[1]).get_text() if above else self.sole_model

    def assert_titles(self, across, up):
        texts = {text.get_text(): text.get_rotation() for text in self.canvas.figure.texts}
        assert (texts[across], texts[up]) == (0, 90)

    def assert_curves(self, axes, across, up, colours=None):
        drawn = [(name, p) for name, p, are_dots in self.lines(axes, colours) if are_dots or len(p) > 2]
        assert any(len(points) > 10 for _, points in drawn)
        for model, points in drawn:
            families = curves(*scores(self.document, model), results(self.document).settings)
            family = next(family for family in families if across in family and up in family)
            assert_on_curve(points, family[across], family[up])

    def any_curves(self):
        assert self.panels, f"no axis of {self.request.kind} has a title: give it a method here"
        for axes in self.panels:
            self.assert_curves(axes, *(QUANTITIES[self.canvas.titles[axes][side]] for side in "xy"))

    def precision_recall(self):
        self.any_curves()
        greys = [list(points[:, 1]) for _, points, _ in self.lines(self.panels[0], {REFERENCE.colour: "chance"})]
        rate = results(self.document).settings.prevalence or scores(self.document, self.leader)[0].mean()
        assert pytest.approx([rate, rate]) in greys

    def sweep(self):
        names = {
            to_hex(text.get_color()): keys_of(text.get_text())
            for text in self.canvas.figure.texts
            if text.get_weight() == SEMIBOLD
        }
        assert sorted(key for (key,) in names.values()) == ["f1", "precision", "recall"]
        for colour, (key,) in names.items():
            self.assert_curves(self.panels[0], "threshold", key, {colour: self.leader})

    def lesson_roc(self):
        self.assert_titles("False positive rate (1 − specificity)", "Recall (sensitivity)")
        if not self.request.arguments.get("to_plot"):
            self.assert_curves(self.panels[0], "fpr", "recall", self.models | {palette.INK: self.leader})

    def invented_curves(self):
        drawn = [line.get_xydata().tolist() for line in self.panels[0].lines if line.get_linewidth() > 1]
        assert drawn == [list(map(list, curve.corners)) for curve in self.request.arguments["contest"].curves]

    def reliability(self):
        assert self.canvas.titles[self.panels[0]]["y"] in ("Share of positive cases", "Share of predictions right")
        for axes in self.panels[::2]:
            (model, line, _), (_, whiskers, _), (_, dots, _) = self.lines(axes)
            if self.request.arguments.get("smooth"):
                curve = self.evaluation.models[model].calibration.curve
                assert_on_curve(line, curve.predicted, curve.observed)
                band = axes.patches[0].get_xy()[:-1, 1].reshape(2, -1)
                assert band[0] == pytest.approx(curve.low[: len(line)])
                assert band[1][::-1] == pytest.approx(curve.high[: len(line)].clip(max=axes.get_ylim()[1]))
            else:
                assert dots.tolist() == whiskers.tolist()
                whiskers = line
            bins = self.evaluation.models[model].calibration.bins
            assert self.title_above(axes) == model
            assert dots.tolist() == [[part.predicted, part.observed.value] for part in bins]
            assert whiskers[:, 1].reshape(-1, 3)[:, :2].tolist() == [[b.observed.low, b.observed.high] for b in bins]

    def grades(self):
        axes, model = self.panels[0], self.request.arguments["model"]
        dashes, *marks = (10 ** line.get_ydata(False) for line in axes.lines if line.get_transform() == axes.transData)
        for place, label in enumerate(self.canvas.ticks[axes]["x"]):
            grade = self.facts[frozenset([model, label])]
            assert dashes[3 * place] == pytest.approx(grade["expected"])
            assert [*marks[2 * place + 1], *marks[2 * place]] == pytest.approx(ends(grade["observed"]))

    def class_rocs(self):
        self.assert_titles("False positive rate (1 − specificity)", "Recall (sensitivity)")
        for axes in self.panels:
            label = self.title_above(axes)
            for model, points, _ in self.lines(axes):
                truth, score = (self.rows["y"] == label).to_numpy(), self.rows[f"{model}_{label}"].to_numpy()
                cuts = curves(truth, score, results(self.document).settings)[0]
                assert_on_curve(points, cuts["fpr"], cuts["recall"])

    def _assert_whiskers(self, axes, figure, colours=None):
        marks = list(self.lines(axes, colours))
        assert marks
        for model, points, is_dot in marks:
            value, *interval = figure(model, self.label_beside(axes, round(points[0, 1])))
            assert points[:, 0] == pytest.approx([value] if is_dot else interval)

    def arrows(self):
        (axes,), decision = self.panels, self.evaluation.to_dict()["decision"]
        assert self.request.alt.endswith(f"from {decision['baseline']} to {decision['model']}")
        (key,) = keys_of(self.request.alt.partition(" by ")[0])
        marks = [line for line in axes.lines if line.get_transform() == axes.transData]
        labels = []
        for shaft, tail, head in zip(*[iter(marks)] * 3, strict=True):
            labels.append(label := self.label_beside(axes, shaft.get_ydata()[0]))
            old, new = (
                self.facts[frozenset({decision[name], label} - {"All cases"})][key]["value"]
                for name in ("baseline", "model")
            )
            assert [*shaft.get_xdata(), *tail.get_xdata(), *head.get_xdata()] == pytest.approx([old, new] * 2)
            assert head.get_marker() == (">" if new > old else "<")
            assert (to_hex(head.get_color()) == palette.LOSS) == (f"“{label}”" in decision["reasons"][0]["message"])
        assert labels == ["All cases", *sorted(set(self.rows["region"]))]

    def difference(self):
        model, key = self.request.arguments["model"], self.request.arguments["metric"]

        def gain(drawn, label):
            rival = label.removeprefix("against ")
            pair = next(
                pair for pair in self.evaluation.to_dict()["comparisons"] if {pair["a"], pair["b"]} == {model, rival}
            )
            value, *interval = (
                (1 if pair["a"] == drawn else -1) * (-PER if key == "cost" else 1) * x
                for x in ends(pair[f"{key}_difference"])
            )
            return [round(x) if key == "cost" else x for x in (value, *sorted(interval))]  # money, as it is printed

        self._assert_whiskers(self.panels[0], gain)

    def subgroups(self):
        for axes in self.panels:
            (key,) = keys_of(self.title_above(axes))
            self._assert_whiskers(axes, lambda model, row, key=key: ends(self.facts[frozenset([model, row])][key]))

    def segments(self):
        (axes,) = self.panels
        marks = list(
            self.lines(axes, {palette.INK: "Predicted", palette.MUTED: "Observed rate", "#c8590a": "Observed rate"})
        )
        assert len(marks) == 12
        for name, points, is_dot in marks:
            figure = segment(self.document, self.leader, self.label_beside(axes, round(points[0, 1])))[name]
            shown = [figure] * 2 if name == "Predicted" else ends(figure)[:1] if is_dot else ends(figure)[1:]
            assert points[:, 0] == pytest.approx(shown)

    def stability(self):
        (axes,) = self.panels
        (key,), periods = keys_of(self.canvas.titles[axes]["y"]), self.canvas.ticks[axes]["x"]
        for model, points, _ in self.lines(axes):
            figures = [self.facts[frozenset([model, period])][key] for period in periods]
            if len(points) > len(periods):
                assert points[:, 1].reshape(-1, 3)[:, :2].tolist() == [ends(figure)[1:] for figure in figures]
            else:
                assert points.tolist() == [
                    [at, f["value"] if isinstance(f, dict) else f] for at, f in enumerate(figures)
                ]

    def distributions(self):
        for axes in self.panels:
            truth, score = scores(self.document, self.title_above(axes))
            for bars, rows, sign in zip(axes.patches, (truth, ~truth), (1, -1), strict=True):
                heights = bars.get_xy()[1:-1:4, 1]
                bins = np.ceil(score[rows] * len(heights) - 1e-9).astype(int) - 1
                assert heights == pytest.approx(sign * np.bincount(bins, minlength=len(heights)) / rows.sum())

    def crowd(self):
        point, strokes = self.facts[frozenset([self.leader])], self.canvas.figure.axes[0].lines
        pitch = self.canvas.width / 20
        counts = [np.ceil(np.abs(np.diff(line.get_ydata().reshape(-1, 3)[:, :2])) / pitch).sum() for line in strokes]
        colours = [to_hex(line.get_color()) for line in strokes]
        assert colours == [palette.POSITIVE, palette.POSITIVE, "#ffffff", palette.NEGATIVE, palette.FAINT, "#ffffff"]
        shares = [100 * point[cell] / self.evaluation.data.n for cell in ("tp", "fn", "fn", "fp", "tn", "tn")]
        assert counts == pytest.approx(shares, abs=1.5)

    def class_bars(self):
        (sheet,), model = self.canvas.figure.axes, self.evaluation.models[self.leader]
        for right, wrong, rest in zip(*[iter(sheet.patches)] * 3, strict=True):
            actual = self.evaluation.data.classes.index(self.label_beside(sheet, right.get_center()[1]))
            row, widths = model.confusion[actual], np.array([bar.get_width() for bar in (right, wrong, rest)])
            assert widths[:2] / widths.sum() == pytest.approx(
                np.array([row[actual], np.delete(row, actual).max()]) / row.sum()
            )

    def class_map(self):
        self.assert_titles("Predicted class", "Actual class")
        matrix, axes = self.evaluation.models[self.leader].confusion, self.canvas.figure.axes[0]
        corners = np.concatenate([patch.get_path().vertices[::5] for patch in axes.patches[:-1]])
        assert (
            sorted(corners[:, ::-1].tolist())
            == np.argwhere(matrix / matrix.sum(axis=1, keepdims=True) >= 0.01).tolist()
        )

    def score_axis(self):
        (axes,), (truth, score) = self.panels, scores(self.document, self.leader)
        discs = [line for line in axes.lines if line.get_zorder() == 5]
        for line, rows, name in zip(discs, (truth, ~truth), ("Positives", "Negatives"), strict=False):
            centres = line.get_xydata().reshape(-1, 3, 2)[:, :2].mean(axis=1)
            expected = np.sort(score[rows])
            if self.request.name.startswith("exercise"):  # it may count a sample of the cases
                expected = [dot.score for dot in getattr(self.request.arguments["picture"], name.lower())]
                assert set(expected) <= set(score[rows])
            assert centres[:, 0] == pytest.approx(expected)
            assert self.label_beside(axes, centres[:, 1].min()) == name
        assert len(discs) == 3


@pytest.mark.parametrize("document", DOCUMENTS)
def test_every_chart_plots_what_its_axes_and_labels_name(document, monkeypatch):
    monkeypatch.setattr(svg, "Canvas", RecordingCanvas)
    composition = composed(document)
    for request in composition.requests:
        composition.plotter.draw(request, request.width, "")
        chart = Chart(document, request, RecordingCanvas.last)
        getattr(chart, request.kind, chart.any_curves)()


def test_a_policys_charts_plot_each_periods_load_and_the_accuracy_of_the_surest(monkeypatch):
    monkeypatch.setattr(svg, "Canvas", RecordingCanvas)
    rows, composition = referring()
    drawn = {}
    for request in composition.requests:
        composition.plotter.draw(request, request.width, "")
        drawn[request.kind] = next(iter(RecordingCanvas.last.titles))
    is_referred, is_right = rows["score"].between(0.3, 0.7, "right"), (rows["score"] > 0.5) == rows["y"]
    (bars,) = drawn["queue"].patches
    assert bars.get_xy()[1::4, 1].tolist() == is_referred.groupby(rows["month"]).sum().tolist()
    curve, dot = (
        line.get_xydata() for line in drawn["automation"].lines if line.get_transform() == line.axes.transData
    )
    assert dot[0] == pytest.approx([1 - is_referred.mean(), is_right[~is_referred].mean()])
    surest = is_right.iloc[np.argsort(-abs(rows["score"] - 0.5))].expanding().mean().to_numpy()
    assert_on_curve(curve, np.arange(1, len(rows) + 1) / len(rows), surest)


def test_every_kind_of_chart_is_in_some_document():
    kinds = {
        module.name
        for package in (charts, lesson_charts)
        for module in pkgutil.iter_modules(package.__path__)
        if not module.ispkg
    }
    compositions = [*map(composed, DOCUMENTS), referring()[1]]
    assert {request.kind for one in compositions for request in one.requests} == kinds
