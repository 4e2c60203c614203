"""One evaluation: the terms, the evidence and a time, with the parts that work things out from them."""

from collections.abc import Iterable
from datetime import datetime

from aiascg.engine.accounts import Accounts
from aiascg.engine.aspects import Aspects
from aiascg.engine.cells import Cells
from aiascg.engine.clock import tick
from aiascg.engine.contract import Contract
from aiascg.engine.credits import Credits
from aiascg.engine.deadlines import Deadlines
from aiascg.engine.formulas import Formulas
from aiascg.engine.log import Log
from aiascg.engine.norms import Norms
from aiascg.engine.screening import check_moment
from aiascg.engine.series import Series
from aiascg.engine.values import NEVER, NOT_EVER, UNKNOWN, Value, earlier
from aiascg.model.evidence import Record
from aiascg.model.terms import Suspension


class World:
    def __init__(self, contract: Contract, records: Iterable[Record], at: datetime) -> None:
        check_moment(at)
        self.contract, self.clock, self.now = contract, contract.clock, tick(at)
        self.cells = Cells()
        self.log = Log(contract, records, self.now)
        self.series = Series(self)
        self.formulas = Formulas(self)
        self.aspects = Aspects(self)
        self.deadlines = Deadlines(self)
        self.norms = Norms(self)
        self.credits = Credits(self)
        self.accounts = Accounts(self)
        # A cycle through a whole series is cheapest to enter at the one event that all its members share.
        self.end()
        self._prepare()
        for norm in contract.norms:
            if norm.modality == "power" and norm.each is None:
                for instance in self.series.instances(norm):
                    self.norms.event(instance)

    def _prepare(self) -> None:
        """Deductions and suspensions are found one after another, so a cycle through them must be entered there.

        A long chain of names is worked out from its start, so that the stack stays shallow.
        """
        for name in self.contract.periodic:
            self.series.members(name)  # too many are refused before any work is done on them
        for name in self.contract.long_chain:
            for scope in self.series.scopes(self.contract.series_of(name)):
                self.formulas.named(name, scope.member, scope)
        self.credits.deductions()
        if any(isinstance(term, Suspension) for term in self.contract.pauses):
            for norm in self.contract.norms:
                for instance in self.series.instances(norm)[: len(self.contract.parties)]:
                    self.deadlines.pauses(instance)

    def end(self) -> Value:
        """When the contract ends."""
        known: Value | None = self.cells.known.get("end")
        return known or self.cells.solve("end", UNKNOWN, self._end)

    def _end(self) -> Value:
        end = NOT_EVER
        if self.contract.ends:
            self._prepare()
        for term in self.contract.ends:
            for scope in self.series.scopes(term.each):
                end = earlier(end, self.formulas.time(term.upon, scope), self.now)
        # Parties can always end it by agreement, and so nothing has to be worked out again for a "never".
        return UNKNOWN if end.kind == NEVER else end
