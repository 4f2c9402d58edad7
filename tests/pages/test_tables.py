"""Each cell of each table, read as a reader would: by its row and its heading. A new table needs no code here."""

import re

import numpy as np
import pytest
import tinyhtml5

from tests.pages.documents import DOCUMENTS, composed, evaluated
from tests.pages.facts import PER, by_cut, facts, keys_of, scores, segment

NUMBER = re.compile(r"−?\d[\d,]*(?:\.(\d+))?%?")
SUBJECTS = {"Model", "Threshold", "Decile", "Period", "Fold", "Split", "Class", "region", "Model A", "Model B", "Grade"}
WORDS = {"Place", "Not distinct from", "Score", "Flagged when", "Requirement", "Result"}
OTHER_HEADINGS = {
    "Macro AUC": "auc",
    "Mean probability": "mean_probability",
    "Accuracy, A − B": "accuracy_difference",
    "Recall (sensitivity)": "recall",
    "Negative predictive value": "npv",
}
PER_THOUSAND = {"total_cost": "cost"} | {
    key: key for key in ("cost_difference", "saving_on_nobody", "saving_on_everybody")
}
CELLS = [["tp", "fn"], ["fp", "tn"]]


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def assert_shows(printed, figure, times=1):
    """The value and, where they are printed, the ends of its interval, to the digits shown."""
    values = [figure[end] for end in ("value", "low", "high")] if isinstance(figure, dict) else [figure]
    if printed.startswith(("—", "<")):
        assert values[0] is None if printed[0] == "—" else values[0] < 0.001
        return
    numbers = list(NUMBER.finditer(printed.rpartition("=")[2]))
    assert numbers, printed
    for match, value in zip(numbers, values, strict=False):
        shown = float(match[0].replace("−", "-").replace(",", "").rstrip("%"))
        scaled = value * times * (100 if "%" in match[0] + numbers[0][0] else 1)
        assert abs(shown - scaled) <= 0.5 * 10 ** -len(match[1] or "") + 1e-9, f"{printed} for {figure}"


