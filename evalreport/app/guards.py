"""Who may talk to the app, and what its pages may load. Jupyter's server is the model."""

import secrets
from dataclasses import dataclass, field

from flask import Request, Response

HOST = "127.0.0.1"
_OWN_PAGES = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src data:; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# A document holds users' text, so it gets an origin of its own. Its own policy, inside it, forbids all loading.
SANDBOX = "sandbox allow-scripts allow-modals; frame-ancestors 'self'"


@dataclass
class Door:
    """`ticket` opens it once: the browser is started with that, since other users can read a process's arguments."""

    port: int
    token: str = field(default_factory=secrets.token_urlsafe)
    ticket: str | None = field(default_factory=secrets.token_urlsafe)

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, so two apps need two names."""
        return f"evalreport-{self.port}"

    def address(self, key: str | None) -> str:
        return f"http://{HOST}:{self.port}/?token={key}"

    def admits(self, request: Request) -> bool:
        host = request.headers.get("Host")
        if host not in (f"{HOST}:{self.port}", f"localhost:{self.port}"):
            return False
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return False
        if request.path == "/" and (key := request.args.get("token")):
            if _same(key, self.ticket):
                self.ticket = None
                return True
            if _same(key, self.token):
                return True
        # A page on another port is the same site to a cookie, and its images and frames send no Origin.
        is_own = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin") or request.path == "/"
        return is_own and _same(request.cookies.get(self.cookie, ""), self.token)

    def let_in(self, response: Response) -> Response:
        response.set_cookie(self.cookie, self.token, httponly=True, samesite="Strict")
        return response


def _same(given: str, secret: str | None) -> bool:
    return secret is not None and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def hardened(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _OWN_PAGES)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"
    return response
