"""The real command, on a port of its own, and a tab on it."""

import http.client
import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit


@dataclass
class Running:
    address: str
    temporary: Path

    @property
    def port(self):
        return urlsplit(self.address).port

    @property
    def token(self):
        return self.address.partition("token=")[2]

    def send(self, method, path, body=None, **headers):
        headers = {"Cookie": f"evalreport-{self.port}={self.token}", "Content-Type": "application/json"} | headers
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response

    def upload(self, name, content):
        return json.loads(self.send("POST", "/files?" + urlencode({"name": name}), content).text)["key"]

    def ask(self, path, files, purpose="decide", **options):
        return json.loads(
            self.send("POST", path, json.dumps({"files": files, "purpose": purpose, "options": options})).text
        )


@contextmanager
def started(temporary, *arguments, **environment):
    command = [sys.executable, "-m", "evalreport", "app", "--no-browser", *arguments]
    environment = os.environ | {"TMPDIR": str(temporary)} | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Running(process.stdout.readline().strip(), temporary)
        finally:
            process.terminate()


class Tab:
    def __init__(self, page):
        self.page = page

    def settled(self, step=None):
        if step:
            self.page.wait_for_selector(f"main.{step}")
        self.page.wait_for_selector("#app[aria-busy=false]")
        return self

    def choose(self, *files):
        self.page.set_input_files("#files", files)
        return self.settled()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).click()
        return self.settled()

    def onward(self):
        self.page.click("#onward")
        return self.settled("report")

    def fill(self, values):
        for label, value in values.items():
            self.page.get_by_label(label, exact=True).fill(value)
        return self.settled()

    def download(self, name, role="button"):
        with self.page.expect_download() as arriving:
            self.page.get_by_role(role, name=name).click()
        arriving.value.save_as(path := Path("downloads", arriving.value.suggested_filename))
        return path

    @property
    def preview(self):
        return self.page.frame_locator("#preview").locator("main").inner_text()

    @property
    def roles(self):
        return {one.get_attribute("data-column"): one.input_value() for one in self.page.locator("[data-column]").all()}
