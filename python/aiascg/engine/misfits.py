"""The records that can only be judged once it is known which members each series has, and whose each norm is."""

from aiascg.engine.contract import is_duty
from aiascg.engine.entries import Entry
from aiascg.engine.matching import own_duty
from aiascg.engine.reasons import NO_EFFECT
from aiascg.engine.screening import listed
from aiascg.engine.series import Instance
from aiascg.engine.words import Words
from aiascg.engine.world import World
from aiascg.model.errors import InputError, NotFoundError
from aiascg.model.terms import Fact, Interest, Norm
from aiascg.model.text import Text, filled, joined

MOST_NAMED = 6
_LATEST, _NONE = Text("The latest are: {}.", "最近的有：{}。"), Text("There is none yet.", "目前尚无。")


class Misfits:
    def __init__(self, world: World) -> None:
        self.world, self.contract = world, world.contract
        self._members: dict[str, dict[str, int]] = {}

    def problem(self, entry: Entry) -> InputError | None:
        term, series = self.contract.named[entry.claim.subject], self.world.series
        member = None
        if term.each and not (type(term) is Fact and term.recurring):
            members = series.members(term.each).all
            if not entry.member and members and term.name in self.contract.payments and entry.claim.kind == "attest":
                is_clear = entry.value and self.contract.has_one_payer(term.name)
                return None if is_clear else self._unknown(entry, term.each)
            if term.each not in self._members:
                self._members[term.each] = {member.key: index for index, member in enumerate(members)}
            index = self._members[term.each].get(entry.member)
            if index is None:
                return self._unknown(entry, term.each)
            member = members[index]
            if type(term) is Fact and member.periodic and member.start > entry.recorded:
                return InputError("not_begun", f"The period {member.key} has not begun.", f"{member.key}一期尚未开始。")
        bearing = self.contract.bearing.get(term.name)
        if bearing is None or entry.at > self.world.now:
            return None
        if entry.claim.kind == "waive" or not is_duty(bearing):
            entitled = self._entitled(self._instance(entry, bearing))
            if entry.backers.isdisjoint(entitled):
                return self._not_theirs(entry, bearing, entitled)
        if entry.value and len(self.contract.currencies(term.name)) > 1:
            for instance in series.instances_at(bearing, member):
                account = self.world.accounts.account(instance)
                if any(credit.entry is entry for credit in account.foreign):
                    return InputError(
                        "wrong_unit", f"That debt is in {account.currency}.", f"该债务以{account.currency}计。"
                    )
        return None

    def remark(self, entry: Entry) -> Text | None:
        """Why a waiver or the use of a power, though it stands as a record, has no effect."""
        term = self.contract.bearing.get(entry.claim.subject)
        if term is None or entry.at > self.world.now or (entry.claim.kind == "attest" and is_duty(term)):
            return None
        instance, norms = self._instance(entry, term), self.world.norms
        if entry.claim.kind == "waive":
            if missing := tuple(party for party in self._entitled(instance) if party not in entry.backers):
                who, verb = listed(self.contract, missing), "waives" if len(missing) == 1 else "waive"
                return Text(f"It has no effect until {who.en} {verb} it too.", f"须{who.zh}也放弃后才发生效力。")
        elif fault := norms.fault_of(entry, instance, norms.cutoff(instance)):
            return Text(f"It {NO_EFFECT[fault].en}, and has no effect.", f"行使时{NO_EFFECT[fault].zh}，不发生效力。")
        return None

    def _instance(self, entry: Entry, term: Norm | Interest) -> Instance:
        """The one that a record is about, once `problem` has found its member."""
        series = self.world.series
        member = series.members(term.each).all[self._members[term.each][entry.member]] if term.each else None
        instances = series.instances_at(term, member)
        return next((one for one in instances if one.bearer == entry.bearer), instances[0])

    def _entitled(self, instance: Instance) -> tuple[str, ...]:
        return self.contract.entitled(instance.term, instance.bearer, instance.recipient)

    def _not_theirs(self, entry: Entry, term: Norm | Interest, entitled: tuple[str, ...]) -> InputError:
        if is_duty(term) and self._instance(entry, term).bearer in entry.backers:
            return own_duty()
        name, who = self.contract.wording(term.name), listed(self.contract, entitled)
        return InputError(
            "no_authority",
            f"This “{name.en}” is for {who.en} to use or to waive.",
            f"此项“{name.zh}”只能由{who.zh}行使或放弃。",
        )

    def _unknown(self, entry: Entry, series: str) -> InputError:
        name, each = self.contract.wording(entry.claim.subject), self.contract.wording(series)
        words, latest = Words(self.contract), self.world.series.members(series).all[-MOST_NAMED:]
        keys = [words.label(member) if member.target else Text(member.key, member.key) for member in latest]
        have = filled(_LATEST, joined(keys, "; " if any(m.target for m in latest) else ", ", "、")) if keys else _NONE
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
