"""Why a norm is in its state: the outcome first, then its deadline, its sum, its trigger, and their inputs."""

from msgspec.structs import replace

from aiascg.engine.clock import BEGINNING, FOREVER, OPENING
from aiascg.engine.norms import Cutoff
from aiascg.engine.screening import listed
from aiascg.engine.series import Instance
from aiascg.engine.sums import Sums
from aiascg.engine.values import DISPUTED, NEVER, PAST_CALENDAR, PROVISIONAL, TIME, Value
from aiascg.engine.words import Words, cited
from aiascg.engine.workings import MOST_LISTED, Lines, Workings
from aiascg.engine.world import World
from aiascg.model.expressions import Offset, Quantity, Ref
from aiascg.model.statement import State
from aiascg.model.terms import Ensure, Extension, Interest, Norm
from aiascg.model.text import Text, filled, joined

NO_EFFECT = {
    "early": Text("was premature", "条件尚未成就"),
    "late": Text("was too late", "已逾期限"),
    "ended": Text("came after it had ended", "该权利已消灭"),
    "suspended": Text("came while it was suspended", "该权利处于中止期间"),
}
_DOUBTS = {
    DISPUTED: Text("It rests on disputed evidence.", "所依据的证据存在争议。"),
    PROVISIONAL: Text("It rests on evidence that is still open to objection.", "所依据的证据尚在异议期内。"),
    PAST_CALENDAR: Text(
        "It reaches past the end of the signed calendar, where only the weekday rule applies.",
        "已超出所签日历的范围，暂仅按每周工作日计算。",
    ),
}


