import pytest

import evalreport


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
    def message(*texts, **options):
        with pytest.raises(ValueError) as caught:
            load(*texts, **options)
        assert isinstance(caught.value, evalreport.errors.InputError)
        return str(caught.value)

    return message
