"""Why a sum is what it is, and what has been paid of it."""

from aiascg.engine.accounts import Account, Accrual, Applied
from aiascg.engine.clock import CLOSE, SECONDS
from aiascg.engine.series import Instance
from aiascg.engine.values import NUMBER, RUNNING
from aiascg.engine.words import Words, cited
from aiascg.engine.workings import Lines, Workings
from aiascg.engine.world import World
from aiascg.model import spelling
from aiascg.model.rational import Fraction
from aiascg.model.terms import Norm, Pay
from aiascg.model.text import Text, filled

_CREDITS = {
    "payment": Text("{} was paid on {}", "{1}支付{0}"),
    "escrow": Text("{} was paid from escrow on {}", "{1}自托管款项中支付{0}"),
    "deduction": Text("{} was set off as from {}", "{0}自{1}起抵销"),
    "waiver": Text("{} was waived on {}", "{1}免除{0}"),
}


class Sums:
    def __init__(self, world: World, words: Words, workings: Workings) -> None:
        self.world, self.words, self.workings, self.accounts = world, words, workings, world.accounts

    def of(self, debt: Instance, inputs: Lines) -> list[Text]:
        if not debt.payment or not isinstance(debt.term, Norm) or not isinstance(debt.term.action, Pay):
            return []
        account, cut = self.accounts.account(debt), self.world.norms.cutoff(debt)
        horizon = cut.at if cut else self.world.now
        exact = self.accounts.exact(debt, horizon)
        shown = account.amount if cut and exact.number == account.amount.number else exact
        how = self.workings.equation(debt.term.action.amount, self.accounts.scope_of(debt, horizon), shown, inputs)
        template = Text("The sum is {}.", "金额为{}。")
        if exact.kind == NUMBER and exact.number < 0:
            template = Text("The sum is {}, which is below zero.", "金额为{}，低于零。")
        elif exact.kind == account.amount.kind == NUMBER and exact.number != account.amount.number:
            template = Text("The sum is {}, rounded to {}.", "金额为{}，取整为{}。")
        return [filled(template, how, self.words.value(account.amount)), *self._movements(account)]

    def _movements(self, account: Account) -> list[Text]:
        lines = [self._applied(applied, account) for applied in account.applied]
        if account.overpaid:
            lines.append(
                filled(Text("{} was paid beyond what is owed.", "多付{}。"), self._sum(account.overpaid, account))
            )
        return lines

    def _sum(self, number: Fraction, account: Account) -> Text:
        return self.words.sum(number, account.currency)

    def _applied(self, applied: Applied, account: Account) -> Text:
        credit, entry = applied.credit, applied.credit.entry
        if credit.amount is None and account.amount.kind != NUMBER:
            return filled(Text("Payment in full is recorded for {}.", "已记录于{}付清。"), self.words.time(credit.at))
        kind = "escrow" if entry and entry.record.from_escrow else credit.kind
        text = filled(_CREDITS[kind], self._sum(applied.whole, account), self.words.time(credit.at))
        en, zh = text.en, text.zh
        if credit.against and credit.kind == "deduction":
            other = self.words.title(credit.against.term.name, credit.against.member)
            left = self._sum(account.amount.number - applied.so_far, account)
            en, zh = f"{en} against {other.en}, leaving {left.en}", f"{zh}（与{other.zh}相抵），余额{left.zh}"
        elif credit.against:
            en, zh = f"{en}, with the debt", f"{zh}（随本金一并支付）"
        elif entry and entry.claim.reference:
            en, zh = f"{en} (reference {entry.claim.reference})", f"{zh}（参考号{entry.claim.reference}）"
        if applied.part != applied.whole:
            part = self._sum(applied.part, account)
            en, zh = f"{en}, of which {part.en} goes to this sum", f"{zh}，其中{part.zh}抵充本项"
        return Text(f"{en}.", f"{zh}。")

    def interest(self, instance: Instance, inputs: Lines) -> list[Text]:
        account, lines = self.accounts.interest(instance), []
        for debt, source, accrual in self.accounts.sources(instance):
            if accrual is not None:
                lines += self._accrual(debt, source, accrual, inputs)
        total = self.words.value(account.amount)
        if account.amount.flags & RUNNING:
            head = filled(Text("Interest is {} so far, and still runs.", "利息暂计{}，仍在继续计算。"), total)
        else:
            head = filled(Text("Interest comes to {}.", "利息共计{}。"), total)
        return [head, *lines, *self._movements(account)]

    def _accrual(self, debt: Instance, source: Account, accrual: Accrual, inputs: Lines) -> list[Text]:
        term, words, clock = accrual.term, self.words, self.world.clock
        rate = self.workings.phrase(term.rate, accrual.instance.scope, "values", inputs)
        period, lines = spelling.both(term.period), []
        by_day = accrual.start & 3 == CLOSE and term.period.unit not in SECONDS

        def when(at: int) -> Text:
            return words.day(clock.day(at)) if by_day else words.time(at)

        for balance, start, end in accrual.spans:
            elapsed = clock.elapsed(accrual.start, end, term.period.unit) - clock.elapsed(
                accrual.start, start, term.period.unit
            )
            base = rate if accrual.rate.unit else filled(Text("{} × {}", "{}×{}"), self._sum(balance, source), rate)
            template = Text("Overdue from {} to {}: {} × {} ÷ {}.", "自{}至{}逾期：{}×{}÷{}。")
            lines.append(filled(template, when(start), when(end), base, words.count(elapsed, term.period.unit), period))
        payable, capped = self.accounts.accrued(accrual, source.currency, source.amount.number)
        if capped and term.cap:
            cap = self.workings.phrase(term.cap, accrual.instance.scope, "both", inputs)
            template = Text("That makes {}, and the cap is {} [{}].", "合计{}，以{}为限〔{}〕。")
            lines.append(filled(template, self._sum(accrual.exact, source), cap, cited(term)))
        elif payable != accrual.exact:
            template = Text("That makes {}, rounded to {}.", "合计{}，取整为{}。")
            lines.append(filled(template, self._sum(accrual.exact, source), self._sum(payable, source)))
        return lines