class Reasons:
    def __init__(self, world: World, words: Words, workings: Workings) -> None:
        self.world, self.words, self.workings = world, words, workings
        self.contract, self.clock, self.now, self.norms = world.contract, world.clock, world.now, world.norms
        self.sums = Sums(world, words, workings)

    def of(self, instance: Instance, state: State, flags: int, due: Value) -> tuple[Text, ...]:
        norm, inputs = instance.term, Lines()
        if isinstance(norm, Interest):
            lines = self.sums.interest(instance, inputs)
        else:
            lines = [self._outcome(instance, norm, state, due, inputs)]
            if self.norms.trigger(instance).kind != NEVER:
                lines += self._deadline(instance, norm, due, inputs)
                lines += self.sums.of(instance, inputs)
                lines += inputs
                lines += self._beginning(instance, norm, state, inputs)
            if instance.entries:
                lines[1:1] = self._records(instance, norm)
        said = set(lines)
        if flags:
            flags &= ~PROVISIONAL if flags & DISPUTED else -1
            lines += [text for flag, text in _DOUBTS.items() if flags & flag]
        return (*lines, *(line for line in inputs if line not in said))

    def _outcome(self, instance: Instance, norm: Norm, state: State, due: Value, inputs: Lines) -> Text:
        event, time = self.norms.event(instance), self.words.time
        if isinstance(norm.action, Ensure) and state in ("met", "met_late", "breached", "active"):
            scope = replace(instance.scope, horizon=min(self.now, due.at)) if due.kind == TIME else instance.scope
            tests = self.workings.conditions(norm.action.conditions, scope, "both", inputs)
            template = {
                "breached": Text("It does not hold that {}.", "未满足下列要求：{}。"),
                "active": Text("It is not yet settled whether {}.", "下列要求是否满足尚未确定：{}。"),
            }.get(state, Text("It holds that {}.", "已满足下列要求：{}。"))
            return filled(template, tests)
        if event.kind == TIME:
            return self._done(instance, norm, state, event, due)
        cut = self.norms.cutoff(instance)
        if state == "breached":
            until = cut.at if cut else self.now
            late = self.words.lateness(due.at, until) if due.kind == TIME else Text("", "")
            if cut:
                return filled(Text("Never performed. {}", "始终未履行。{}"), self._cut(instance, norm, cut, inputs))
            if instance.payment:
                unpaid = self.world.accounts.account(instance)
                owed = self.words.sum(unpaid.unpaid, unpaid.currency)
                return filled(Text("{} is unpaid, {} late so far.", "尚有{}未付，已逾期{}。"), owed, late)
            return filled(Text("Not performed, {} late so far.", "尚未履行，已逾期{}。"), late)
        if state == "waiting":
            return self._waiting(instance, norm, inputs)
        if state == "suspended":
            pause = self.world.deadlines.paused(instance, self.now)
            assert pause is not None
            return filled(Text("Suspended since {} ({}).", "自{}起中止（{}）。"), time(pause.start), cited(pause.term))
        if state == "active":
            return _OPEN[norm.modality]
        return self._over(instance, norm, state, event, cut, inputs)

    def _done(self, instance: Instance, norm: Norm, state: State, event: Value, due: Value) -> Text:
        when = self.words.time(self.world.norms.performed(instance, event))
        if norm.modality == "prohibition":
            return filled(Text("Broken on {}.", "已于{}违反。"), when)
        if norm.modality != "obligation":
            return filled(Text("Used on {}.", "已于{}行使。"), when)
        if instance.payment and not self.world.accounts.amount(instance).number:
            return Text("Nothing is payable.", "无应付款项。")
        verb = Text("Paid in full", "付清") if instance.payment else Text("Performed", "履行")
        if state == "met_late" and due.kind == TIME:
            return filled(
                Text("{0} on {1}, {2} late.", "已于{1}{0}，逾期{2}。"),
                verb,
                when,
                self.words.lateness(due.at, event.at),
            )
        if state == "breached":
            return filled(Text("Performed on {}, which is too early.", "于{}履行，早于约定的最早时间。"), when)
        return filled(Text("{0} on {1}.", "已于{1}{0}。"), verb, when)

    def _waiting(self, instance: Instance, norm: Norm, inputs: Lines) -> Text:
        if norm.upon and not self.norms.trigger(instance).happened_by(self.now):
            upon = self.workings.phrase(norm.upon, instance.scope, "both", inputs)
            return filled(Text("It arises upon {}.", "待下列条件成就：{}。"), upon)
        opens = self.words.value(self.norms.opens(instance))
        return filled(Text("It begins on {}.", "起始时间：{}。"), opens)

    def _over(
        self, instance: Instance, norm: Norm, state: State, event: Value, cut: Cutoff | None, inputs: Lines
    ) -> Text:
        trigger = self.norms.trigger(instance)
        if trigger.kind == NEVER and state != "waived":
            upon = self.world.formulas.time(norm.upon, instance.scope) if norm.upon else None
            if norm.upon and upon and upon.kind == NEVER:
                phrase = self.workings.phrase(norm.upon, instance.scope, "both", inputs)
                return filled(
                    Text("It does not arise, as this does not come about: {}.", "条件不成就，不再发生：{}。"), phrase
                )
            return filled(
                Text("It does not arise: the contract ends on {}.", "合同于{}终止，不再发生。"),
                self.words.time(trigger.at),
            )
        if cut and (state == "waived" or cut.at <= event.at):
            return self._cut(instance, norm, cut, inputs)
        if norm.modality == "prohibition":
            return Text("Kept to the end of its time.", "期间届满，未发生违反。")
        return filled(Text("It lapsed unused on {}.", "至{}未行使，权利消灭。"), self.words.time(event.at))

    def _cut(self, instance: Instance, norm: Norm, cut: Cutoff, inputs: Lines) -> Text:
        when = self.words.time(cut.at + (cut.at & 3 == OPENING and cut.at != BEGINNING))
        if cut.by is not None:
            other = self.words.title(cut.by.term.name, cut.by.member)
            return filled(
                Text("{} [{}] took its place on {}.", "已于{2}由{0}〔{1}〕取代。"), other, cited(cut.by.term), when
            )
        if cut.cause == "unless" and norm.unless:
            event = self.workings.phrase(norm.unless, instance.scope, "both", inputs)
            return filled(Text("It no longer applies, because of {}.", "因{}，不再适用。"), event)
        if cut.cause == "waived":
            return filled(
                Text("Waived by {} on {}.", "{}已于{}弃权。"),
                listed(self.contract, instance.waivers[-1].record.signers),
                when,
            )
        return filled(Text("It ended with the contract on {}.", "随合同于{}终止。"), when)

    def _deadline(self, instance: Instance, norm: Norm, due: Value, inputs: Lines) -> list[Text]:
        if norm.by is None and norm.within is None:
            return []
        deadlines, scope, hows = self.world.deadlines, instance.scope, []
        trigger, stated = self.norms.trigger(instance), deadlines.stated(instance)
        if norm.by:
            hows.append(self.workings.phrase(norm.by, scope, "both", inputs))
        if norm.within:
            start = self.workings.phrase(norm.upon, scope, "both", inputs) if norm.upon else self.words.value(trigger)
            hows.append(
                filled(Text("{} after {}", "{1}后{0}"), self.workings.phrase(norm.within, scope, "both", inputs), start)
            )
        how = hows[0] if len(hows) == 1 else filled(Text("the earlier of {} and {}", "{}与{}中较早者"), *hows)
        shown = self.words.value(stated)
        if stated.kind != TIME or how == shown or isinstance(norm.by, Ref):
            lines = [filled(Text("The deadline is {}.", "期限为{}。"), how)]
        else:
            template = Text("The deadline is {}: {}{}.", "期限为{}，即{}{}。")
            lines = [filled(template, shown, how, self._special_days(instance, norm, stated))]
        if stated.at != due.at and stated.kind == TIME:
            lines += self._moves(instance, due)
        return lines

    def _special_days(self, instance: Instance, norm: Norm, stated: Value) -> Text:
        """The holidays that a count of business days skips, and the make-up days that it takes in."""
        period = norm.within or (norm.by.period if isinstance(norm.by, Offset) else None)
        if not isinstance(period, Quantity) or period.unit != "business_day":
            return Text("", "")
        start = self.norms.trigger(instance)
        if norm.within is None and isinstance(norm.by, Offset):
            start = self.world.formulas.time(norm.by.anchor, instance.scope)
        if start.kind != TIME or start.at == BEGINNING:
            return Text("", "")
        first, last = sorted((self.clock.day(start.at), self.clock.day(stated.at)))
        days = [day for day in range(first, last + 1) if day != self.clock.day(start.at)]
        skipped = [day for day in days if day in self.clock.holidays and (day - 1) % 7 in self.clock.weekdays]
        added = [day for day in days if day in self.clock.workdays]
        parts = [
            filled(template, joined([self.words.day(day) for day in found[: 2 * MOST_LISTED]]))
            for template, found in (
                (Text("; not counting {}", "；不含节假日{}"), skipped),
                (Text("; counting the make-up day {}", "；含调休上班日{}"), added),
            )
            if found
        ]
        return joined(parts, "", "")

    def _moves(self, instance: Instance, due: Value) -> list[Text]:
        event, time = self.norms.event(instance), self.words.time
        _, extended, pauses = self.world.deadlines.worked_out(instance, event.at if event.kind == TIME else FOREVER)
        lines = []
        for pause in pauses:
            cause = (
                self.contract.wording(pause.term.cause.id)
                if isinstance(pause.term, Extension)
                else Text("Suspension", "中止履行")
            )
            if pause.end == FOREVER:
                template = Text("{} [{}] has stopped its running since {}.", "因{}〔{}〕，期限自{}起暂停计算。")
                lines.append(filled(template, cause, cited(pause.term), time(pause.start)))
            else:
                template = Text("{} [{}] from {} to {} extends it.", "因{}〔{}〕（{}至{}），期限相应顺延。")
                lines.append(filled(template, cause, cited(pause.term), time(pause.start), time(pause.end)))
        if pauses and extended.kind == TIME:
            lines.append(filled(Text("It is extended to {}.", "期限顺延至{}。"), time(extended.at)))
        if extended.at != due.at and due.kind == TIME:
            template = Text("{} is not a business day, so it moves to {}.", "{}不是工作日，期限调整至{}。")
            lines.append(filled(template, time(extended.at), time(due.at)))
        return lines

    def _beginning(self, instance: Instance, norm: Norm, state: State, inputs: Lines) -> list[Text]:
        lines = []
        if norm.upon and norm.within is None and state != "waiting":
            trigger = self.norms.trigger(instance)
            upon = self.workings.phrase(norm.upon, instance.scope, "both", inputs)
            if trigger.happened_by(self.now):
                lines.append(filled(Text("It arose upon {}.", "因下列条件成就而发生：{}。"), upon))
        if norm.not_before:
            start = self.workings.phrase(norm.not_before, instance.scope, "both", inputs)
            lines.append(filled(Text("Not before {}.", "不得早于{}。"), start))
        return lines

    def _records(self, instance: Instance, norm: Norm) -> list[Text]:
        """The records that did not have the effect that their signers may expect."""
        lines, time = [], self.words.time
        cut = self.norms.cutoff(instance)
        for entry in () if instance.payment else instance.entries:
            if self.clock.day(entry.at) != self.clock.day(entry.claimed) or entry.at - entry.claimed > 4 * 3600:
                template = Text(
                    "The notice dated {} counts from its recording on {}, unless its recipient confirms that date.",
                    "载明时间为{}的通知自记录时（{}）起生效，但收件方确认该时间的除外。",
                )
                lines.append(filled(template, time(entry.claimed), time(entry.at)))
            if norm.modality == "obligation":
                if self.norms.event(instance).kind == NEVER:
                    lines.append(
                        filled(
                            Text("The performance recorded for {} has no effect.", "所记录的{}的履行不发生效力。"),
                            time(entry.at),
                        )
                    )
                elif not self.norms.trigger(instance).happened_by(self.now):
                    template = Text("Performance on {} counts once the duty arises.", "{}的履行于该义务发生时生效。")
                    lines.append(filled(template, time(entry.at)))
            elif fault := self.norms.fault_of(entry, instance, cut):
                if norm.modality == "prohibition":
                    lines.append(
                        filled(Text("It did not apply to the act of {}.", "{}的行为不在禁止之列。"), time(entry.at))
                    )
                else:
                    template = Text("Its use on {} {}, and has no effect.", "{}行使时{}，不发生效力。")
                    lines.append(filled(template, time(entry.at), NO_EFFECT[fault]))
        return lines


_OPEN = {
    "obligation": Text("It is yet to be performed.", "尚待履行。"),
    "prohibition": Text("It is in force, and no breach is recorded.", "现行有效，未记录违反行为。"),
    "permission": Text("It is allowed.", "可以为之。"),
    "power": Text("It can be used, and does nothing until then.", "可以行使，行使前不发生效力。"),
}
