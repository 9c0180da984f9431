"""The page itself, and its scripts and styles."""

from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

_FILES = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
# Not `mimetypes`, which follows the machine's settings. A module of the wrong type does not run.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    # With no trusted type, the browser refuses every way of turning a string into markup or code.
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "x-dns-prefetch-control": "off",
}

router = APIRouter()


@router.get("/")
async def review_page() -> FileResponse:
    return await static_file("index.html")


@router.get("/review/static/{name}")
async def static_file(name: str) -> FileResponse:
    if not (path := _FILES.get(name)):
        raise HTTPException(404, "there is no such file")
    return FileResponse(path, headers=_HEADERS, media_type=_TYPES.get(path.suffix))
