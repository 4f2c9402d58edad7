"""The server's life: a loopback socket and a private folder, both gone when it stops."""

import logging
import os
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

from waitress.server import create_server

from evalreport.app.guards import HOST, Door
from evalreport.app.routes import application, missing_pango
from evalreport.app.uploads import MAX_BYTES, MAX_MEGABYTES, Uploads
from evalreport.errors import InputError


def serve(
    files: Sequence[Path], port: int, lang: str | None, *, browser: bool, on_ready: Callable[[str], None]
) -> None:
    """Until it is interrupted. `on_ready` is given the address."""
    for path in files:
        if not path.is_file():
            raise InputError("app.not_a_file", file=str(path))
        if path.stat().st_size > MAX_BYTES:
            raise InputError("app.too_large", limit=MAX_MEGABYTES)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError("app.port", port=port, cause=os.strerror(error.errno or 0)) from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # that requests wait their turn is no news
    with listener, tempfile.TemporaryDirectory(prefix="evalreport-", ignore_cleanup_errors=True) as folder:
        door = Door(listener.getsockname()[1])
        app = application(door, Uploads(Path(folder), files), lang)
        # waitress refuses by the declared length, before it takes the body.
        server = create_server(app, sockets=[listener], threads=8, max_request_body_size=MAX_BYTES + 1)
        on_ready(door.address(door.token))
        threading.Thread(target=missing_pango, daemon=True).start()
        if browser:
            threading.Thread(target=webbrowser.open, args=(door.address(door.ticket),), daemon=True).start()
        server.run()