class Reader:
    def __init__(self, document):
        self.document, self.facts = document, facts(document)
        self.evaluation = evaluated(document)[1]
        self.leader = self.model = self.evaluation.verdict.model

    def read(self, page):
        """Returns how many tables it checked."""
        count = 0
        for element in page.iter():
            if element.tag in ("section", "h4"):
                self.model = text(element).split()[0] if element.tag == "h4" else self.leader
            elif element.tag == "table":
                rows = [[text(cell) for cell in row] for row in element.iter("tr")]
                getattr(self, element.get("class").split()[0].replace("-", "_"))(rows)
                count += 1
        return count

    def figure(self, heading, subject):
        name, _, rival = heading.partition(", ")
        if rival in self.evaluation.models or heading in self.evaluation.models:
            subject = subject - {self.model} | {rival or heading}
            heading = name if rival else "AUC"
        known = self.facts[frozenset(subject)]
        keys = [*keys_of(heading), OTHER_HEADINGS.get(heading), heading.lower().replace(" ", "_")]
        key = next((key for key in keys if PER_THOUSAND.get(key, key) in known), None)
        assert key, f"nothing is known of the column {heading!r}: publish its figure, or add it to facts.py"
        return known[PER_THOUSAND.get(key, key)], PER if key in PER_THOUSAND else 1

    def figures(self, rows):
        headings = rows[0]
        if "Figure" in headings:
            self.figure_changes(rows)
            return
        for row in rows[1:]:
            cells = dict(zip(headings, row, strict=True))
            if label := cells.pop("Segment", None):
                for heading, printed in cells.items():
                    assert_shows(printed, segment(self.document, self.model, label)[heading])
                continue
            subject = self.subject(cells)
            if self.document == "handout" and frozenset(subject) not in self.facts:  # at an exercise's own threshold
                truth, score = scores(self.document, self.model)
                flagged = truth[score > float(cells["Threshold"])]
                assert row[1:] == [str(flagged.sum()), str((~flagged).sum()), "?", "?"]
                continue
            for heading, printed in cells.items():
                if heading == "Measured":
                    name, *end = re.match(r"(\w+)(?:.*(low))?", cells["Requirement"]).groups()
                    assert_shows(printed, self.figure(name, subject)[0][end[0] or "value"])
                elif heading == "Adjusted p" and "Cost, A − B" in cells:
                    assert_shows(printed, self.facts[frozenset(subject)]["cost_p_holm"])
                elif heading == "Adjusted p" and "Brier score, A − B" in cells:
                    assert_shows(printed, self.facts[frozenset(subject)]["brier_p_holm"])
                elif heading not in SUBJECTS | WORDS and printed != "?":
                    assert_shows(printed, *self.figure(heading, subject))

    def figure_changes(self, rows):
        results = self.evaluation.to_dict()
        for row in rows[1:]:
            *split, figure, then, now, change, p = row
            (known,) = (
                one
                for one in (results["split_changes"] if split else results["previous"]["changes"])
                if (one["model"], one.get("split")) == (self.model, *(split or [None]))
                and one["figure"] in keys_of(figure)
            )
            for key, printed in {"then": then, "now": now, "change": change, "p": p}.items():
                assert_shows(printed, known[key])

    def subject(self, cells):
        if "Model A" in cells:
            return {(cells["Model A"], cells["Model B"])}
        labels = [cell for heading, cell in cells.items() if heading in SUBJECTS - {"Model"}]
        return {cells.get("Model", self.model), *(float(x) if NUMBER.fullmatch(x) else x for x in labels)}

    def margins(self, rows):
        for heading, printed in rows:
            assert_shows(printed, *self.figure(heading, {self.model}))

    def formulas(self, rows):
        for heading, *_, printed in rows:
            name = next(name for name in (*OTHER_HEADINGS, heading.split()[0]) if heading.startswith(name))
            assert_shows(printed, *self.figure(name, {self.model}))

    def matrix(self, rows):
        assert rows[0][1:3] == ["Predicted positive", "Predicted negative"]
        assert [row[0] for row in rows[1:3]] == ["Actual positive", "Actual negative"]
        if not NUMBER.match(rows[1][1]):  # for the student to fill in
            return
        counts = np.array([[int(NUMBER.match(cell)[0].replace(",", "")) for cell in row[1:4]] for row in rows[1:4]])
        assert (counts[:2].sum(axis=0) == counts[2]).all() and (counts[:, :2].sum(axis=1) == counts[:, 2]).all()
        assert all(CELLS[r][c].upper() in rows[r + 1][c + 1] for r, c in np.ndindex(2, 2))
        if self.document == "handout":  # an exercise's, at a threshold of its own
            cuts = by_cut(*scores(self.document, self.model))
            assert np.isclose([cuts["tp"], cuts["fp"]], counts[:2, :1]).all(axis=0).any()
        else:
            point = self.facts[frozenset([self.model])]
            assert counts[:2, :2].tolist() == [[point[cell] for cell in row] for row in CELLS]

    def crowd_key(self, rows):
        point, counts = self.facts[frozenset([self.model])], [int(row[1].replace(",", "")) for row in rows]
        for cell, word, count, row in zip(
            np.ravel(CELLS), ("caught", "missed", "false", "left"), counts, rows, strict=True
        ):
            assert word in row[2] and abs(count - sum(counts) * point[cell] / self.evaluation.data.n) < 1.5

    def changes(self, rows):
        old, new = (self.facts[frozenset([heading.removesuffix(", today")])] for heading in rows[0][1:3])
        for label, *printed in rows[1:]:
            key = {"caught": "tp", "missed": "fn", "alarms": "fp", "errors": "cost"}[label.split()[-1]]
            exact = [PER * (m[key]["value"] if key == "cost" else m[key] / self.evaluation.data.n) for m in (old, new)]
            before, after, change = (float(cell.replace("−", "-").replace(",", "")) for cell in printed)
            assert [before, after] == pytest.approx(exact, abs=1.5) and change == pytest.approx(after - before, abs=0.6)

    def class_grid(self, rows):
        classes, matrix = self.evaluation.data.classes, self.evaluation.models[self.model].confusion
        shown = [classes.index(row[0].split()[0]) for row in rows[2:]]
        for actual, row in zip(shown, rows[2:], strict=True):
            assert_shows(row[-1], matrix[actual].sum())
            for predicted, printed in zip(shown, row[1:], strict=False):
                count, _, share = printed.partition(" ")
                assert_shows(count, matrix[actual, predicted])
                assert_shows(share or "0", matrix[actual, predicted] / matrix[actual].sum())

    def sums(self, rows):
        """The student's copy leaves these to be worked out; tests/handout solves them against the key."""
        assert {row[1] for row in rows} == {"?"}


@pytest.mark.parametrize("document", DOCUMENTS)
def test_every_cell_is_the_figure_that_its_row_and_heading_name(document):
    composition = composed(document)
    page = tinyhtml5.parse(re.sub(r"<chart-\d+>", "", composition.markup), namespace_html_elements=False)
    assert Reader(document).read(page) >= len(composition.tables)


@pytest.mark.parametrize("printed", ["0.84", "0.85 0.80–0.91", "84%", "—"])
def test_a_wrong_cell_is_noticed(printed):
    with pytest.raises(AssertionError):
        assert_shows(printed, {"value": 0.8512, "low": 0.8, "high": 0.9})
