"""`evalreport app`."""

import gc
from collections.abc import Sequence
from pathlib import Path

from evalreport.app.server import serve
from evalreport.cli.terminal import Terminal
from evalreport.language.translator import Translator
from evalreport.settings import DOCUMENT, Option, Settings
from evalreport.settings.values import whole

_PORT = Option(DOCUMENT, whole(0, 65535), "number", repeats=False)


def run_app(files: Sequence[str], port: str | None, lang: str | None, terminal: Terminal, *, browser: bool) -> int:
    def announce(address: str) -> None:
        print(address, flush=True)
        terminal.say("app.running")

    tag = Translator(Settings().updated({"lang": lang})).tag if lang else None
    gc.set_threshold(200_000)  # this process lives on, so its garbage must go
    serve([*map(Path, files)], int(str(_PORT.read("port", port or 0))), tag, browser=browser, on_ready=announce)
    return 0
