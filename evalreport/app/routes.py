"""The requests that the page makes. Each step is drawn here, and the script only puts it in place."""

import io
import secrets
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from typing import Any

from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from werkzeug.exceptions import InternalServerError

from evalreport import resources
from evalreport.app import fields
from evalreport.app.bench import Bench, Draft, draft_from
from evalreport.app.columns import columns_of
from evalreport.app.command import SETTINGS_FILE, recipe
from evalreport.app.guards import SANDBOX, Door, hardened
from evalreport.app.uploads import MAX_BYTES, MAX_MEGABYTES, Uploads
from evalreport.app.wording import Wording
from evalreport.documents.theme.fonts import font_bytes
from evalreport.documents.warning import DocumentWarning
from evalreport.documents.writers.pdf import load_weasyprint
from evalreport.errors import EvalReportError, MachineError, Question
from evalreport.evidence.verifying import verification
from evalreport.outputs import rendition
from evalreport.settings import OPTIONS

_LANGUAGES = ("en", "es")
_KEPT_PREVIEWS = 16
_PRINT = b"<script>addEventListener('load', () => document.fonts.ready.then(() => print()))</script>"


def application(door: Door, uploads: Uploads, lang: str | None) -> Flask:
    app, site = Flask(__name__, template_folder="pages"), Site(door, uploads, lang)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    app.before_request(site.guard)
    app.after_request(hardened)
    app.register_error_handler(EvalReportError, site.refusal)
    app.register_error_handler(InternalServerError, site.fault)
    app.get("/")(site.shell)
    app.get("/fonts/<any(SourceSansPro, SourceSansProSemibold):face>")(site.font)
    app.post("/files")(site.upload)
    app.get("/files/<key>")(site.uploaded)
    app.post("/samples/<name>")(site.sample)
    app.post("/steps/file")(site.file_step)
    app.post("/steps/columns")(site.columns_step)
    app.post("/steps/report")(site.report_step)
    app.post("/previews")(site.preview)
    app.get("/previews/<key>")(site.previewed)
    app.post("/downloads/<any(pdf, docx, pptx, html, xml):suffix>")(site.download)
    app.get("/progress/<job>")(site.progress)
    return app


@cache
def missing_pango() -> MachineError | None:
    try:
        load_weasyprint()
    except MachineError as error:
        return error
    return None


