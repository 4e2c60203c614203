"""The routes that serve the browser app: one shell, which holds no data, at every page's address, and its files."""

import hashlib
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOR_GOOD = {"cache-control": "max-age=31536000, immutable"}

router = APIRouter(include_in_schema=False)


@cache
def _files() -> dict[str, bytes]:
    """A page shows nothing until it has every style sheet, so they come as one, in the order of their names."""
    paths = sorted(path for path in _STATIC.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
    return files | {"styles.css": b"".join(data for name, data in files.items() if name.startswith("styles/"))}


@cache
def _version() -> str:
    """It is in every file's address, so a browser asks for each once, and never mixes two releases."""
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:12]


@cache
def _shell(*folders: str) -> str:
    """Naming a page's modules lets the browser fetch them together, and not one import after another."""
    modules = (name for name in _files() if name.partition("/")[0] in ("core", *folders))
    links = "\n".join(f'<link rel="modulepreload" href="/static/{name}">' for name in modules)
    shell = (_STATIC / "index.html").read_text("utf-8").replace("<!-- modules -->", links)
    return shell.replace("/static/", f"/assets/{_version()}/")


def _page(folders: tuple[str, ...] = (), asked: tuple[str, ...] = ()) -> HTMLResponse:
    """`asked` is what the scripts will first ask of the API. The server works on it while the browser loads them."""
    links = (f'<link rel="preload" as="fetch" crossorigin href="/api/{path}">' for path in (*asked, "session"))
    return HTMLResponse(_shell(*folders).replace("<!-- data -->", "\n".join(links)))


@router.get("/assets/{version}/{name:path}")
async def asset(version: str, name: str) -> Response:
    if version != _version() or name not in _files():
        raise HTTPException(404)
    return Response(_files()[name], headers=_FOR_GOOD, media_type=_MEDIA_TYPES[PurePosixPath(name).suffix])


@router.get("/")
@router.get("/sign-in")
@router.get("/invitation")
@router.get("/account")
@router.get("/contracts/{agreement}")
async def page() -> HTMLResponse:
    return _page()


@router.get("/contracts/{agreement}/{tab}")
async def contract_page(agreement: str, tab: str) -> HTMLResponse:
    path = f"agreements/{quote(agreement, safe='')}"
    return _page(("review",), (f"{path}/review", f"{path}/members?limit=500")) if tab == "review" else _page()
