"""What became of each record."""

from aiascg.engine.clock import FOREVER, tick
from aiascg.engine.entries import Entry
from aiascg.engine.misfits import Misfits
from aiascg.engine.values import DISPUTED, PROVISIONAL
from aiascg.engine.world import World
from aiascg.model.errors import InputError
from aiascg.model.statement import RecordState, Standing


def standings(world: World) -> tuple[RecordState, ...]:
    """Those of the records that had been made, or that tell of what had happened, by the time asked about."""
    found, moment, misfits = [], world.clock.moment, Misfits(world)
    for record, outcome in world.log.outcomes:
        recorded = outcome.recorded if isinstance(outcome, Entry) else tick(record.recorded)
        if recorded > world.now and not (isinstance(outcome, Entry) and outcome.at <= world.now):
            continue
        standing: Standing = "counted"
        final_at = reason = None
        if isinstance(outcome, Entry) and not outcome.fate:
            outcome = misfits.problem(outcome) or outcome
        if isinstance(outcome, Entry):
            doubt: Standing = "disputed" if outcome.flags & DISPUTED else "provisional"
            standing, reason = outcome.fate or (doubt if outcome.flags & PROVISIONAL else "final"), outcome.reason
            reason = reason if outcome.fate else misfits.remark(outcome)
            final_at = None if outcome.fate or outcome.final_at >= FOREVER - 1 else moment(outcome.final_at)
        elif isinstance(outcome, InputError):
            standing, reason = "passed_over", outcome.message
        else:
            reason = outcome
        found.append(RecordState(record.id, moment(recorded), record.signers, record.claim, standing, final_at, reason))
    return tuple(found)
