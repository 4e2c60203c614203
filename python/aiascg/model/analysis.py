"""What reading a contract's prose proposes."""

from typing import Literal

import msgspec

from aiascg.model.document import DefinedTerm, Document, TitleZone
from aiascg.model.hml import Token
from aiascg.model.questions import Question
from aiascg.model.terms import Modality, Terms
from aiascg.model.text import Span

Coverage = Literal["executable", "attested", "prose"]


class ProseNorm(msgspec.Struct, frozen=True, omit_defaults=True):
    """A norm as the prose states it, whether or not it became a term.

    `bearer` and `counterparty` are a party's first alias, or "each". `parts` locates its components: modal, bearer,
    counterparty, action, condition, exception, deadline and amount.
    """

    clause: str
    sentence: Span
    modality: Modality
    bearer: str | None
    counterparty: str | None
    parts: dict[str, Span]
    term: str | None = None  # the name of the norm that it became


class Analysis(msgspec.Struct, frozen=True):
    """`hml` is by clause id. `questions` are the open ones. `unused` are the values that no term uses."""

    document: Document
    title_zone: TitleZone
    definitions: tuple[DefinedTerm, ...]
    hml: dict[str, tuple[Token, ...]]
    norms: tuple[ProseNorm, ...]
    terms: Terms
    questions: tuple[Question, ...]
    unused: tuple[Span, ...]
