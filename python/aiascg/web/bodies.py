"""The kinds of field that requests share, and files as replies."""

import re
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

# PostgreSQL stores no null character, and UTF-8 no half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# One line, with nothing that could reorder the text around it.
_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]*$"

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=_ONE_LINE)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100, pattern=_ONE_LINE)]
Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5_000)]
Readings = Annotated[str, Field(max_length=1_000_000)]
Prose = Annotated[str, Field(max_length=5_000_000)]
Secret = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Address = Annotated[str, Field(pattern="^0x[0-9a-fA-F]{40}$")]
Base = Annotated[int, Field(ge=1, description="The revision that you saw. If it is not the latest: `stale-revision`.")]


class Body(BaseModel):
    """A misspelt field is refused, for it would otherwise be dropped unseen."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _is_text(cls, given: Any) -> Any:
        waiting = [given]
        while waiting:
            value = waiting.pop()
            if isinstance(value, str) and _UNSTORABLE.search(value):
                raise ValueError("text may hold no null character and no unpaired surrogate")
            if isinstance(value, dict | list):
                waiting += [*value, *value.values()] if isinstance(value, dict) else value
        return given


def download(data: bytes, filename: str, media_type: str = "application/octet-stream") -> Response:
    """Always saved and never shown, since the other side chose its name and its contents."""
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", filename)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(filename, safe='')}"
    headers = {"content-disposition": disposition, "content-security-policy": "default-src 'none'; sandbox"}
    return Response(data, headers=headers, media_type=media_type)


def file_of(media_type: str) -> dict[str, Any]:
    """The options of a route that answers with a file."""
    content = {media_type: {"schema": {"type": "string", "format": "binary"}}}
    return {"response_class": _File, "responses": {200: {"content": content}}}


class _File(Response):
    media_type = None
