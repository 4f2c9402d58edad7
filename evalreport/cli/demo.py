"""`evalreport demo`: the documents that `sample_data/demo.toml` lists."""

import tomllib
from pathlib import Path

from evalreport.cli.terminal import Terminal
from evalreport.inputs import read
from evalreport.outputs import results_for, write_outputs
from evalreport.resources import SAMPLES
from evalreport.settings import Settings


def demo(folder: str, terminal: Terminal) -> int:
    for entry in tomllib.loads((SAMPLES / "demo.toml").read_text("utf-8"))["document"]:
        source = SAMPLES / entry["data"]
        for lang in ("en", "es"):
            options = {**entry.get("options", {}), **entry[lang], "lang": lang}
            paths = [Path(folder, name) for name in options.pop("output")]
            settings = Settings().updated(options)
            with terminal.progress("terminal.writing"):
                written = write_outputs(results_for(read([source], settings), settings), paths, None, [source])
            for path in written:
                terminal.say("terminal.wrote", file=str(path))
    return 0
