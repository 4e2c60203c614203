"""A stretch of text on its way to becoming a token."""

import msgspec

from aiascg.codic.concept import Concept
from aiascg.model.hml import Token, TokenKind
from aiascg.model.plain import Plain


class Name(Plain, frozen=True):
    """A party's name or a defined term, as the contract spells it."""

    kind: TokenKind
    concept: str
    spelling: str


class Piece(msgspec.Struct, gc=False):
    """`senses` stand best first. A value's `token` is ready."""

    start: int
    end: int
    form: str
    senses: tuple[Concept, ...] = ()
    name: Name | None = None
    token: Token | None = None

    @property
    def role(self) -> str:
        """The part of speech, or else "party", "term", "value", "word" or "punctuation"."""
        if self.token:
            return self.token.kind
        if self.name:
            return self.name.kind
        if self.senses:
            return self.senses[0].pos
        return "word" if self.form[0].isalnum() else "punctuation"