class Site:
    def __init__(self, door: Door, uploads: Uploads, lang: str | None) -> None:
        self._door, self._uploads, self._lang, self._bench = door, uploads, lang, Bench(uploads)
        self._turn = threading.Lock()  # matplotlib's settings and Python's warnings belong to the whole process
        self._previews: dict[str, bytes] = {}
        self._progress: dict[str, tuple[int, int]] = {}

    @property
    def _words(self) -> Wording:
        """The tab's choice, else the command's, else the browser's."""
        spoken = (tag.lower() for tag in request.accept_languages.values())
        wanted = (tag.partition("-")[0] for tag in (request.args.get("lang"), self._lang, *spoken) if tag)
        return Wording(next((lang for lang in wanted if lang in _LANGUAGES), "en"), self._uploads)

    @property
    def _draft(self) -> Draft:
        lang = self._words.lang
        return draft_from(request.get_json(), self._lang if self._lang and self._lang.startswith(lang) else lang)

    def guard(self) -> Response | None:
        if self._door.admits(request):
            return None
        return Response(self._words.translator.translate("app.refused"), 403, mimetype="text/plain")

    def refusal(self, error: EvalReportError) -> tuple[Response, int]:
        purpose = fields.PURPOSES.get(request.args.get("purpose", ""))
        shown = (*(purpose.options if purpose else ()), *fields.OWN_WORDS)
        return jsonify(error=self._words.message(error), field=self._words.field_of(error, shown)), 422

    def fault(self, error: InternalServerError) -> tuple[Response, int]:
        return jsonify(error=self._words.translator.translate("app.fault")), 500

    def shell(self) -> Response:
        return self._door.let_in(Response(self._page("shell", opened=self._uploads.opened, run=self._uploads.run)))

    def font(self, face: str) -> Response:
        return Response(font_bytes(face), mimetype="font/ttf")

    def upload(self) -> Response:
        key = self._uploads.add(request.args["name"], request.stream, request.args.get("beside", ""))
        return jsonify(key=key)

    def uploaded(self, key: str) -> Response:
        return send_file(self._uploads.path(key), "application/octet-stream", as_attachment=True)

    def sample(self, name: str) -> Response:
        if name not in fields.SAMPLES:
            abort(404)
        with (resources.SAMPLES / f"{name}.csv").open("rb") as content:
            return jsonify(key=self._uploads.add(f"{name}.csv", content), **asdict(fields.SAMPLES[name]))

    def file_step(self) -> Response:
        """With one of our PDFs among the files, it verifies that against the rest."""
        draft, checked, error = self._draft, None, None
        paths = sorted(map(self._uploads.path, draft.files), key=lambda path: path.suffix.lower() != ".pdf")
        has_pdf = bool(paths) and paths[0].suffix.lower() == ".pdf"
        if has_pdf and len(paths) > 1:
            try:
                with self._working():
                    checked = verification(str(paths[0]), [*map(str, paths[1:])])
            except EvalReportError as refusal:
                error = refusal
        return self._step("file", draft=draft, has_pdf=has_pdf, checked=checked, error=error)

    def columns_step(self) -> Response:
        with self._working():
            columns = columns_of(draft := self._draft, self._bench, self._uploads)
        return self._step("columns", draft=draft, columns=columns, is_question=isinstance(columns.error, Question))

    def report_step(self) -> Response:
        try:
            with self._working():
                predictions = self._bench.predictions(draft := self._draft)
        except EvalReportError:
            return self.columns_step()
        shown, models = fields.fields_for(draft.purpose, predictions), [model.name for model in predictions.models]
        return self._step("report", draft=draft, shown=shown, models=models, no_pango=missing_pango())

    def preview(self) -> Response:
        draft, key = self._draft, secrets.token_hex(8)
        with self._working() as caught:
            results, given = self._bench.results(draft)
            self._previews[key] = rendition(results).html()
            for old in [*self._previews][:-_KEPT_PREVIEWS]:
                del self._previews[old]
        output = self._name(draft, "html" if missing_pango() else "pdf")
        same = recipe([*map(self._uploads.path, draft.data)], given, output)
        files = [*draft.files, *([self._uploads.add_notes(str(draft.options["notes"]))] if "notes" in given else [])]
        notes = [*dict.fromkeys(str(one.message) for one in caught if one.category is DocumentWarning)]
        if "seed" in given:
            notes.append(self._words.translator.translate("app.report.seed", seed=results.settings.seed))
        return jsonify(
            address=f"/previews/{key}",
            command=self._page("command", same=same, files=files, settings_file=SETTINGS_FILE),
            notes=" ".join(map(self._words.plain, notes)),
        )

    def previewed(self, key: str) -> Response:
        page = self._previews.get(key) or abort(404)
        return Response(page + _PRINT if "print" in request.args else page, 200, {"Content-Security-Policy": SANDBOX})

    def download(self, suffix: str) -> Response:
        draft, job = self._draft, request.args.get("job", "")

        def on_progress(done: int, total: int) -> None:
            self._progress[job] = done, total

        try:
            with self._working():
                name, content = self._bench.download(
                    self._bench.results(draft)[0], self._name(draft, suffix), on_progress
                )
        finally:
            self._progress.pop(job, None)
        return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)

    def progress(self, job: str) -> Response:
        return jsonify(self._progress.get(job))

    @contextmanager
    def _working(self) -> Iterator[list[warnings.WarningMessage]]:
        with self._turn, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", DocumentWarning)
            try:
                yield caught
            except MemoryError:
                raise MachineError("out_of_memory") from None

    def _name(self, draft: Draft, suffix: str) -> str:
        return f"{self._words.translator.translate(f'app.stem.{draft.purpose}')}.{suffix}"

    def _step(self, step: str, **values: Any) -> Response:
        page = self._page(step, step=step, max_bytes=MAX_BYTES, max_megabytes=MAX_MEGABYTES, **values)
        return jsonify(step=step, lang=self._words.lang, page=page)

    def _page(self, name: str, **values: Any) -> str:
        words = self._words
        shared = {"t": words.translator.translate, "has": words.translator.has, "path": self._uploads.path}
        return render_template(f"{name}.html", words=words, fields=fields, options=OPTIONS, **shared, **values)
