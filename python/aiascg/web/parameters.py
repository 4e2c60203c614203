"""What routes take from a request that has been admitted."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request

from aiascg.model.text import Lang
from aiascg.web.callers import Caller, Server, server_of
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.paging import Paging
from aiascg.workflow.hosted.people import User
from aiascg.workflow.hosted.seats import Seat


async def _server(request: Request) -> Server:
    return server_of(request)


async def _workspace(request: Request) -> Workspace:
    return server_of(request).workspace


async def _user(request: Request) -> User:
    caller: Caller = request.state.caller
    return caller.user


async def _seat(request: Request, agreement: Annotated[str, Path(description="The agreement's `id`.")]) -> Seat:
    seat: Seat = request.state.seat
    return seat


async def _lang(request: Request, lang: Annotated[Lang | None, Query(description="Default: yours.")] = None) -> Lang:
    return lang or (await _user(request)).lang


async def _paging(
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
    cursor: Annotated[str | None, Query(pattern="^[0-9a-f]*$", description="The last page's `next`.")] = None,
) -> Paging:
    return Paging(limit, cursor)


ThisServer = Annotated[Server, Depends(_server)]
Here = Annotated[Workspace, Depends(_workspace)]
Me = Annotated[User, Depends(_user)]
MySeat = Annotated[Seat, Depends(_seat)]
Language = Annotated[Lang, Depends(_lang)]
Paged = Annotated[Paging, Depends(_paging)]
