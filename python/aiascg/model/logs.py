"""Keeps a service's URL, which may hold a password or a token, out of the log."""

import logging
from functools import cache


@cache
def hide_requests_to(netloc: bytes) -> None:
    """httpx logs each request's whole URL. `netloc` is that of an `httpx.URL`."""

    def loggable(record: logging.LogRecord) -> bool:
        return all(getattr(argument, "netloc", None) != netloc for argument in record.args or ())

    logging.getLogger("httpx").addFilter(loggable)
