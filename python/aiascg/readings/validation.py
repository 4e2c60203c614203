"""Whether terms mean anything: each name is defined once, and types, units and currencies fit."""

import re
from collections.abc import Callable, Hashable
from difflib import get_close_matches
from functools import lru_cache

from aiascg.model import terms as t
from aiascg.model.errors import InputError
from aiascg.model.expressions import AnyParty, Expression, Quantity, Ref, Who
from aiascg.model.findings import Finding
from aiascg.model.text import LANGUAGES, Lang
from aiascg.model.tree import walk
from aiascg.readings.inference import A_DURATION, A_PARTY, A_RATE, A_SPAN, A_SUM, A_TIME, Typer
from aiascg.readings.meaning import identity
from aiascg.readings.scope import Fault, Scope
from aiascg.readings.types import PARTY, UNKNOWN
from aiascg.readings.wordings import Index, ids_in

UNCLEAR_PARTY = "unclear_party"
_A_SLIP = 0.8
_CODE_HASH = re.compile("0x[0-9a-fA-F]{64}")


def validate(terms: t.Terms) -> list[Finding]:
    findings: dict[str, Finding] = {}
    for fault in faults(terms):
        term = terms.items[fault.term]
        owner = term.name if isinstance(term, t.Named) else type(term).__name__
        name = f"{fault.code}:{owner}:{fault.subject or ''}"
        while name in findings:
            name += "+"
        findings[name] = Finding(
            name, fault.code, fault.severity, term.sources, (), fault.message, fault.severity == "error"
        )
    return list(findings.values())


def faults(terms: t.Terms) -> list[Fault]:
    if faults not in terms.derived:
        checker = _Checker(terms)
        for checker.scope.position, term in enumerate(terms.items):
            checker.check(term)
        terms.derived[faults] = sorted(checker.scope.faults, key=lambda fault: fault.term)
    return list(terms.derived[faults])


@lru_cache(maxsize=16_384)  # an edit changes few terms
def _names_the_attester(term: t.Term) -> bool:
    return AnyParty("attesting") in walk(term)


@lru_cache(maxsize=16_384)
def _slip_of(wording: str, names: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(wording, names, n=1, cutoff=_A_SLIP)), None)


