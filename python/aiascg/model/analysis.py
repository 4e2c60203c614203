"""What reading a contract's prose proposes."""

from datetime import date
from typing import Literal

import msgspec

from aiascg.model.document import DefinedTerm, Document, TitleZone
from aiascg.model.expressions import Money, Percent, Quantity
from aiascg.model.hml import Token
from aiascg.model.questions import Question
from aiascg.model.terms import Modality, Terms
from aiascg.model.text import Span

Coverage = Literal["executable", "attested", "prose"]

# The bearer of a norm that binds every party, or whichever of them is concerned.
EACH = "each"


class Due(msgspec.Struct, frozen=True, omit_defaults=True):
    """A deadline as the prose states it: a `day`, a `period` after or before an event, or how often."""

    kind: Literal["date", "within", "before", "every"]
    day: date | None = None
    period: Quantity | None = None


class Amount(msgspec.Struct, frozen=True, omit_defaults=True):
    """A fixed sum, or a `rate` of some base: once, or for each period `per`, up to the share `cap`."""

    money: Money | None = None
    rate: Percent | None = None
    per: Quantity | None = None
    cap: Percent | None = None


class ProseNorm(msgspec.Struct, frozen=True, omit_defaults=True):
    """A norm as the prose states it, whether or not it became a term.

    `bearer` and `counterparty` are a party's first alias, or `EACH`. `parts` locates its components: modal, bearer,
    counterparty, action, condition, exception, deadline and amount. `verb` and `themes` are the action's concepts:
    an IID, a defined term, or the plain form of a word that the dictionary lacks.
    """

    clause: str
    sentence: Span
    modality: Modality
    bearer: str | None
    counterparty: str | None
    parts: dict[str, Span]
    term: str | None = None  # the name of the term that it became
    verb: str | None = None
    themes: tuple[str, ...] = ()
    due: Due | None = None
    amount: Amount | None = None
    remedy_for: tuple[str, ...] = ()  # the names of the norms whose breach gives rise to it


class Analysis(msgspec.Struct, frozen=True):
    """`hml` is by clause id. `questions` are the open ones. `unused` are the values that no term uses.

    `party_ids` gives the glossary id of a party for each of its aliases and its legal name.
    """

    document: Document
    title_zone: TitleZone
    definitions: tuple[DefinedTerm, ...]
    hml: dict[str, tuple[Token, ...]]
    norms: tuple[ProseNorm, ...]
    terms: Terms
    questions: tuple[Question, ...]
    unused: tuple[Span, ...]
    party_ids: dict[str, str] = {}
