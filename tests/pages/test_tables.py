"""Each cell of each table, read as a reader would: by its row and its heading. A new table needs no code here."""

import re
from itertools import pairwise

import numpy as np
import pytest
import tinyhtml5

from tests.pages.documents import DOCUMENTS, SLICES, composed, evaluated
from tests.pages.facts import PER, by_cut, facts, keys_of, paired_test, scores, segment

NUMBER = re.compile(r"−?\d[\d,]*(?:\.(\d+))?%?")
SUBJECTS = {"Model", "Threshold", "Decile", "Class", "Grade", *SLICES.values()}
WORDS = {"Place", "Not distinct from", "Score", "It flags", "Requirement", "Result"}
OTHER_HEADINGS = {
    "Macro AUC": "auc",
    "Mean probability": "mean_probability",
    "Cost per 1,000 cases": "total_cost",
    "Recall (sensitivity)": "recall",
    "Negative predictive value": "npv",
}
PER_THOUSAND = {"total_cost": "cost"} | {key: key for key in ("saving_on_nobody", "saving_on_everybody")}
CELLS = [["tp", "fn"], ["fp", "tn"]]
MARKS = {"No": "found", "Too few cases": "untested", "Yes": "clear"}  # the worst first
TOPICS = {  # the checks behind each row of the first page
    "As good as last time, overall": {"worse_than_previous"},
    "Better for the same alerts": {"worse_at_threshold"},
    "Better than chance": {"worse_than_chance", "no_better_than_chance"},
    "Enough cases": {"few_cases"},
    "Holds in every fold": {"fold_gap"},
    "One model is best throughout": {"curves_cross"},
    "Reliable probabilities": {"miscalibrated"},
    "Holds in every “region” group": {"group_gap", "group_miscalibrated", "worse_in_group"},
    "Holds over time": {"drift", "performance_drift", "worse_in_group"},
    "Holds on new cases": {"overfit", "drift"},
    "Holds in every grade": {"grade_underestimated"},
}
QUOTING = ("Better than chance", "Reliable probabilities", "As good as last time, overall")  # always
COLUMNS = {"Holds in every “region” group": "region", "Holds over time": "month", "Holds on new cases": "part"}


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
                for above, row in pairwise(rows if "grouped" in element.get("class") else ()):
                    row[0] = row[0] or above[0]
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
        for heading, read in (("Change", self.changes), ("Figure", self.main_figures), ("Against", self.pairs)):
            if heading in headings:
                read(rows)
                return
        for row in rows[1:]:
            cells = dict(zip(headings, row, strict=True))
            if label := cells.pop("Segment", None):
                for heading, printed in cells.items():
                    assert_shows(printed, segment(self.document, self.model, label)[heading])
                continue
            if "AUC" in cells and "Threshold" in cells:  # the main figures of many models
                assert_shows(cells.pop("Threshold"), self.facts[frozenset([cells["Model"]])]["threshold"])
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
                elif heading not in SUBJECTS | WORDS and printed != "?":
                    assert_shows(printed, *self.figure(heading, subject))

    def main_figures(self, rows):
        assert rows[0][1] == "What it measures"
        models = list(self.evaluation.models) if rows[0][2:] == ["Estimate"] else rows[0][2:]
        assert sorted(models) == sorted(self.evaluation.models)
        for heading, _, *cells in rows[1:]:
            for model, printed in zip(models, cells, strict=True):
                figure, times = self.figure(heading, {model})
                assert_shows(printed, figure, times)
                assert ("(" in printed) == (isinstance(figure, dict) and figure["low"] is not None)

    def pairs(self, rows):
        is_saving = rows[0][2] == "Saving per 1,000 cases"
        metric = "cost" if is_saving else keys_of(rows[0][2].removesuffix(": difference"))[0]
        for a, b, *cells in rows[1:]:
            known = paired_test(self.document, *((b, a) if is_saving else (a, b)), metric)
            for heading, printed in zip(rows[0][2:], cells, strict=True):
                if heading == "Result":
                    is_ahead = known["difference"]["value"] > 0 and known["p_holm"] < 0.05
                    assert (printed == "Better") == is_ahead
                    continue
                key = {rows[0][2]: "difference", "p": "p", "Adjusted p": "p_holm"}[heading]
                assert_shows(printed, known[key], PER if (metric, key) == ("cost", "difference") else 1)

    def changes(self, rows):
        results = self.evaluation.to_dict()
        for row in rows[1:]:
            cells, (figure, then, now, change, p) = dict(zip(rows[0], row, strict=True)), row[-5:]
            (known,) = (
                one
                for one in (results["split_changes"] if "Split" in cells else results["previous"]["changes"])
                if (one["model"], one.get("split")) == (cells.get("Model", self.model), cells.get("Split"))
                and one["figure"] in keys_of(figure)
            )
            for key, printed in {"then": then, "now": now, "change": change, "p": p}.items():
                assert_shows(printed, known[key])

    def checklist(self, rows):
        """A mark is the JSON's status, and a line is a finding's message or quotes the figures of its topic."""
        marks = [row[0] for row in rows]
        assert marks == sorted(marks, key=list(MARKS).index)
        for mark, topic, line, *_ in rows:
            named = sorted((name for name in self.evaluation.models if name in line.lower()), key=line.lower().index)
            if topic in ("Meets the requirements", "The other models meet the requirements"):
                for name in named:
                    failed = [one for one in self.evaluation.requirements if one.model == name and not one.passed]
                    assert mark == ("No" if failed else "Yes")
                if topic == "Meets the requirements":
                    own = [one for one in self.evaluation.requirements if one.model == named[0]]
                    assert line in [" ".join(one.message.split()) for one in own if one.passed == (mark == "Yes")]
            elif mark == "No":
                assert line in [
                    " ".join(one.message.split()) for one in self.evaluation.findings if one.code in TOPICS[topic]
                ]
            else:
                self.unfound(MARKS[mark], topic, line, named or [self.leader])

    def unfound(self, status, topic, line, models):
        known, printed = self.facts[frozenset(models[:1])], [match[0] for match in NUMBER.finditer(line)]
        if topic == "Better overall":
            pair, level = self.facts[frozenset([tuple(models)])], self.evaluation.to_dict()["settings"]["level"]
            value, low, high = pair.get("cost_difference", pair["auc_difference"]).values()
            figures = [value, level, low, high]
            if "cost_difference" in pair:
                figures = [-PER * value, PER, level, -PER * high, -PER * low]
            assert status == "clear" and min(figures) > 0
        else:
            statuses = {
                check.status
                for check in self.evaluation.checks
                if check.code in TOPICS[topic]
                and check.model in (None, models[0])
                and check.column == COLUMNS.get(topic, check.column)
            }
            assert statuses == {"clear"} if status == "clear" else "found" not in statuses
            figures = self.quoted(topic, known, models) if printed or topic in QUOTING else []
        assert len(printed) == len(figures), line
        for number, figure in zip(printed, figures, strict=True):
            assert_shows(number, figure)

    def quoted(self, topic, known, models):
        if topic == "Better than chance":
            return [known["balanced_accuracy" if "macro_f1" in known else "auc"]]
        if topic == "Reliable probabilities":
            observed = known["accuracy"] if "macro_f1" in known else scores(self.document, models[0])[0].mean()
            return [known["mean_probability"], observed]
        if topic == "As good as last time, overall":
            change = next(one for one in self.evaluation.to_dict()["previous"]["changes"] if one["model"] == models[0])
            return [change["then"], change["now"]]
        if column := COLUMNS.get(topic, "fold" if "fold" in topic else None):
            return self.spread(column, models[0], "accuracy" if "macro_f1" in known else "auc")
        if topic == "Better for the same alerts":
            old, cuts = self.facts[frozenset(models[1:])], by_cut(*scores(self.document, models[0]))
            caught = cuts["recall"][cuts["share_flagged"] <= old["share_flagged"]["value"] + 1e-9][-1]
            return [old["share_flagged"], caught, old["recall"]]
        return []

    def spread(self, column, model, metric):
        labels = set(evaluated(self.document)[0][column]) | ({"train"} if column == "part" else set())
        figures = sorted(self.facts[frozenset([model, label])][metric]["value"] for label in labels)
        return [figures[-1], figures[0]] if column == "part" else [figures[0], figures[-1]]

    def subject(self, cells):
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
        sides = rows[0][1:3], [row[0] for row in rows[1:3]]
        if self.document == "handout":
            assert sides == (["Predicted positive", "Predicted negative"], ["Actual positive", "Actual negative"])
        else:
            assert sides == (["Flagged", "Not flagged"], ["Positive cases", "The rest"])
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

    def class_grid(self, rows):
        classes, matrix = self.evaluation.data.classes, self.evaluation.models[self.model].confusion
        shown = [classes.index(row[0].split()[0]) for row in rows[2:]]
        for actual, row in zip(shown, rows[2:], strict=True):
            assert_shows(row[-1], matrix[actual].sum())
            for predicted, printed in zip(shown, row[1:], strict=False):
                count, _, share = printed.partition(" ")
                assert_shows(count, matrix[actual, predicted])
                if share:
                    assert_shows(share, matrix[actual, predicted] / matrix[actual].sum())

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
