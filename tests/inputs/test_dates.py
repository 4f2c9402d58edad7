import datetime
import random

import pytest

import evalreport
from evalreport.errors import InputError

FORMATS = [
    *("%Y-%m-%d", "%Y/%m/%d %H:%M", "%Y-%m-%dT%H:%M:%S+01:00", "%Y%m%d", "%d/%m/%Y", "%d.%m.%y", "%m/%d/%y %I:%M %p"),
    *("%m-%d-%Y", "%d-%b-%y", "%d%b%Y:%H:%M:%S", "%B %d, %Y", "%a, %d %b %Y %H:%M:%S +0100", "%Y-%b-%d", "%c"),
]


def months(dates):
    period = evalreport.load({"y": [1] * len(dates), "score": [0.5] * len(dates), "day": dates}, period="day").period
    return [period.labels[code] for code in period.codes]


@pytest.mark.parametrize("form", FORMATS)
def test_a_date_is_in_its_month_however_it_is_written(form):
    rng = random.Random(form)
    moments = [datetime.datetime(1995, 1, 1) + datetime.timedelta(rng.uniform(0, 12_000)) for _ in range(60)]
    assert months([moment.strftime(form) for moment in moments]) == [moment.strftime("%Y-%m") for moment in moments]


@pytest.mark.parametrize(
    "dates, named",
    [
        (["03/03/26", "03/02/26"], "03/02/26"),
        (["01/01/2026", "01/02/2026", "01/03/2026"], "01/02/2026"),
        (["13/01/2026", "01/13/2026"], "13/01/2026"),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed(dates, named):
    with pytest.raises(InputError, match=f"“{named}” has the day or the month first"):
        months(dates)


def test_dates_that_read_the_same_in_either_order_need_no_question():
    assert months(["01/01/2025", "02/02/2026"]) == ["2025-01", "2026-02"]


def test_mar_is_tuesday_only_beside_a_month():
    assert months(["mar, 3 feb 2026", "mar 3, 2026", "3 de marzo del 2026"]) == ["2026-02", "2026-03", "2026-03"]


def test_other_labels_stay_as_they_are():
    labels = ["Nov 2025", "Nov 25", "202601", "2026-W05", "wave 1 2 2026", "2026-01"]
    assert months(labels) == labels


def test_a_spreadsheets_count_of_days_is_not_a_period_for_each_day():
    with pytest.raises(InputError, match="“45676” looks like a spreadsheet's date"):
        months([45676, 45704])