class _Checker:
    def __init__(self, terms: t.Terms) -> None:
        self.scope = Scope(terms)
        self.typer = Typer(self.scope)
        self._index = Index(terms.glossary)
        self._settled: dict[Hashable, t.Term] = {}
        self._seen: set[str] = set()
        self._signatories = sum(isinstance(term, t.Party) and not term.third for term in self.scope.named.values())
        names = [
            name
            for name, term in self.scope.named.items()
            if name in terms.glossary and (isinstance(term, t.Party) or self.scope.is_thing(name))
        ]
        self._parties_and_things = {lang: {terms.wording(name, lang): name for name in names} for lang in LANGUAGES}

    def check(self, term: t.Term) -> None:
        self._once(term)
        self._wordings(term)
        self._attesting_party(term)
        if term.each:
            self.typer.series(term.each)
            if isinstance(term, t.Party | t.Convention | t.Key | t.Office):
                self._fault("cannot_repeat", "This term cannot repeat for a series.", "本条不能按期重复。")
        if isinstance(term, t.Named):
            self._named(term)
        elif isinstance(term, t.Convention):
            self._convention(term)
        else:
            self._effect(term)

    def _fault(self, code: str, en: str, zh: str) -> None:
        self.scope.fault(code, None, en, zh)

    def _once(self, term: t.Term) -> None:
        key = identity(term)
        if key is None:
            return
        if key not in self._settled:
            self._settled[key] = term
            return
        first = self.scope.say(self._settled[key])
        if isinstance(term, t.Named):
            en = f"{{it}} is defined twice. Rename or remove one. The first is: {first.en}"
            self.scope.fault(
                "defined_twice", term.name, en, f"{{it}}被定义了两次，请改名或删除其一。前一处为：{first.zh}"
            )
        else:
            en = f"This is settled twice. Remove one. The first is: {first.en}"
            self._fault("stated_twice", en, f"同一事项约定了两次，请删除其一。前一处为：{first.zh}")

    def _wordings(self, term: t.Term) -> None:
        for name in ids_in(term):
            if name in self._seen:
                continue
            self._seen.add(name)
            entry = self.scope.terms.glossary.get(name)
            if entry is None or not (entry.en or entry.zh):
                self.scope.fault(
                    "no_wording", name, "{it} has no wording in either language.", "{it}没有任何语言的措辞。"
                )
                continue
            for lang, wording in zip(LANGUAGES, (entry.en, entry.zh), strict=True):
                if wording and self._index.find(entry.kind, lang, wording) != name:
                    en = f"Two entries share the wording “{wording}”. Give one of them another."
                    self._fault("shared_wording", en, f"两个词条的措辞同为“{wording}”，请修改其一。")

    def _attesting_party(self, term: t.Term) -> None:
        fact = term.cause.id if isinstance(term, t.Extension) else term.each
        if _names_the_attester(term) and not isinstance(self.scope.named.get(fact or ""), t.Fact):
            self._fault(
                "no_attesting_party",
                "“the attesting party” needs a recurring fact. Begin with “For each […],” or name the party.",
                "“证明方”须对应可多次发生的事实。请以“就每一【…】，”开头，或写明当事人。",
            )

    def _named(self, term: t.Named) -> None:
        typer = self.typer
        match term:
            case t.Fact():
                self._fact(term)
            case t.Definition():
                typer.type_of(term.value)
            case t.PeriodSeries():
                self._period(term.period)
                typer.expect(term.start, A_TIME)
                if term.count is not None and term.count < 1:
                    self._fault("not_positive", "A series needs at least one period.", "期数至少为1。")
            case t.ListSeries():
                members = [member for member in term.members if typer.defined(member.id)]
                for member in members[1:]:
                    typer.agree(members[0], typer.named(members[0].id), member, typer.named(member.id))
            case t.Norm():
                self._norm(term)
            case t.Interest():
                debt = typer.sum_under(term.debt.id)
                if (rate := typer.expect(term.rate, A_RATE)).currency:
                    typer.agree(term.debt, debt, term.rate, rate)
                self._period(term.period)
                self._one_creditor(term)
                if term.cap is not None:
                    typer.agree(term.debt, debt, term.cap, typer.expect(term.cap, A_SUM))

    def _fact(self, fact: t.Fact) -> None:
        for attester in fact.attesters:
            self._party(attester)
        most = sum(self._signatories if isinstance(attester, AnyParty) else 1 for attester in set(fact.attesters))
        if not 1 <= fact.threshold <= max(most, bool(fact.attesters)):
            en = f"{{it}} needs {fact.threshold} of its {most} attesters. Ask for at least 1, and at most all."
            zh = f"{{it}}须由{most}个证明方中的{fact.threshold}方证明。所需方数至少为1，且不得多于证明方的数目。"
            self.scope.fault("bad_threshold", fact.name, en, zh)
        if (fact.kind in ("sum", "quantity")) != bool(fact.unit):
            en = "{it}: a quantity needs a unit and a sum a currency, and no other fact has either."
            self.scope.fault("bad_unit", fact.name, en, "{it}：数量须有单位，金额须有币种，其他事实不带单位。")
        elif fact.kind == "sum" and fact.unit:
            self.typer.currency(fact.unit)

    def _norm(self, norm: t.Norm) -> None:
        typer = self.typer
        self._party(norm.bearer)
        for time in (norm.upon, norm.not_before, norm.by, norm.unless):
            if time is not None:
                typer.expect(time, A_TIME)
        if norm.within is not None:
            typer.expect(norm.within, A_DURATION)
            typer.above_zero(norm.within)
            if norm.upon is None:
                self.scope.fault(
                    "period_without_start",
                    norm.within,
                    "“within {it}” runs from nothing. Add “upon […],” or write “by … after […]”.",
                    "“于{it}内”没有起算点。请加上“一旦【…】，”，或写作“最迟于【…】后第…日”。",
                )
        for replaced in norm.in_place_of:
            typer.is_a(replaced.id, lambda term: isinstance(term, t.Norm | t.Interest), "a duty or right", "义务或权利")
        match action := norm.action:
            case t.Pay():
                typer.expect(action.amount, A_SUM)
                self._party(action.recipient)
                self._payee(norm.bearer, action.recipient)
            case t.Deduct():
                typer.agree(
                    action.debt, typer.sum_under(action.debt.id), action.claim, typer.sum_under(action.claim.id)
                )
            case t.Ensure():
                for condition in action.conditions:
                    typer.compare(condition)
            case t.Act():
                cases = (action.recipient, action.source, action.place, action.destination, action.instrument)
                for case in (*action.theme, *cases, action.basis, *action.content):
                    self._case(case)

    def _party(self, who: Who) -> None:
        """Keys go by a party's own name, so under another it could sign nothing."""
        is_party = self.typer.expect(who, A_PARTY) == PARTY
        if is_party and isinstance(who, Ref) and not isinstance(self.scope.named.get(who.id), t.Party):
            en, zh = "{it} only stands for a party. Name the party itself.", "{it}只是当事人的代称。请写明当事人本身。"
            self.scope.fault(UNCLEAR_PARTY, who, en, zh)

    def _payee(self, payer: Who, payee: Who) -> None:
        unnamed = [who for who in (payer, payee) if isinstance(who, AnyParty) and who.which != "attesting"]
        one_of_many = [who for who in unnamed if who is payee or who.which == "other"] if self._signatories > 2 else []
        named = self.scope.named.get(payee.id) if isinstance(payee, Ref) else None
        if one_of_many:
            en = "With more than two parties, “{it}” does not say who pays whom. Name the party."
            self.scope.fault(UNCLEAR_PARTY, one_of_many[0], en, "当事人多于两方时，“{it}”指代不明。请写明当事人。")
        elif isinstance(named, t.Party) and not named.third and payer in (AnyParty("each"), AnyParty("either")):
            en = "{it} would have to pay itself. Name the party that pays."
            self.scope.fault(UNCLEAR_PARTY, payee, en, "{it}将须向其自身付款。请写明付款方。")

    def _one_creditor(self, interest: t.Interest) -> None:
        norms = [term for term in self.scope.members(interest.debt.id) if isinstance(term, t.Norm)]
        debts = {(norm.bearer, norm.action.recipient) for norm in norms if isinstance(norm.action, t.Pay)}
        named = [payer for payer, payee in debts if isinstance(payee, Ref)]
        if interest.each != interest.debt.id and len(named) > len(set(named)):
            en = "{it} holds debts to different payees. Begin this reading with “For each” and its name."
            self.scope.fault(UNCLEAR_PARTY, interest.debt, en, "{it}所含债务的收款方不同。请以“就每一【…】，”开头。")

    def _case(self, case: Expression | None) -> None:
        """Any thing may be a verb's case, so an undefined name is only queried, and only if it looks like a slip."""
        if not isinstance(case, Ref):
            if case is not None:
                self.typer.type_of(case)
        elif case.id not in self.scope.named and (meant := self._slip_for(case.id)):
            en, zh = "{it} is not defined, so it is read as a mere thing.", "{it}未经定义，按一般事物处理。"
            self.scope.fault("near_name", case, en, zh, meant, "warning")

    def _slip_for(self, name: str) -> str | None:
        entry = self.scope.terms.glossary.get(name)
        if entry is None or (entry.en and entry.zh):  # nobody translates a slip
            return None
        lang: Lang = "en" if entry.en else "zh"
        names = self._parties_and_things[lang]
        return names.get(_slip_of(entry.wording(lang), tuple(names)) or "")

    def _period(self, period: Quantity) -> None:
        if self.typer.expect(period, A_DURATION) != UNKNOWN:
            self.typer.above_zero(period)

    def _convention(self, term: t.Convention) -> None:
        match term:
            case t.Zone():
                from aiascg.model.calendars import check_zone

                self._accepted(check_zone, term.name)
            case t.BusinessDays() if not term.weekdays or set(term.holidays) & set(term.workdays):
                self._fault(
                    "bad_calendar",
                    "A calendar needs a working weekday, and no day may be both excepted and added.",
                    "每周至少须有一个工作日，且同一日不得既被排除又被列为上班日。",
                )
            case t.Rounding():
                self.typer.expect(term.step, A_SUM)
                self.typer.above_zero(term.step)
            case t.ObjectionPeriod():
                self.typer.expect(term.period, A_DURATION)

    def _effect(self, term: t.Term) -> None:
        typer = self.typer
        match term:
            case t.Key():
                typer.expect(Ref(term.party), A_PARTY)
                self._address(term.address)
            case t.Office():
                typer.expect(Ref(term.party), A_PARTY)
            case t.Extension():
                typer.require(term.cause, typer.named(term.cause.id), A_SPAN)
                typer.expect(term.party, A_PARTY)
            case t.Suspension():
                for name in (subject.id for subject in term.subjects if isinstance(subject, Ref)):
                    typer.is_a(
                        name, lambda named: isinstance(named, t.Norm | t.Party), "a duty or party", "义务或当事人"
                    )
                typer.expect(term.start, A_TIME)
                typer.expect(term.end, A_TIME)
            case t.End():
                typer.expect(term.upon, A_TIME)
            case t.Escrow():
                typer.agree(term.secures, typer.sum_under(term.secures.id), term.cap, typer.expect(term.cap, A_SUM))
                typer.above_zero(term.cap)
                typer.expect(term.postponement, A_DURATION)
                self._attested(term.release)
                self._address(term.token)
            case t.Hook():
                self._attested(term.upon)
                self._address(term.address)
                if not _CODE_HASH.fullmatch(term.code_hash):
                    self._fault(
                        "bad_hash", "A code hash is 0x and 64 hex digits.", "代码哈希值须为0x加64位十六进制数。"
                    )

    def _attested(self, event: Ref | None) -> None:
        if event is not None:
            en, zh = "a fact, duty or right that someone attests", "可经证明的事实、义务或权利"
            self.typer.is_a(event.id, lambda term: isinstance(term, t.Fact | t.Norm), en, zh)

    def _address(self, address: str | None) -> None:
        if address is not None:
            from aiascg.model.addresses import parse_address

            self._accepted(parse_address, address)

    def _accepted(self, check: Callable[[str], object], text: str) -> None:
        try:
            check(text)
        except InputError as error:
            self._fault(error.code, error.message.en, error.message.zh)
