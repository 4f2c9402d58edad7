"""The public result of `report`."""

import html
import os
from dataclasses import replace
from pathlib import Path

from evalreport.language.translator import worded_errors
from evalreport.outputs import rendition, write_outputs
from evalreport.results.run import Results
from evalreport.teaching.seed import with_seed


class Report:
    """A document of an evaluation."""

    def __init__(self, results: Results) -> None:
        self._results = replace(results, settings=with_seed(results.settings))
        self._title = results.settings.title or results.translator().translate("document.title")

    @property
    def seed(self) -> int | None:
        """The seed that was given or drawn for a handout or an exam. `seed=` repeats it."""
        return self._results.settings.seed

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write it in the format that the suffix names, and return the path."""
        with worded_errors(vars(self._results.settings)):
            write_outputs(self._results, [Path(path)], None, self._results.predictions.origin.paths)
        return Path(path)

    def __repr__(self) -> str:
        return f"<Report: {self._title}>"

    def _repr_html_(self) -> str:
        """In a frame, so that its styles and the notebook's stay apart."""
        with worded_errors(vars(self._results.settings)):
            page = html.escape(rendition(self._results).html().decode())
        return (
            f'<iframe title="{html.escape(self._title)}" sandbox="allow-scripts" srcdoc="{page}"'
            ' style="width:100%;height:900px;border:0"></iframe>'
        )
