import pytest

import evalreport
from evalreport.api.questions import whole_message
from evalreport.errors import Question


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Reads texts as the files `a.csv`, `b.csv`…, and `labels` as `labels.csv`."""
    monkeypatch.chdir(tmp_path)

    def read(*texts, labels=None, **options):
        files = {f"{letter}.csv": text for letter, text in zip("abc", texts, strict=False)}
        for name, text in {**files, "labels.csv": labels or ""}.items():
            (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return evalreport.load(*files, labels=labels and "labels.csv", **options)

    return read


@pytest.fixture
def refusal(load):
    """The message, as the command line words it."""

    def message(*texts, **options):
        with pytest.raises(ValueError) as caught:
            load(*texts, **options)
        assert isinstance(caught.value, evalreport.errors.InputError)
        return whole_message(caught.value, options) if isinstance(caught.value, Question) else str(caught.value)

    return message


@pytest.fixture
def question(load):
    def asked(*texts, **options):
        with pytest.raises(Question) as caught:
            load(*texts, **options)
        return caught.value

    return asked
