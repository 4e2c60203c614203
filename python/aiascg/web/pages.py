"""The routes that serve the browser app: one shell, which holds no data, at every page's address."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

_STATIC = Path(__file__).with_name("static")

router = APIRouter()


@cache
def _shell(*folders: str) -> str:
    """Naming a page's modules lets the browser fetch them together, and not one import after another."""
    modules = sorted(path for folder in ("core", *folders) for path in (_STATIC / folder).glob("*.js"))
    links = (f'<link rel="modulepreload" href="/static/{path.parent.name}/{path.name}">' for path in modules)
    return (_STATIC / "index.html").read_text("utf-8").replace("<!-- modules -->", "\n".join(links))


@router.get("/")
@router.get("/sign-in")
@router.get("/invitation")
@router.get("/account")
@router.get("/contracts/{agreement}")
async def page() -> HTMLResponse:
    return HTMLResponse(_shell())


@router.get("/contracts/{agreement}/{tab}")
async def contract_page(tab: str) -> HTMLResponse:
    return HTMLResponse(_shell("review") if tab == "review" else _shell())
