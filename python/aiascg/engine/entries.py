"""One record, with all that was said about it later."""

from collections.abc import Hashable

from msgspec import Struct

from aiascg.engine.clock import FOREVER
from aiascg.model.calendars import DAY
from aiascg.model.evidence import Claim, Record
from aiascg.model.expressions import Money, Number, Percent, Quantity
from aiascg.model.statement import Standing
from aiascg.model.text import Text

IN_TRANSIT = 10 * DAY * 4  # how far apart, in ticks, the payer and the payee may date one payment


class Entry(Struct, eq=False):
    """An attestation or a waiver. Times are ticks."""

    record: Record
    claim: Claim
    recorded: int
    claimed: int  # when it says that the thing happened
    until: int | None
    value: Money | Quantity | Number | Percent | None
    member: str
    bearer: str | None  # of the norm that it is about
    backers: frozenset[str]  # its signers, and all who have confirmed it
    closes: int  # the end of the objection period
    reference: str
    attesters: tuple[str, ...]  # who first told of it, whoever has corrected it since
    identity: Hashable = None  # shared by the records that tell of the same thing
    confirmed: int = FOREVER  # when someone whose word suffices stood behind it
    acknowledged: bool = False  # of a notice: its stated time holds
    decided: int = FOREVER  # when the arbiter or all parties upheld it
    ruled: bool = False
    objectors: frozenset[str] = frozenset()
    rivals: tuple["Entry", ...] = ()
    disputed_from: int = FOREVER
    disputed_until: int = FOREVER
    corrects: "Entry | None" = None
    fate: Standing | None = None  # set once it no longer stands
    reason: Text | None = None
    # Set when the whole log has been read.
    at: int = 0
    flags: int = 0
    contestable: bool = False  # an admission that the other side may still say is dated too late

    @property
    def in_dispute(self) -> bool:
        return self.disputed_from != FOREVER and self.disputed_until == FOREVER

    @property
    def final_at(self) -> int:
        if self.disputed_from != FOREVER:
            return self.disputed_until
        return min(self.confirmed, self.decided, self.closes)

    def dispute(self, at: int) -> None:
        self.disputed_from, self.disputed_until = min(self.disputed_from, at), FOREVER

    def review(self, at: int) -> None:
        """End the dispute if nothing is left of it."""
        self.rivals = tuple(rival for rival in self.rivals if rival.fate is None)
        if self.in_dispute and not self.objectors and not self.rivals:
            self.disputed_until = max(at, min(self.confirmed, self.decided, self.closes))
