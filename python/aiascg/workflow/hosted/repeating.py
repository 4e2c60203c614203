"""Writes that are done once, however often they are sent."""

import hashlib
import hmac
import secrets

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from aiascg.model.errors import ConflictError, InputError
from aiascg.workflow.context import Workspace
from aiascg.workflow.hosted.people import DAY, now
from aiascg.workspace import serving

_LONGEST_WRITE_SECONDS = 300  # after it, a write that a killed server left unfinished may be tried again
_NONCE_BYTES = 12


class Once:
    """A reply can hold a new token or link, so it is kept under a key that only the caller's own secret gives."""

    def __init__(self, workspace: Workspace, secret: str, key: str) -> None:
        derived = hmac.digest(secret.encode(), key.encode(), "sha512")
        self._workspace, self._id, self._cipher = workspace, derived[:32].hex(), AESGCM(derived[32:])

    def begin(self, request: bytes) -> tuple[int, bytes] | None:
        """The earlier status and body, or None if the caller is to do the write, and then `finish` or `abandon`."""
        digest = hashlib.sha256(request).hexdigest()
        with self._workspace.store.write() as db:
            earlier = serving.claim_reply(db, self._id, digest, now(), now() + _LONGEST_WRITE_SECONDS)
        if earlier is None:
            return None
        if earlier.request != digest:
            raise InputError(
                "idempotency-key-reused",
                "This Idempotency-Key was sent with another request. Give each request its own.",
                "该 Idempotency-Key 已用于另一请求。每个请求须使用各自的键。",
            )
        if earlier.status is None or earlier.body is None:
            raise ConflictError(
                "in-progress",
                "The first request with this Idempotency-Key is still running. Send it again shortly.",
                "使用该 Idempotency-Key 的首个请求仍在处理。请稍后重发。",
            )
        return earlier.status, self._cipher.decrypt(earlier.body[:_NONCE_BYTES], earlier.body[_NONCE_BYTES:], None)

    def finish(self, status: int, body: bytes) -> None:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        with self._workspace.store.write() as db:
            serving.keep_reply(db, self._id, status, nonce + self._cipher.encrypt(nonce, body, None), now() + DAY)

    def abandon(self) -> None:
        with self._workspace.store.write() as db:
            serving.drop_reply(db, self._id)
