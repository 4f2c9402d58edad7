import pytest

from evalreport import InputError
from evalreport.settings import Settings


@pytest.mark.parametrize(
    "written, expected",
    [
        ("0.5,0.13,0.5", (0.13, 0.5)),
        ("0,13;0,5", (0.13, 0.5)),
        ("0,13 0,5", (0.13, 0.5)),
        ("0,5", (0.5,)),
        ("30%,35.7%", (0.3, 0.357)),
        ("0.1:0.4:0.1", (0.1, 0.2, 0.3, 0.4)),
        ("0,1:0,3:0,1", (0.1, 0.2, 0.3)),
        ("600;700", (600, 700)),
        ([0.5, 0.2], (0.2, 0.5)),
        (0.5, (0.5,)),
    ],
)
def test_thresholds_as_people_type_them(written, expected):
    assert Settings().updated({"thresholds": written}).thresholds == expected


@pytest.mark.parametrize(
    "written, key",
    [
        ("600,700", "ambiguous_thresholds"),
        ("0,2,0,5", "ambiguous_thresholds"),
        ("0:1:1e-12", "too_many_thresholds"),
        ("0:1:0", "bad_threshold_range"),
        ("nan", "not_a_number"),
        ("", "not_a_number"),
    ],
)
def test_doubtful_thresholds_are_refused(written, key):
    with pytest.raises(InputError) as refusal:
        Settings().updated({"thresholds": written})
    assert refusal.value.key == key


def test_stored_settings_read_back_as_themselves():
    settings = Settings().updated({"at": {"a=b": 0.3}, "thresholds": "0.1:0.3:0.1", "score": ["x"], "level": "90%"})
    assert Settings().updated(settings.stored("data", "evaluation", "document")) == settings
