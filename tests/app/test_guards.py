import json
import stat
from pathlib import Path

import pytest
from flask import Request

from evalreport.app import fields
from evalreport.app.guards import Door
from evalreport.app.uploads import MAX_BYTES
from evalreport.resources import SAMPLES
from tests.app.running import started

LECTURE = (SAMPLES / "lecture.csv").read_bytes()


def test_it_listens_on_loopback_only(app):
    sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()[1:]]
    listening = [one[1] for one in sockets if one[3] == "0A" and one[1].endswith(f":{app.port:04X}")]
    assert listening == [f"0100007F:{app.port:04X}"]


def test_the_token_sets_a_strict_cookie(app):
    cookie = app.send("GET", f"/?token={app.token}", Cookie="").getheader("Set-Cookie")
    assert {f"evalreport-{app.port}={app.token}", "HttpOnly", "SameSite=Strict"} <= set(cookie.split("; "))


@pytest.mark.parametrize(
    "line", ["GET /", "GET /?token=%C3%B1", "GET /static/app.js", "GET /previews/a", "POST /files?name=a", "GET /other"]
)
def test_every_request_needs_the_cookie(app, line):
    for cookie in ("", f"evalreport-{app.port}=wrong"):
        response = app.send(*line.split(), Cookie=cookie)
        assert (response.status, response.getheader("Set-Cookie")) == (403, None)


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_cookie(app, header):
    assert app.send("POST", "/samples/lecture").status == 200
    assert app.send("POST", "/samples/lecture", **header).status == 403


def test_the_browsers_ticket_works_once():
    door = Door(1234)
    request = Request.from_values(f"/?token={door.ticket}", "http://127.0.0.1:1234")
    assert [door.admits(request), door.admits(request)] == [True, False]


def test_no_request_can_name_a_path(app, tmp_path):
    (own := tmp_path / "own.csv").write_bytes(LECTURE)
    key, refused = app.upload("a.csv", LECTURE), "no longer has that file"
    assert refused in app.ask("/previews", [str(own)])["error"]
    for purpose, option in (("decide", "labels"), ("decide", "logo"), ("validate", "previous"), ("teach", "roster")):
        assert refused in app.ask("/previews", [key], purpose, **{option: str(own)})["error"]
    answer = app.ask("/previews", [key], notes=str(own), templates=str(tmp_path), config=str(own), export=str(tmp_path))
    assert str(own) in app.send("GET", answer["address"]).text  # as the words of the notes
    assert str(tmp_path) not in answer["command"]
    assert app.send("POST", "/samples/demo").status == 404


def test_uploads_stay_in_a_private_folder_that_goes_on_exit(tmp_path):
    with started(tmp_path) as app:
        for name in ("../../a.csv", "..\\b.csv", "..", "c" * 300 + ".csv"):
            app.upload(name, LECTURE)
        (folder,) = tmp_path.glob("evalreport-*")
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        assert sorted(path.name for path in folder.glob("*/*")) == ["a.csv", "b.csv", "c" * 196 + ".csv", "data"]
    assert list(tmp_path.iterdir()) == []


def test_a_file_past_the_limit_is_refused_before_it_is_sent(app):
    assert app.send("POST", "/files?name=a.csv", **{"Content-Length": str(MAX_BYTES + 1)}).status == 413


def test_pages_may_load_nothing_from_a_network_and_previews_are_sandboxed(app):
    assert app.send("GET", "/").getheader("Content-Security-Policy").startswith("default-src 'none'")
    preview = app.send("GET", app.ask("/previews", [app.upload("a.csv", LECTURE)])["address"])
    assert preview.getheader("Content-Security-Policy").startswith("sandbox allow-scripts allow-modals;")
    assert "default-src 'none'" in preview.text


@pytest.mark.parametrize("name", fields.SAMPLES)
def test_each_sample_is_read_or_asks_a_question(app, name):
    sample = json.loads(app.send("POST", f"/samples/{name}").text)
    page = app.ask("/steps/columns", [sample["key"]], **sample["options"])["page"]
    assert ('id="asked"' if name == "breast_cancer" else 'id="onward"') in page


def test_a_malformed_request_is_refused(app):
    assert app.send("POST", "/previews", json.dumps({"files": 3})).status == 422


def test_a_missing_file_or_a_taken_port_is_explained(cli, app):
    assert "is missing" in cli("app", "absent.csv", "--no-browser").err
    assert "cannot use port" in cli("app", "--port", app.port, "--no-browser").err
