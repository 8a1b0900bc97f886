"""Who may ask: only a client that has the token, under this server's own name and origin."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The page loads and contacts nothing but this server, and no string can become markup in it.
_POLICY = (
    "default-src 'self'; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_COOKIE_SECONDS = 90 * 24 * 3600
_NEEDS_TOKEN = (
    "Framehound needs its token.\n\n"
    "Open the whole address that `framehound serve` printed. It changes with each start."
)


class Guard:
    """Stands before every route and file."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}
        # Cookies know no ports, so two servers would overwrite each other's.
        self._cookie = f"framehound-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        refusal = self._refusal(request)
        signs_in = not refusal and self._is_token(request.query_params.get("token"))

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "private, no-cache")
                if signs_in:
                    headers.append("Set-Cookie", self._cookie_header())
            await send(message)

        await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return PlainTextResponse("Framehound answers only to 127.0.0.1 and localhost.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}" or _is_foreign(request):
            return PlainTextResponse("Framehound does not answer other sites.", 403)
        offered = (
            request.query_params.get("token"),
            request.cookies.get(self._cookie),
            headers.get("authorization", "").removeprefix("Bearer "),
        )
        if not any(map(self._is_token, offered)):
            return PlainTextResponse(_NEEDS_TOKEN, 401, {"WWW-Authenticate": "Bearer"})
        return None

    def _is_token(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self._token.encode())

    def _cookie_header(self) -> str:
        attributes = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Strict"
        return f"{self._cookie}={self._token}; {attributes}"


def _is_foreign(request: HTTPConnection) -> bool:
    """A request that another page made, even from another port. It may only link to the app."""
    headers = request.headers
    opens_the_app = request.scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    return (
        headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not opens_the_app
    )
