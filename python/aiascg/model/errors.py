"""Errors that a person can act on."""

from aiascg.model.text import Text


class AiascgError(Exception):
    """A refusal that names its cause and the remedy. `code` is stable, for programs."""

    def __init__(self, code: str, en: str, zh: str) -> None:
        super().__init__(code, en, zh)
        self.code = code
        self.message = Text(en, zh)

    def __str__(self) -> str:
        return self.message.en


class InputError(AiascgError):
    """What was given cannot be used. Nothing was changed."""


class NotFoundError(InputError):
    """A name that the workspace or the contract does not have."""


class ConflictError(InputError):
    """The request does not fit the present state, such as an edit to a revision that is no longer the latest."""


class ServiceError(AiascgError):
    """A node, IPFS or the database could not be reached. Trying again is safe."""
