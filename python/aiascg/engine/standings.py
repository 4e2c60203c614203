"""What became of each record, once it is known which members each series has."""

from aiascg.engine.clock import FOREVER, tick
from aiascg.engine.contract import is_duty
from aiascg.engine.entries import Entry
from aiascg.engine.reasons import NO_EFFECT
from aiascg.engine.values import DISPUTED, PROVISIONAL
from aiascg.engine.world import World
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.statement import RecordState, Standing
from aiascg.model.terms import Fact, Norm
from aiascg.model.text import Text

MOST_NAMED = 6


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
            reason = reason or misfits.remark(outcome)
            final_at = None if outcome.fate or outcome.final_at >= FOREVER - 1 else moment(outcome.final_at)
        elif isinstance(outcome, InputError):
            standing, reason = "passed_over", outcome.message
        else:
            reason = outcome
        found.append(RecordState(record.id, moment(recorded), record.signers, record.claim, standing, final_at, reason))
    return tuple(found)


class Misfits:
    """Finds the records that name a member which does not exist, or that do not fit the one they name."""

    def __init__(self, world: World) -> None:
        self.world, self.contract = world, world.contract
        self._members: dict[str, dict[str, int]] = {}

    def problem(self, entry: Entry) -> InputError | None:
        term, series = self.contract.named[entry.claim.subject], self.world.series
        member = None
        if term.each and not (type(term) is Fact and term.recurring):
            members = series.members(term.each).all
            if not entry.member and members and term.name in self.contract.payments and entry.claim.kind == "attest":
                return None if entry.value else self._unknown(entry, term.each)
            if term.each not in self._members:
                self._members[term.each] = {member.key: index for index, member in enumerate(members)}
            index = self._members[term.each].get(entry.member)
            if index is None:
                return self._unknown(entry, term.each)
            member = members[index]
            if type(term) is Fact and member.periodic and member.start > entry.recorded:
                return InputError("not_begun", f"The period {member.key} has not begun.", f"{member.key}一期尚未开始。")
        if (bearing := self.contract.bearing.get(term.name)) and entry.at <= self.world.now:
            instances = series.instances_at(bearing, member)
            if entry.claim.kind == "waive" and not any(entry in instance.waivers for instance in instances):
                return InputError("no_authority", "Nobody can waive their own duty.", "任何一方不能免除己方的义务。")
            for instance in instances if entry.value and len(self.contract.currencies(term.name)) > 1 else ():
                account = self.world.accounts.account(instance)
                if any(credit.entry is entry for credit in account.foreign):
                    return InputError(
                        "wrong_unit", f"That debt is in {account.currency}.", f"该债务以{account.currency}计。"
                    )
        return None

    def remark(self, entry: Entry) -> Text | None:
        """Why a use of a power, though it stands as a record, has no effect."""
        norm = self.contract.bearing.get(entry.claim.subject)
        if not isinstance(norm, Norm) or is_duty(norm) or entry.claim.kind != "attest" or entry.at > self.world.now:
            return None
        member = self.world.series.members(norm.each).all[self._members[norm.each][entry.member]] if norm.each else None
        for instance in self.world.series.instances_at(norm, member):
            if entry.bearer == instance.bearer and (
                fault := self.world.norms.fault_of(entry, instance, self.world.norms.cutoff(instance))
            ):
                return Text(
                    f"It {NO_EFFECT[fault].en}, and has no effect.", f"行使时{NO_EFFECT[fault].zh}，不发生效力。"
                )
        return None

    def _unknown(self, entry: Entry, series: str) -> InputError:
        name, keys = self.contract.wording(entry.claim.subject), [m.key for m in self.world.series.members(series).all]
        each, known = self.contract.wording(series), ", ".join(keys[-MOST_NAMED:])
        have = (
            Text(f"The latest are: {known}.", f"最近的有：{known}。")
            if keys
            else Text("There is none yet.", "目前尚无。")
        )
        if not entry.member:
            return NotFoundError(
                "no_member",
                f"“{name.en}” repeats for each {each.en}: say which. {have.en}",
                f"“{name.zh}”就每一{each.zh}分别发生，请指明是哪一期。{have.zh}",
            )
        return NotFoundError(
            "unknown_member",
            f"“{entry.member}” is no {each.en} that “{name.en}” has. {have.en}",
            f"“{name.zh}”没有“{entry.member}”这一{each.zh}。{have.zh}",
        )
