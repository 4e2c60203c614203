"""The statement of terms, evidence and a time."""

from collections.abc import Iterable
from datetime import datetime

from aiascg.engine.contract import contract_of
from aiascg.engine.report import Report
from aiascg.engine.world import World
from aiascg.model.calendars import ZoneTable
from aiascg.model.evidence import Record
from aiascg.model.statement import Statement
from aiascg.model.terms import Terms


def evaluate(terms: Terms, records: Iterable[Record], at: datetime, zone: ZoneTable | None = None) -> Statement:
    """The state of every norm and sum at `at`, from `records` in the order of their recording.

    `zone` is the sealed contract's frozen table. Without it, the zone that the terms name is frozen afresh.
    """
    return Report(World(contract_of(terms, zone), records, at)).statement()
