"""The try-it page: static files that call the function as any other client does."""

from pathlib import Path

from flask import Response

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE = Path(__file__).parent
# The scripts that the page shares with the extension. A wheel and the staged function hold a copy; a checkout doesn't.
_COMMON = _PAGE / "common" if (_PAGE / "common").is_dir() else _PAGE.parents[3] / "extension" / "common"
_FILES = {
    "/" if file.name == "index.html" else f"{route}/{file.name}": file
    for route, folder in {"/page": _PAGE, "/page/common": _COMMON}.items()
    for file in folder.iterdir()
    if file.suffix in _TYPES
}
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # The browser itself then refuses to parse a draft as markup.
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def respond(path: str) -> Response | None:
    """The answer to a GET request, or None if the path is not one of the page's."""
    file = _FILES.get(path)
    return Response(file.read_bytes(), mimetype=_TYPES[file.suffix], headers=_HEADERS) if file else None
